<!-- The corpora that a template needs. -->
<script lang="ts">
  import { templateFacts, type TemplateRequest } from '../../electron/contract/learning/experiment-plan.ts';
  import { namesOf } from '../common/choices.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import Checkbox from '../components/fields/Checkbox.svelte';

  const texts = [
    {
      part: 'text',
      label: 'Your own notes',
      hint: 'To train embeddings on; they need no annotations.',
      none: 'The annotated corpus',
    },
    { part: 'general', label: 'General text', hint: 'Such as Wikipedia.', none: 'None' },
    { part: 'large', label: 'A large medical corpus', hint: 'Such as PubMed.', none: 'None' },
  ] as const;

  let {
    request,
    onchange,
  }: { request: TemplateRequest; onchange: (change: Partial<TemplateRequest>) => void } = $props();
  const app = getApp();
  const { uses } = $derived(templateFacts[request.template]);
  const others = $derived(app.corpora.filter(({ name }) => name !== request.corpus));
  const annotated = $derived(others.filter((corpus) => corpus.annotated > 0));

  function tick(name: string, isTicked: boolean): void {
    onchange({
      sources: [...request.sources.filter((other) => other !== name), ...(isTicked ? [name] : [])],
    });
  }
</script>

{#if uses.length > 0}
  <div class="settings-grid">
    {#each texts.filter(({ part }) => uses.includes(part)) as { part, label, hint, none } (part)}
      <SelectField
        {label}
        {hint}
        options={[[undefined, none], ...namesOf(others)]}
        bind:value={() => request[part], (name) => onchange({ [part]: name })}
      />
    {/each}
  </div>
{/if}
{#if uses.includes('sources')}
  <fieldset>
    <legend>Transfer from</legend>
    <div class="row wrap">
      {#each annotated as { name } (name)}
        <Checkbox
          label={name}
          bind:checked={() => request.sources.includes(name), (isTicked) => tick(name, isTicked)}
        />
      {/each}
      <span class="muted small">
        {annotated.length > 0
          ? 'Tick the likeliest to help first.'
          : 'Import another annotated corpus first.'}
      </span>
    </div>
  </fieldset>
{/if}
