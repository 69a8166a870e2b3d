<script lang="ts">
  import { kindFacts } from '../../electron/contract/learning/embedding-kinds.ts';
  import type { EmbeddingSummary } from '../../electron/contract/learning/settings.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';

  let { embedding }: { embedding: EmbeddingSummary } = $props();
  const { mode, exportHint } = $derived(kindFacts[embedding.kind].files);
  let out = $state('');
</script>

<JobFormDialog
  title="Export {embedding.name}"
  verb="Export"
  request={{ kind: 'embed-export', name: embedding.name, out }}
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
</JobFormDialog>
