<script lang="ts">
  import { countLabels } from '../common/count-labels.ts';
  import { count, layerName, plural } from '../common/words.ts';
  import { getApp } from '../state/app.svelte.ts';
  import type { Editor } from './editor.svelte.ts';
  import ModelLabelsDialog from './ModelLabelsDialog.svelte';

  interface Props {
    editor: Editor;
    layerId: number | null;
    onlayer?: (id: number | null) => void;
    /** Given while newer suggestions are held back. */
    onnewer?: () => void;
  }
  let { editor, layerId, onlayer, onnewer }: Props = $props();
  const app = getApp();
  const { annotations, view } = $derived(editor.note);
  const { suggestions, rejected } = $derived(editor);
  const names = $derived(countLabels(editor.foreign).map(({ label }) => label));
  const sources = $derived(
    app.corpusNamed(view.corpus)?.layers.filter(({ kind }) => kind === 'run' || kind === 'aside') ?? [],
  );
</script>

<div class="row bar small" role="group" aria-label="Suggestions">
  {#if suggestions.length > 0}
    <strong>{plural(suggestions.length, 'suggestion')}</strong>
    <button class="link" title="Shift+Enter" onclick={() => editor.accept(suggestions)}>Accept all</button>
    <button class="link" title="Shift+Delete" onclick={() => editor.reject(suggestions)}>Reject all</button>
  {:else if annotations.finished}
    <span class="muted clip">This note counts as annotated, with any change that you make to it.</span>
  {:else}
    <span class="muted">No suggestions</span>
  {/if}
  {#if !annotations.finished}
    {#if rejected.length > 0}
      <button class="link" onclick={() => editor.restoreRejected()}>
        Restore {count(rejected.length)} rejected
      </button>
    {/if}
    {#if names.length > 0}
      <button
        class="link"
        title={names.join(', ')}
        onclick={() => app.dialogs.show(ModelLabelsDialog, { corpus: view.corpus, names })}
      >
        {count(editor.foreign.length)} with other labels…
      </button>
    {/if}
    <span class="grow"></span>
    {#if onnewer}
      <button class="link" onclick={onnewer}>Show newer suggestions</button>
    {:else if onlayer && sources.length > 0}
      <select aria-label="Suggestions from" bind:value={() => layerId, (id) => onlayer(id)}>
        {#each sources as layer (layer.id)}<option value={layer.id}>{layerName(layer)}</option>{/each}
        <option value={null}>No model</option>
      </select>
    {/if}
  {/if}
</div>

<style>
  /* One height whatever it holds, so that the note below never moves. */
  .bar {
    gap: 12px;
    height: 24px;
    white-space: nowrap;
  }
  select[aria-label] {
    max-width: 200px;
    height: 24px;
  }
</style>
