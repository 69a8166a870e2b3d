<!-- One note, open for annotation. -->
<script lang="ts" module>
  import type { Snippet } from 'svelte';

  export interface Options {
    /** The layer that suggestions come from. If it changes under someone at work, the new ones wait until asked for. */
    suggestionLayerId: number | null;
    /** Without this there is no menu of where suggestions come from. */
    onlayer?: (id: number | null) => void;
    /** Called once the note is saved as finished, and `app.corpora` counts it. It opens the next note. */
    onfinished?: () => Promise<void> | undefined;
    /** Further controls, at the end of the title row. */
    actions?: Snippet;
  }
</script>

<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';
  import Editing from './Editing.svelte';

  let { documentId, ...options }: Options & { documentId: number } = $props();
  const view = new Query('documents.get', () => ({ id: documentId }), { lasting: true });
  const words = new Query('documents.words', () => ({ id: documentId }), { lasting: true });
  const error = $derived(view.error ?? words.error);
  // Neither changes under an editor: another note gets another.
  const opened = $derived(view.value && words.value ? [{ view: view.value, bounds: words.value }] : []);
</script>

{#each opened as { view, bounds } (view.id)}
  <Editing {view} {bounds} {...options} />
{:else}
  <div class="sheet"><Notice text={error} /></div>
{/each}
