<script lang="ts">
  import type { TableChoice } from '../../electron/contract/importing.ts';
  import type { ExportRows } from '../../electron/contract/records.ts';
  import { encodingChoices } from '../common/choices.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import SourcesField from '../components/fields/SourcesField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import LinkingChoice from '../linking/LinkingChoice.svelte';
  import DestinationFields from '../records/DestinationFields.svelte';
  import PatientFromPath from '../records/PatientFromPath.svelte';
  import ScanLanguage from '../records/ScanLanguage.svelte';
  import TablePreviews from '../records/TablePreviews.svelte';

  let { model }: { model: string } = $props();
  let paths = $state<string[]>([]);
  let encoding = $state<string>();
  let format = $state('csv');
  let rows = $state<ExportRows>('entities');
  let scanLanguages = $state.raw<string[]>();
  let pattern = $state('');
  const patientFrom = $derived(pattern.trim() || undefined);
  let tables = $state.raw<TableChoice[]>([]);
  let out = $state('');
  let crosswalk = $state<string>();
  let linking = $state<LinkingChoice>();
</script>

<JobFormDialog
  title="Tag files with {model}"
  description="Finds entities in files without importing them."
  verb="Tag files"
  wide
  ready={paths.length > 0}
  request={{
    kind: 'tag',
    paths,
    encoding,
    tables,
    patientFrom,
    scanLanguages,
    model,
    format,
    rows,
    crosswalk,
    out,
    ...linking?.chosen(),
  }}
>
  <SourcesField bind:paths />
  <SelectField label="Text encoding" options={encodingChoices} bind:value={encoding} />
  <PatientFromPath {paths} bind:pattern />
  <ScanLanguage bind:files={scanLanguages} />
  <TablePreviews {paths} {encoding} bind:tables />
  <DestinationFields bind:format bind:rows bind:crosswalk bind:out />
  <LinkingChoice bind:this={linking} isStored={false} />
</JobFormDialog>
