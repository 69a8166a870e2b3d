<script lang="ts">
  import type { Choice } from '../../electron/contract/concepts/vocabularies.ts';
  import { baseName, freeName } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import Facts from '../components/Facts.svelte';
  import SourcesField from '../components/fields/SourcesField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import ChoiceList from './ChoiceList.svelte';

  let { paths = $bindable([]) }: { paths?: string[] } = $props();
  const app = getApp();
  const path = $derived(paths.at(0));
  const preview = new Query('vocabularies.preview', () => (path ? { path } : null), { lasting: true });
  const found = $derived(preview.value);

  const chosenIn = (choices: Choice[] = []): string[] =>
    choices.filter(({ chosen }) => chosen).map((choice) => choice.name);
  let sources = $derived(chosenIn(found?.sources));
  let languages = $derived(chosenIn(found?.languages));
  const offers = $derived({
    sources: (found?.sources.length ?? 0) > 1,
    languages: (found?.languages.length ?? 0) > 1,
  });
  const lacking = $derived(
    offers.sources && sources.length === 0
      ? 'source'
      : offers.languages && languages.length === 0
        ? 'language'
        : null,
  );

  let typedName = $state<string>();
  const name = $derived(
    typedName ??
      (path
        ? freeName(
            baseName(path)
              .replace(/(\.[a-z]{2,4})+$/i, '')
              .slice(0, 90),
            app.vocabularies,
          )
        : ''),
  );

  async function start(): Promise<void> {
    await app.startJob({
      kind: 'vocabulary-import',
      name,
      path: path!,
      sources: offers.sources ? sources : undefined,
      languages: offers.languages ? languages : undefined,
    });
    app.place.vocabulary = name.trim();
  }
</script>

<FormDialog
  title="Import a vocabulary"
  description="An Athena download, UMLS, RxNorm, SNOMED CT, LOINC, ICD-10-CM, an OBO file, or a spreadsheet with the columns “code” and “term”. A ZIP file need not be unpacked."
  verb="Import"
  wide
  ready={found !== undefined && !lacking}
  onsubmit={start}
>
  <SourcesField bind:paths single />
  <Notice text={preview.error} />
  <p class={preview.loading ? 'muted' : 'unseen'} role="status">
    {preview.loading
      ? 'Looking through the files. A large release takes about a minute.'
      : (found?.description ?? '')}
  </p>
  {#if found}
    <Facts
      facts={{
        'Recognised as': found.description,
        Files: found.files.join(', '),
        'First concepts': found.examples
          .slice(0, 3)
          .map((own) => `${own.name} (${own.code})`)
          .join('; '),
      }}
    />
    {#each found.warnings as text (text)}<Notice kind="warning" {text} />{/each}
    {#if offers.sources || offers.languages}
      <div class="columns">
        {#if offers.sources}<ChoiceList legend="Sources" choices={found.sources} bind:chosen={sources} />{/if}
        {#if offers.languages}<ChoiceList
            legend="Languages"
            choices={found.languages}
            bind:chosen={languages}
          />{/if}
      </div>
    {/if}
    <Notice kind="info" text={lacking && `Tick at least one ${lacking}.`} />
  {/if}
  <TextField label="Name" maxlength={100} bind:value={() => name, (value) => (typedName = value)} />
</FormDialog>
