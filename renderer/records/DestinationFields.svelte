<script lang="ts">
  import { folderFormats, type ExportFormat, type ExportRows } from '../../electron/contract/records.ts';
  import { exportChoices } from '../common/choices.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/PathField.svelte';
  import SelectField from '../components/SelectField.svelte';

  interface Props {
    format: ExportFormat;
    rows: ExportRows;
    out: string;
    /** Undefined where none is to be used. */
    crosswalk: string | undefined;
  }
  let {
    format = $bindable(),
    rows = $bindable(),
    out = $bindable(),
    crosswalk = $bindable(),
  }: Props = $props();
  const options = Object.entries(exportChoices).map(
    ([key, { name }]) => [key as ExportFormat, name] as const,
  );
  const hasRows = (own: ExportFormat): boolean => own === 'csv' || own === 'xlsx';

  function changeFormat(chosen: ExportFormat): void {
    // The path that was picked has the old format's ending, and a new ending could name another file.
    [format, out, crosswalk] = [chosen, '', undefined];
    if (!hasRows(chosen)) rows = 'entities';
  }
</script>

<div class="columns">
  <SelectField
    label="Format"
    hint={exportChoices[format].use}
    {options}
    bind:value={() => format, changeFormat}
  />
  {#if hasRows(format)}
    <SelectField
      label="A row for each"
      options={[
        ['entities', 'Entity'],
        ['medications', 'Drug, with its fields'],
        ['patients', 'Patient, with evidence'],
      ]}
      bind:value={rows}
    />
  {/if}
</div>
{#if format === 'omop' || format === 'fhir'}
  <label class="check">
    <input
      type="checkbox"
      bind:checked={() => crosswalk !== undefined, (uses) => (crosswalk = uses ? '' : undefined)}
    />Use our own ids for the patients
  </label>
  {#if crosswalk !== undefined}
    <PathField
      label="Crosswalk"
      hint="A CSV or Excel table with the columns “patient” and “{format === 'omop'
        ? 'person_id'
        : 'fhir_id'}”."
      mode="file"
      bind:value={crosswalk}
    />
  {/if}
{/if}
{#if folderFormats.some((own) => own === format)}
  <PathField label="Save in folder" mode="folder" bind:value={out} />
{:else}
  <PathField label="Save as" mode="save" suggestedName="{rows}.{format}" bind:value={out} />
{/if}
<Notice kind="info" text="What is saved holds text from the notes, and is not encrypted." />
