<script lang="ts">
  import type { ExportFormat } from '../../electron/contract/records.ts';
  import { encodingChoices } from '../common/choices.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import SelectField from '../components/SelectField.svelte';
  import SourcesField from '../components/SourcesField.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import DestinationFields from '../records/DestinationFields.svelte';
  import { getApp } from '../state/app.svelte.ts';

  let { model }: { model: string } = $props();
  const app = getApp();
  let paths = $state<string[]>([]);
  let encoding = $state<string>();
  let format = $state<ExportFormat>('csv');
  let out = $state('');
</script>

<FormDialog
  title="Tag files with {model}"
  description="Finds entities in files without importing them."
  verb="Tag files"
  ready={paths.length > 0}
  onsubmit={() => startAndShow(app, { kind: 'tag', paths, encoding, model, format, out })}
>
  <SourcesField bind:paths />
  <SelectField label="Text encoding" options={encodingChoices} bind:value={encoding} />
  <DestinationFields bind:format bind:out />
</FormDialog>
