<script lang="ts">
  import type { EntityFilter } from '../../electron/contract/entities.ts';
  import { sizeText } from '../../electron/contract/exports.ts';
  import type { Corpus, ExportRows, Split } from '../../electron/contract/records.ts';
  import { splitChoices } from '../common/choices.ts';
  import { layerName } from '../common/words.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import { conditionsOf } from '../entities/filter-words.ts';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import { Query } from '../state/query.svelte.ts';
  import DestinationFields from './DestinationFields.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  let {
    corpus,
    layerId,
    filter = {},
    rows = 'entities',
  }: { corpus: Corpus; layerId?: number; filter?: EntityFilter; rows?: ExportRows } = $props();
  let split = $state<Split>();
  let format = $state('csv');
  let out = $state('');
  let crosswalk = $state<string>();
  let allNotes = $state(false);
  let allVersions = $state(false);

  const asksOfEntities = (own: EntityFilter): boolean =>
    conditionsOf({ ...own, types: undefined, from: undefined, to: undefined, patient: undefined }).length > 0;
  const formats = new Query('formats.list', () => ({}), { lasting: true });
  const holdsNotes = $derived(
    formats.value?.exports.find(({ name }) => name === format)?.holdsNotes ?? false,
  );

  const conditions = $derived(conditionsOf(filter));
  const offersAllNotes = $derived(asksOfEntities(filter) && holdsNotes);
  const selection = $derived({
    corpus: corpus.name,
    layerId,
    split,
    filter: conditions.length > 0 ? filter : undefined,
    rows,
    allNotes: offersAllNotes && allNotes,
    allVersions,
  });
  const versions = new Query('versions.counts', () => ({ corpus: corpus.name }));
  const size = new Query('exports.size', () => selection);
</script>

<JobFormDialog
  title="Export from {corpus.name}"
  description={conditions.length > 0 ? `Only entities ${conditions.join(', ')}.` : undefined}
  verb="Export"
  request={{ kind: 'export', ...selection, format, crosswalk, out }}
>
  <div class="columns">
    <SelectField
      label="Layer"
      options={corpus.layers.map((layer) => [layer.id, layerName(layer)])}
      bind:value={layerId}
    />
    <SelectField label="Records" options={splitChoices(corpus)} bind:value={split} />
  </div>
  <DestinationFields bind:format bind:rows bind:crosswalk bind:out />
  {#if offersAllNotes}
    <Checkbox label="Also save the records in which nothing matches" bind:checked={allNotes} />
  {/if}
  {#if versions.value?.retired}
    <Checkbox label="Also save replaced and withdrawn versions" bind:checked={allVersions} />
  {/if}
  <p role="status">
    {#if size.value}
      This export will hold <strong>{sizeText(size.value, 'record')}</strong>.
    {:else}
      {size.error ?? 'Counting the patients and records…'}
    {/if}
  </p>
</JobFormDialog>
