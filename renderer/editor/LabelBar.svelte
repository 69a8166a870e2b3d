<script lang="ts">
  import { countLabels } from '../common/count-labels.ts';
  import { count } from '../common/words.ts';
  import { getApp } from '../state/app.svelte.ts';
  import type { Editor } from './editor.svelte.ts';
  import LabelsDialog from './LabelsDialog.svelte';

  let { editor }: { editor: Editor } = $props();
  const { dialogs, place } = getApp();
  const { labels, annotations, view } = $derived(editor.note);
  const counts = $derived(countLabels(annotations.spans));
  const canMark = $derived(editor.current !== undefined || editor.cursor.pieces.length > 0);
</script>

<div class="row bar">
  <div class="row wrap grow labels" role="group" aria-label="Mark as">
    {#each labels as { name, hue, key } (name)}
      <button
        class="label"
        style:--hue={hue}
        aria-keyshortcuts={key}
        aria-disabled={!canMark}
        title={canMark ? undefined : 'Select some words first'}
        onclick={() => editor.mark(name)}
      >
        {#if key}<kbd aria-hidden="true">{key.toUpperCase()}</kbd>{/if}
        <strong>{name}</strong>
        <span class="number">{count(counts.find(({ label }) => label === name)?.count ?? 0)}</span>
      </button>
    {/each}
    <button
      class={labels.length > 0 ? 'quiet' : 'primary'}
      onclick={() => dialogs.show(LabelsDialog, { corpus: view.corpus })}
    >
      {labels.length > 0 ? 'Labels…' : 'Add labels…'}
    </button>
    {#if labels.length === 0}<span class="muted">Name the kinds of thing that you want to mark.</span>{/if}
  </div>
  <label class="check muted small">
    <input type="checkbox" bind:checked={place.snapToWords} />Snap to words
  </label>
</div>

<style>
  .bar {
    align-items: start;
  }
  .labels {
    gap: 5px;
    max-height: 94px;
    margin: -3px;
    padding: 3px;
    overflow-y: auto;
  }
  button,
  .check {
    flex: none;
    height: 26px;
  }
  .label {
    padding: 0 8px 0 4px;
    border-color: transparent;
    background: hsl(var(--hue) var(--label-ground));
    color: hsl(var(--hue) var(--label-text));
    font-size: 12px;
  }
  .label[aria-disabled='false'] {
    border-color: hsl(var(--hue) var(--label-line));
  }
  .label[aria-disabled='true'] {
    cursor: default;
  }
  .number {
    min-width: 2ch;
  }
</style>
