<!-- Files dropped anywhere in the window are offered for import. An open dialog takes drops for itself. -->
<script lang="ts">
  import { MODEL_EXTENSION } from '../../electron/contract/learning/model-file.ts';
  import { RESULTS_EXTENSION } from '../../electron/contract/safekeeping/workspace.ts';
  import ImportModelDialog from '../models/ImportDialog.svelte';
  import ImportDialog from '../records/ImportDialog.svelte';
  import MergeResultsDialog from '../records/MergeResultsDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import ImportVocabularyDialog from '../vocabularies/ImportDialog.svelte';

  const app = getApp();
  let hovering = $state(false);
  const takesVocabulary = $derived(app.place.screen === 'vocabularies');

  function hover({ dataTransfer }: DragEvent): void {
    hovering = !app.dialogs.open && Boolean(dataTransfer?.types.includes('Files'));
  }

  async function drop({ dataTransfer }: DragEvent): Promise<void> {
    hovering = false;
    if (app.dialogs.open || !dataTransfer?.files.length) return;
    const paths = await app.bridge.pathsOf([...dataTransfer.files]);
    if (paths.length === 1 && paths[0].toLowerCase().endsWith(MODEL_EXTENSION))
      app.dialogs.show(ImportModelDialog, { path: paths[0] });
    else if (paths.length > 0 && paths.every((path) => path.toLowerCase().endsWith(RESULTS_EXTENSION)))
      app.dialogs.show(MergeResultsDialog, { paths });
    else if (paths.length > 0 && takesVocabulary)
      app.dialogs.show(ImportVocabularyDialog, { paths: paths.slice(0, 1) });
    else if (paths.length > 0) app.dialogs.show(ImportDialog, { paths });
    else app.trouble = 'What was dropped is not a file on this computer. Save it first, then drop the file.';
  }
</script>

<svelte:window ondragover={hover} ondragleave={() => (hovering = false)} ondrop={drop} />

{#if hovering}<div class="target">
    <h2>Drop to import {takesVocabulary ? 'a vocabulary' : 'records'}</h2>
  </div>{/if}

<style>
  .target {
    position: fixed;
    inset: 10px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--selected) 90%, transparent);
    color: var(--accent);
    pointer-events: none;
  }
</style>
