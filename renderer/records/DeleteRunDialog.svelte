<script lang="ts">
  import { runName, type Corpus } from '../../electron/contract/records.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { runChoices } from './run-choices.ts';

  let { corpus, run }: { corpus: Corpus; run?: string } = $props();
  const app = getApp();
  const runs = $derived(corpus.layers.filter(({ kind }) => kind === 'run'));
  const offered = $derived(runs.find(({ earlier }) => earlier) ?? runs.at(0));
  let chosen = $derived(run ?? (offered ? runName(offered) : ''));
  const isEarlier = $derived(runs.some((own) => own.earlier && runName(own) === chosen));
</script>

<FormDialog
  title="Delete a run from {corpus.name}"
  description="What the model found is deleted. The records, their annotations and your corrections stay."
  verb="Delete"
  danger
  ready={runs.length > 0}
  onsubmit={() => app.change('runs.delete', { corpus: corpus.name, run: chosen })}
>
  {#if runs.length > 0}
    <SelectField label="Run" options={runChoices(runs)} bind:value={chosen} />
    {#if isEarlier}
      <Notice kind="warning" text="That version of the model is gone, so this run cannot be made again." />
    {/if}
  {:else}
    <Notice kind="warning" text="No model has read this corpus yet." />
  {/if}
</FormDialog>
