<!-- A note's text and, if it was read from a scan, its pages beside it. -->
<script lang="ts">
  import type { DocumentView } from '../../electron/contract/records.ts';
  import ScanPanes, { type ScanProps } from './ScanPanes.svelte';

  let { note, children, ...place }: Omit<ScanProps, 'note'> & { note: DocumentView | undefined } = $props();
</script>

{#if note?.scan}
  {#key note.id}<ScanPanes {note} {children} {...place} />{/key}
{:else}
  {@render children({})}
{/if}
