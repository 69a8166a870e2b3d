<script lang="ts">
  import type { EntityFilter } from '../../electron/contract/entities.ts';
  import type { Corpus, ExportFormat, ExportRows, Split } from '../../electron/contract/records.ts';
  import { splitChoices } from '../common/choices.ts';
  import { layerName } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import SelectField from '../components/SelectField.svelte';
  import { conditionsOf } from '../entities/filter-words.ts';
  import { startAndShow } from '../jobs/results.ts';
  import { getApp } from '../state/app.svelte.ts';
  import DestinationFields from './DestinationFields.svelte';

  let {
    corpus,
    layerId,
    filter = {},
    rows = 'entities',
  }: { corpus: Corpus; layerId?: number; filter?: EntityFilter; rows?: ExportRows } = $props();
  const app = getApp();
  let split = $state<Split>();
  let format = $state<ExportFormat>('csv');
  let out = $state('');

  const conditions = $derived(conditionsOf(filter));

  function start(): Promise<void> {
    return startAndShow(app, {
      kind: 'export',
      corpus: corpus.name,
      layerId,
      split,
      format,
      rows,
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
  <DestinationFields bind:format bind:rows bind:out />
</FormDialog>
