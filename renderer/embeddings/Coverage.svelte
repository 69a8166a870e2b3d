<script lang="ts">
  import { namesOf } from '../common/choices.ts';
  import { count } from '../common/words.ts';
  import Figures from '../components/Figures.svelte';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  let { name }: { name: string } = $props();
  const app = getApp();
  let corpus = $state(app.corpus?.name);
  const coverage = new Query('embeddings.coverage', () => (corpus ? { name, corpus } : null), {
    lasting: true,
  });

  function known(unknown: number, all: number): string {
    return all === 0 ? 'No words' : `${((100 * (all - unknown)) / all).toFixed(1)}% of ${count(all)}`;
  }
</script>

{#if corpus}
  <div class="columns">
    <SelectField label="Corpus" options={namesOf(app.corpora)} bind:value={corpus} /><span></span>
  </div>
{:else}
  <p class="muted">Import records to see how many of their words this embedding knows.</p>
{/if}
{#if coverage.loading}<progress aria-label="Counting words"></progress>{/if}
<Notice text={coverage.error} />
{#if coverage.value}
  {const { tokens, unknownTokens, types, unknownTypes, spellsUnknownWords, frequentUnknown } = $derived(
    coverage.value,
  )}
  <Figures
    figures={{
      'Running words known': known(unknownTokens, tokens),
      'Distinct words known': known(unknownTypes, types),
    }}
  />
  {#if frequentUnknown.length > 0}
    <h3>Most frequent unknown words</h3>
    {#if spellsUnknownWords}<p class="muted">They still get a vector, from their spelling.</p>{/if}
    <ul>
      {#each frequentUnknown as unknown (unknown.word)}
        <li class="row">
          <span class="grow clip">{unknown.word}</span><span class="number muted">
            {count(unknown.count)}
          </span>
        </li>
      {/each}
    </ul>
  {/if}
{/if}

<style>
  ul {
    padding: 0;
    columns: 180px;
    column-gap: 28px;
  }
  li {
    padding: 3px 0;
    border-bottom: 1px solid var(--line);
  }
</style>
