<script lang="ts">
  import type { ModelSummary } from '../../electron/contract/learning/settings.ts';
  import type { Split } from '../../electron/contract/records.ts';
  import { namesOf, splitChoices } from '../common/choices.ts';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import NeedsAnnotations from './NeedsAnnotations.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  let { model }: { model: ModelSummary } = $props();
  const app = getApp();
  const annotated = app.corpora.filter((other) => other.annotated > 0);
  let corpus = $derived((annotated.find(({ name }) => name === model.corpus) ?? annotated[0])?.name);
  const chosen = $derived(annotated.find(({ name }) => name === corpus));
  let split = $derived<Split | undefined>(chosen?.splits.test ? 'test' : undefined);
  let i2b2 = $state(false);
  const seenBefore = $derived(!model.builtIn && corpus === model.corpus && split !== 'test');
</script>

{#if annotated.length === 0}
  <NeedsAnnotations title="Evaluate {model.name}" />
{:else}
  <JobFormDialog
    title="Evaluate {model.name}"
    description="Compares what the model finds with a corpus’s annotations."
    verb="Evaluate"
    request={{ kind: 'evaluate', corpus, model: model.name, split, i2b2 }}
  >
    <div class="columns">
      <SelectField label="Corpus" options={namesOf(annotated)} bind:value={corpus} />
      <SelectField label="Records" options={splitChoices(chosen)} bind:value={split} />
    </div>
    <Checkbox
      label="Add i2b2 2010’s own inexact score"
      hint="To compare with published figures. That scorer misses some overlaps."
      bind:checked={i2b2}
    />
    <Notice
      kind="warning"
      text={seenBefore
        ? 'These records were used in training, so the scores will be too high. A test split gives a fair score.'
        : null}
    />
  </JobFormDialog>
{/if}
