<!-- One of two records that are being compared, with what differs from the other marked. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { NoteVersion } from '../../electron/contract/versions.ts';
  import { differenceOf } from './difference.ts';
  import { detailsOf, fileOf } from './version-words.ts';

  interface Props {
    version: NoteVersion;
    text: string | undefined;
    otherText: string | undefined;
    children: Snippet;
  }
  let { version, text, otherText, children }: Props = $props();
  const parts = $derived(
    text === undefined || otherText === undefined ? null : differenceOf(text, otherText),
  );
</script>

<section class="stack tight" aria-label="Record {version.recordId}">
  <strong class="clip" title={version.recordId}>{version.recordId}</strong>
  <span class="small clip" title={detailsOf(version)}>
    {detailsOf(version) || 'No patient, date or type'}
  </span>
  <span class="small muted clip" title={version.source}>{fileOf(version)}</span>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <p class="outlined break" tabindex="0">
    {parts?.before}{#if parts?.differing}<mark>{parts.differing}</mark>{/if}{parts?.after}
  </p>
  {@render children()}
</section>

<style>
  p {
    height: 220px;
    padding: 8px 10px;
    overflow-y: auto;
    white-space: pre-wrap;
  }
</style>
