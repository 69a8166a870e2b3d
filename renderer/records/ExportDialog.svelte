<script lang="ts">
  import type { EntityFilter } from '../../electron/contract/jobs.ts';
  import type { Corpus, ExportFormat, Split } from '../../electron/contract/records.ts';
  import { splitChoices } from '../common/choices.ts';
  import { confidence, layerName } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import SelectField from '../components/SelectField.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import { getApp } from '../state/app.svelte.ts';
  import DestinationFields from './DestinationFields.svelte';

  let {
    corpus,
    layerId,
    filter = {},
  }: { corpus: Corpus; layerId?: number; filter?: EntityFilter } = $props();
  const app = getApp();
  let split = $state<Split>();
  let format = $state<ExportFormat>('csv');
  let out = $state('');

  const conditions = $derived(
    [
      filter.labels && `labelled ${filter.labels.join(' or ')}`,
      filter.text && `containing “${filter.text}”`,
      filter.minConfidence && `with at least ${confidence(filter.minConfidence)} confidence`,
    ].filter(Boolean),
  );

  function start(): Promise<void> {
    return startAndShow(app, {
      kind: 'export',
      corpus: corpus.name,
      layerId,
      split,
      format,
      out,
      filter: conditions.length > 0 ? filter : undefined,
    });
  }
</script>

<FormDialog
  title="Export from {corpus.name}"
  description={conditions.length > 0 ? `Only entities ${conditions.join(', ')}.` : undefined}
  verb="Export"
  onsubmit={start}
>
  <div class="columns">
    <SelectField
      label="Layer"
      options={corpus.layers.map((layer) => [layer.id, layerName(layer)])}
      bind:value={layerId}
    />
    <SelectField label="Records" options={splitChoices(corpus)} bind:value={split} />
  </div>
  <DestinationFields bind:format bind:out />
</FormDialog>
