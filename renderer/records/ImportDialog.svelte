<script lang="ts">
  import type { ImportFormat, TableChoice } from '../../electron/contract/importing.ts';
  import type { Split } from '../../electron/contract/records.ts';
  import { encodingChoices } from '../common/choices.ts';
  import { baseName } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/SelectField.svelte';
  import SourcesField from '../components/SourcesField.svelte';
  import TextField from '../components/TextField.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import { getApp } from '../state/app.svelte.ts';
  import TablePreviews from './TablePreviews.svelte';

  const props: { paths?: string[]; corpus?: string } = $props();
  const app = getApp();
  // svelte-ignore state_referenced_locally
  let paths = $state(props.paths ?? []);
  // svelte-ignore state_referenced_locally
  let typedName = $state(props.corpus);
  let split = $state<Split>();
  let format = $state<ImportFormat>();
  let encoding = $state<string>();
  let tables = $state.raw<TableChoice[]>([]);

  const corpus = $derived(
    typedName ??
      baseName(paths[0] ?? '')
        .replace(/\.\w+$/, '')
        .slice(0, 100),
  );
  const exists = $derived(app.corpusNamed(corpus.trim()));

  async function start(): Promise<void> {
    const request = {
      kind: 'import',
      paths,
      corpus: corpus.trim(),
      split,
      format,
      encoding,
      tables,
    } as const;
    await startAndShow(app, request);
    app.place.chooseCorpus(request.corpus);
    app.place.screen = 'records';
  }
</script>

<FormDialog
  title="Import records"
  description="Text, tables, Word, PDF, HL7, FHIR and more. Folders and ZIP files are read with everything inside them. Your files are not changed."
  verb="Import"
  wide
  ready={paths.length > 0}
  onsubmit={start}
>
  <SourcesField bind:paths />
  <TextField
    label="Corpus"
    hint={exists ? 'The records will join this existing corpus.' : 'A name for this collection of records.'}
    list="corpus-names"
    maxlength={100}
    bind:value={() => corpus, (name) => (typedName = name)}
  />
  <datalist id="corpus-names">
    {#each app.corpora as { name } (name)}<option value={name}></option>{/each}
  </datalist>
  <div class="columns">
    <SelectField
      label="Split"
      bind:value={split}
      options={[
        [undefined, 'None'],
        ['train', 'train: to learn from'],
        ['dev', 'dev: to check training'],
        ['test', 'test: for final scores'],
      ]}
    />
    <SelectField
      label="Format"
      bind:value={format}
      options={[
        [undefined, 'Detect'],
        ['text', 'Plain text'],
        ['table', 'Table'],
        ['brat', 'brat'],
        ['conll', 'CoNLL'],
        ['pubtator', 'PubTator'],
      ]}
    />
    <SelectField label="Text encoding" bind:value={encoding} options={encodingChoices} />
  </div>
  <TablePreviews {paths} {encoding} {format} bind:tables />
  {#if !app.status?.open?.encrypted}
    <Notice
      kind="warning"
      text="This workspace is not encrypted. For real patients’ records, switch to an encrypted workspace first."
    />
  {/if}
</FormDialog>
