<script lang="ts">
  import type { EmbeddingSummary } from '../../electron/contract/learning/settings.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/PathField.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import { getApp } from '../state/app.svelte.ts';

  let { embedding }: { embedding: EmbeddingSummary } = $props();
  const app = getApp();
  let out = $state('');
</script>

<FormDialog
  title="Export {embedding.name}"
  verb="Export"
  onsubmit={() => startAndShow(app, { kind: 'embed-export', name: embedding.name, out })}
>
  {#if embedding.kind === 'elmo'}
    <PathField
      label="Save in folder"
      hint="As options.json and HDF5 weights."
      mode="folder"
      bind:value={out}
    />
  {:else}
    <PathField
      label="Save as"
      hint="In word2vec’s text format."
      mode="save"
      suggestedName="{embedding.name}.txt"
      bind:value={out}
    />
  {/if}
  {#if !embedding.builtIn}
    <Notice
      kind="warning"
      text="An embedding learnt from patients’ notes is patient data: its vocabulary holds names and rare words. What is saved is not encrypted."
    />
  {/if}
</FormDialog>
