<!-- Which files to read, how, and into which corpus. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TableChoice } from '../../electron/contract/importing.ts';
  import type { RequestOf } from '../../electron/contract/jobs.ts';
  import type { Split } from '../../electron/contract/records.ts';
  import { encodingChoices } from '../common/choices.ts';
  import { baseName } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import SourcesField from '../components/fields/SourcesField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import PatientFromPath from './PatientFromPath.svelte';
  import ScanLanguage from './ScanLanguage.svelte';
  import TablePreviews from './TablePreviews.svelte';

  interface Props {
    paths: string[];
    /** Until there is one, the corpus is named after the first path. */
    typedName?: string;
    children?: Snippet;
  }
  let { paths = $bindable(), typedName = $bindable(), children }: Props = $props();
  const app = getApp();
  let split = $state<Split>();
  let format = $state<string>();
  let encoding = $state<string>();
  let scanLanguages = $state.raw<string[]>();
  let pattern = $state('');
  let tables = $state.raw<TableChoice[]>([]);

  const formats = new Query('formats.list', () => ({}), { lasting: true });
  const formatChoices = $derived(
    formats.value?.imports.map(({ name, label }) => [name, label] as const) ?? [],
  );
  const corpus = $derived(
    typedName ??
      baseName(paths[0] ?? '')
        .replace(/\.\w+$/, '')
        .slice(0, 100),
  );
  const exists = $derived(app.corpusNamed(corpus.trim()));

  export function chosen(): Omit<RequestOf<'import'>, 'kind'> {
    return {
      paths,
      corpus: corpus.trim(),
      split,
      format,
      encoding,
      tables,
      scanLanguages,
      patientFrom: pattern.trim() || undefined,
    };
  }
</script>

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
  <SelectField label="Format" bind:value={format} options={[[undefined, 'Detect'], ...formatChoices]} />
  <SelectField label="Text encoding" bind:value={encoding} options={encodingChoices} />
</div>
<PatientFromPath {paths} bind:pattern />
<ScanLanguage bind:files={scanLanguages} />
{@render children?.()}
<TablePreviews {paths} {encoding} {format} bind:tables />
{#if !app.status?.open?.encrypted}
  <Notice
    kind="warning"
    text="This workspace is not encrypted. For real patients’ records, switch to an encrypted workspace first."
  />
{/if}
