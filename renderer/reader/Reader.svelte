<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Span } from '../../electron/contract/records.ts';
  import { countLabels } from '../common/count-labels.ts';
  import { shownLayer } from '../common/layers.ts';
  import { layerName } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { isExtracting } from '../jobs/status.ts';
  import BesideScan from '../scans/BesideScan.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import EntityFacts from './EntityFacts.svelte';
  import { byPosition } from './layout.ts';
  import Legend from './Legend.svelte';
  import NoteText from './NoteText.svelte';
  import NoteTitle from './NoteTitle.svelte';

  interface Props {
    documentId: number;
    layerId: number | null;
    /** Without this there is no layer switch. */
    onlayer?: (id: number) => void;
    target?: Span;
    /** Which entities to mark. By default, all. */
    only?: (span: Span) => boolean;
    actions?: Snippet;
  }
  let { documentId, layerId, onlayer, target, only = () => true, actions }: Props = $props();
  const app = getApp();
  let hidden = $state.raw<string[]>([]);

  const opened = new Query('documents.get', () => ({ id: documentId }));
  const note = $derived(opened.value);
  const layer = $derived(note && shownLayer(note.layers, layerId));
  // Only the answer for this very note and layer is drawn, or a span could land on another note's words.
  const found = new Query('documents.spans', () =>
    note && layer ? { documentId: note.id, layerId: layer.id } : null,
  );
  const corrections = new Query('corrections.ofNote', () =>
    note && layer ? { documentId: note.id, layerId: layer.id } : null,
  );
  const spans = $derived(found.value?.filter(only).toSorted(byPosition) ?? []);
  const shown = $derived(spans.filter(({ label }) => !hidden.includes(label)));

  $effect.pre(() => {
    if (target) hidden = [];
  });
</script>

<article class="pane" aria-label="Record">
  <header class="pane-head fixed stack tight">
    <div class="row title">
      <NoteTitle {note} />
      {#if onlayer && note && layer}
        <select aria-label="Layer" bind:value={() => layer.id, onlayer}>
          {#each note.layers as option (option.id)}<option value={option.id}>
              {layerName(option)}
            </option>{/each}
        </select>
      {/if}
      {@render actions?.()}
    </div>
    <div class="labels">
      {#if spans.length > 0}
        <Legend counts={countLabels(spans)} bind:hidden />
      {:else if note?.retired && !layer}
        <p class="muted">This version has no entities.</p>
      {:else if note && !layer && isExtracting(app.jobs, note.corpus)}
        <p class="muted">Extracting. Entities will appear when the job ends.</p>
      {:else if note && !layer}
        <p class="muted">
          No entities yet. Choose <strong>Extract</strong> to have a model find them, or
          <strong>Annotate</strong> to mark them yourself.
        </p>
      {:else if found.value?.length === 0}
        <p class="muted">This layer has no entities in this record.</p>
      {/if}
    </div>
    {#if spans.length > 0 && corrections.value?.isRead === false}
      <Notice
        kind="warning"
        text="This record is not in a language that the rules cover, so they give its entities no assertion, status or time. An entity may be negated, or someone else’s."
      />
    {/if}
    <Notice text={opened.error ?? found.error ?? corrections.error} />
  </header>
  {#if note?.text === ''}
    <BesideScan {note}><p class="sheet muted">This record is empty.</p></BesideScan>
  {:else if note}
    {#key note.id}<NoteText text={note.text} {note} spans={shown} {target}>
        {#snippet below(span)}
          {#if layer && corrections.value}
            <EntityFacts
              documentId={note.id}
              layerId={layer.id}
              text={note.text}
              {span}
              corrections={corrections.value}
            />
          {/if}
        {/snippet}
      </NoteText>{/key}
  {/if}
</article>

<style>
  header {
    padding: 10px 16px 10px 24px;
  }
  .title {
    height: 30px;
  }
  .labels {
    min-height: 24px;
  }
  select {
    max-width: 40%;
  }
</style>
