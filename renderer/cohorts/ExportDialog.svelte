<script lang="ts">
  import type { CohortFormat } from '../../electron/contract/cohorts/cohorts.ts';
  import type { CohortDefinition } from '../../electron/contract/cohorts/definition.ts';
  import Checkbox from '../components/fields/Checkbox.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import Notice from '../components/Notice.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import CrosswalkField from '../records/CrosswalkField.svelte';

  const LABELS: Record<CohortFormat, string> = {
    csv: 'CSV',
    xlsx: 'Excel (XLSX)',
    omop: 'OMOP 5.4',
    json: 'JSON',
  };
  const USES: Record<CohortFormat, string> = {
    csv: 'A row for each patient, with a column for each criterion.',
    xlsx: 'A row for each patient, with a column for each criterion. Further sheets have the attrition and the criteria.',
    omop: 'The tables COHORT and COHORT_DEFINITION, with the ids that an OMOP export of the notes gives the patients.',
    json: 'The patients’ ids and the attrition, for a program to read.',
  };

  /** `isReviewed` is the first choice, and is left out for a cohort that is not saved. */
  let { cohort, isReviewed }: { cohort: CohortDefinition; isReviewed?: boolean } = $props();
  let reviewed = $derived(isReviewed);
  let format = $state<CohortFormat>('csv');
  // The path that was picked has the old format's ending.
  let out = $derived((void format, ''));
  let crosswalk = $state<string>();
  let definitionId = $state<number>();
</script>

<JobFormDialog
  title="Export the cohort"
  verb="Export"
  request={{
    kind: 'cohort-export',
    cohort,
    reviewed,
    format,
    out,
    ...(format === 'omop' && { crosswalk, definitionId }),
  }}
>
  <SelectField label="Format" hint={USES[format]} options={LABELS} bind:value={format} />
  {#if isReviewed !== undefined}
    <Checkbox
      label="As reviewed"
      hint="Without the patients whom chart review excluded, and with those whom it added. Either way, a table has the decisions and their comments."
      bind:checked={reviewed}
    />
  {/if}
  {#if format === 'omop'}
    <NumberField
      label="The cohort’s id in your database"
      hint="If this is empty, one is made up."
      bind:value={definitionId}
    />
    <CrosswalkField column="person_id" bind:path={crosswalk} />
    <PathField label="Save in folder" mode="folder" bind:value={out} />
  {:else}
    <PathField label="Save as" mode="save" suggestedName="cohort.{format}" bind:value={out} />
  {/if}
  <Notice kind="info" text="What is saved identifies patients, and is not encrypted." />
</JobFormDialog>
