<script lang="ts">
  import { runName, type Corpus } from '../../electron/contract/records.ts';
  import { RESULTS_EXTENSION } from '../../electron/contract/safekeeping/workspace.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import { runChoices } from './run-choices.ts';

  let { corpus }: { corpus: Corpus } = $props();
  const runs = $derived(corpus.layers.filter(({ kind }) => kind === 'run'));
  let model = $derived(runs.length > 0 ? runName(runs[0]) : '');
  let out = $state('');
</script>

<JobFormDialog
  title="Save results for merging"
  description="What a model found in this computer’s shard, for the computer that gathers the shards."
  verb="Save"
  ready={runs.length > 0}
  request={{ kind: 'results-export', corpus: corpus.name, model, out }}
>
  {#if runs.length > 0}
    <SelectField label="Model" options={runChoices(runs)} bind:value={model} />
    <PathField label="Save as" mode="save" suggestedName="shard{RESULTS_EXTENSION}" bind:value={out} />
    <Notice kind="info" text="The file holds labels and positions, and no note text." />
  {:else}
    <Notice kind="warning" text="No model has read this corpus yet. Choose Extract first." />
  {/if}
</JobFormDialog>
