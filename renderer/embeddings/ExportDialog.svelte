<script lang="ts">
  import { kindFacts } from '../../electron/contract/learning/embedding-kinds.ts';
  import type { EmbeddingSummary } from '../../electron/contract/learning/settings.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import { getApp } from '../state/app.svelte.ts';

  let { embedding }: { embedding: EmbeddingSummary } = $props();
  const app = getApp();
  const { mode, exportHint } = $derived(kindFacts[embedding.kind].files);
  let out = $state('');
</script>

<FormDialog
  title="Export {embedding.name}"
  verb="Export"
  onsubmit={() => startAndShow(app, { kind: 'embed-export', name: embedding.name, out })}
>
  <PathField
    label={mode === 'folder' ? 'Save in folder' : 'Save as'}
    hint={exportHint}
    mode={mode === 'folder' ? mode : 'save'}
    suggestedName={mode === 'folder' ? undefined : `${embedding.name}.txt`}
    bind:value={out}
  />
  {#if !embedding.builtIn}
    <Notice
      kind="warning"
      text="An embedding learnt from patients’ notes is patient data: its vocabulary holds names and rare words. What is saved is not encrypted."
    />
  {/if}
</FormDialog>
