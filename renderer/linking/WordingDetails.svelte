<!-- How a layer uses one wording: some of its places, and what its mentions are linked to now. -->
<script lang="ts">
  import type { Wording } from '../../electron/contract/concepts/choices.ts';
  import type { EntityRow } from '../../electron/contract/entities.ts';
  import { count, oneLine, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';
  import { conceptNames } from './concept-words.ts';

  interface Props {
    layerId: number;
    wording: Wording;
    onopen: (example: EntityRow) => void;
  }
  let { layerId, wording, onopen }: Props = $props();
  const uses = new Query('wordings.uses', () => ({ layerId, wording: wording.wording, kind: wording.kind }));
  const links = $derived(uses.value?.links ?? []);
  const sure = $derived(
    links.filter(({ isSure }) => isSure).reduce((sum, { mentions }) => sum + mentions, 0),
  );
  const meanings = $derived(new Set(links.map(({ concepts }) => conceptNames(concepts))).size);
  const summary = $derived(
    links
      .map(({ concepts, mentions, isSure }) => {
        const state = concepts.length > 0 && !isSure ? ', doubtful' : '';
        return `${conceptNames(concepts)} (${count(mentions)}${state})`;
      })
      .join(' · '),
  );
</script>

<div class="stack tight fixed uses">
  <p class="muted small clip" title={summary}>
    {#if uses.value}{uses.value.atLeast ? 'Its first mentions have' : 'Its mentions have'}: {summary}{/if}
  </p>
  {#each uses.value?.examples ?? [] as example (example.id)}
    <button class="quiet" title="Open {example.recordId}" onclick={() => onopen(example)}>
      <span class="break">
        …{oneLine(example.before)}<strong>{example.text}</strong>{oneLine(example.after)}…
      </span>
    </button>
  {/each}
  {#if sure > 0 && meanings > 1}
    <Notice
      kind="warning"
      text="{plural(
        sure,
        'mention of it is',
        'mentions of it are',
      )} not in doubt. If it means different things, change single mentions in their records instead."
    />
  {/if}
  <Notice text={uses.error} />
</div>

<style>
  .uses {
    min-height: 96px;
  }
  button.quiet {
    display: block;
    height: auto;
    padding: 3px 8px;
    border-left: 2px solid var(--field-line);
    border-radius: 0;
    font-size: 12px;
    text-align: left;
    white-space: normal;
  }
  strong {
    color: var(--text);
  }
</style>
