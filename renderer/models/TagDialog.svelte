<script lang="ts">
  import type { TableChoice } from '../../electron/contract/importing.ts';
  import type { ExportRows } from '../../electron/contract/records.ts';
  import { encodingChoices } from '../common/choices.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import SourcesField from '../components/fields/SourcesField.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import DestinationFields from '../records/DestinationFields.svelte';
  import PatientFromPath from '../records/PatientFromPath.svelte';
  import TablePreviews from '../records/TablePreviews.svelte';
  import { getApp } from '../state/app.svelte.ts';

  let { model }: { model: string } = $props();
  const app = getApp();
  let paths = $state<string[]>([]);
  let encoding = $state<string>();
  let format = $state('csv');
  let rows = $state<ExportRows>('entities');
  let pattern = $state('');
  const patientFrom = $derived(pattern.trim() || undefined);
  let tables = $state.raw<TableChoice[]>([]);
  let out = $state('');
  let crosswalk = $state<string>();
</script>

<FormDialog
  title="Tag files with {model}"
  description="Finds entities in files without importing them."
  verb="Tag files"
  wide
  ready={paths.length > 0}
  onsubmit={() =>
    startAndShow(app, {
      kind: 'tag',
      paths,
      encoding,
      tables,
      patientFrom,
      model,
      format,
      rows,
      crosswalk,
      out,
    })}
>
  <SourcesField bind:paths />
  <SelectField label="Text encoding" options={encodingChoices} bind:value={encoding} />
  <PatientFromPath {paths} bind:pattern />
  <TablePreviews {paths} {encoding} bind:tables />
  <DestinationFields bind:format bind:rows bind:crosswalk bind:out />
</FormDialog>
