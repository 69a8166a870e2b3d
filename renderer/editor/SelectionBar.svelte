<!-- What is selected, and what can be done with it, each with its key. -->
<script lang="ts">
  import type { MentionConcept } from '../../electron/contract/concepts/choices.ts';
  import { count } from '../common/words.ts';
  import { conceptNames } from '../linking/concept-words.ts';
  import { textOf } from '../reader/layout.ts';
  import SpanDetails from '../reader/SpanDetails.svelte';
  import type { Editor } from './editor.svelte.ts';
  import { spanOver } from './edits.ts';

  interface Props {
    editor: Editor;
    /** That of the chosen entity, once it is known. */
    concept: MentionConcept | null | undefined;
    onconcept: () => void;
  }
  let { editor, concept, onconcept }: Props = $props();
  const { current, cursor, occurrences, text } = $derived(editor);
</script>

{#snippet command(name: string, key: string, run: () => void)}
  <button aria-keyshortcuts={key} onclick={run}>{name}<kbd aria-hidden="true">{key}</kbd></button>
{/snippet}

<footer class="pane-foot row wrap">
  <div class="row what" role="status" aria-label="Selection">
    {#if current}
      <SpanDetails {text} span={current} />
      {#if concept}<span class="muted clip" title="Its concept">{conceptNames(concept.concepts)}</span>{/if}
      {#if current.suggested === 'phrase'}<span class="muted clip">as marked elsewhere</span>{/if}
    {:else if cursor.pieces.length > 0}
      <strong class="clip">{textOf(text, spanOver(cursor.pieces, ''))}</strong>
      <span class="muted fixed">{cursor.words ? 'Press a label’s key.' : 'Select the next piece.'}</span>
    {:else}
      <span class="muted clip">
        Select words with the mouse or the arrow keys, then press a label’s key.
        {#if editor.highlights.length > 0}Space goes to the next {editor.suggestions.length > 0
            ? 'suggestion or '
            : ''}entity.{/if}
      </span>
    {/if}
  </div>
  {#if current?.suggested}
    {@render command('Accept', 'Enter', () => editor.confirm())}
    {@render command('Reject', 'Delete', () => editor.remove())}
  {:else if current}
    {#if concept}{@render command('Concept…', '/', onconcept)}{/if}
    {#if occurrences.length > 0}
      {@render command(`Mark ${count(occurrences.length)} more like it`, '=', () =>
        editor.accept(occurrences),
      )}
    {/if}
    {#if current.fragments}{@render command('Drop last piece', '-', () => editor.dropLastPiece())}{/if}
    {@render command('Add a piece', '+', () => cursor.keep())}
    {@render command('Remove', 'Delete', () => editor.remove())}
  {:else if cursor.pieces.length > 0}
    {#if cursor.words && cursor.extending}{@render command('Join', 'Enter', () => editor.confirm())}{/if}
    {#if cursor.words}{@render command('Add a piece', '+', () => cursor.keep())}{/if}
    {@render command('Cancel', 'Esc', () => cursor.choose(null))}
  {/if}
</footer>

<style>
  footer {
    gap: 6px;
    min-height: 40px;
    padding: 6px 12px 6px 24px;
  }
  .what {
    flex: 1 1 180px;
  }
  button {
    height: 26px;
    padding: 0 4px 0 8px;
  }
</style>
