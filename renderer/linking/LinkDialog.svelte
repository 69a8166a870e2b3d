<script lang="ts">
  import { CORE } from '../../electron/contract/concepts/concept.ts';
  import { runName, type Corpus } from '../../electron/contract/records.ts';
  import { modelOfRun, plural } from '../common/words.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import Notice from '../components/Notice.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import VocabularyFields from './VocabularyFields.svelte';

  const props: { corpus: Corpus; layerId?: number } = $props();
  const app = getApp();
  const layers = $derived(props.corpus.layers.filter(({ kind }) => kind === 'run' || kind === 'annotations'));
  let layerId = $derived((layers.find(({ id }) => id === props.layerId) ?? layers.at(0))?.id);
  const layer = $derived(layers.find(({ id }) => id === layerId));
  const model = $derived(layer?.kind === 'run' ? runName(layer) : undefined);
  let vocabularies = $derived(layer?.linking?.vocabularies ?? [CORE]);
  let learn = $derived(layer?.linking?.learn ?? []);
  let matchTerms = $derived(layer?.linking?.matchTerms ?? false);
  const annotated = $derived(app.corpora.filter((corpus) => corpus.annotated > 0));
</script>

<JobFormDialog
  title="Link to concepts"
  description="Gives each entity the concept that it names. No model runs again, and codes that came with a file are kept."
  verb="Link"
  ready={layer !== undefined && vocabularies.length > 0}
  request={{ kind: 'link', corpus: props.corpus.name, model, vocabularies, learn, matchTerms }}
>
  {#if layer}
    <SelectField
      label="Entities"
      options={layers.map((own): [number, string] => [
        own.id,
        `${own.kind === 'run' ? modelOfRun(own) : own.name} (${plural(own.documents, 'record')})`,
      ])}
      bind:value={layerId}
    />
    <VocabularyFields bind:vocabularies bind:matchTerms canMatch={model !== undefined} />
    {#if annotated.length > 0}
      <fieldset>
        <legend>Also learn from the codes in</legend>
        <div class="stack tight">
          {#each annotated as corpus (corpus.name)}
            <label class="check">
              <input type="checkbox" value={corpus.name} bind:group={learn} />{corpus.name}
              <span class="muted">{plural(corpus.annotated, 'annotated record')}</span>
            </label>
          {/each}
        </div>
      </fieldset>
    {/if}
  {:else}
    <Notice kind="warning" text="This corpus has no entities yet. Choose Extract first." />
  {/if}
</JobFormDialog>
