<script lang="ts">
  import { kindFacts, kindsThatAre } from '../../electron/contract/learning/embedding-kinds.ts';
  import type { EmbeddingSummary } from '../../electron/contract/learning/settings.ts';
  import { namesOf } from '../common/choices.ts';
  import SelectField from '../components/fields/SelectField.svelte';

  type Use = 'alone' | 'concat' | 'mix';

  let { embeddings }: { embeddings: Pick<EmbeddingSummary, 'name' | 'kind'>[] } = $props();
  const contextual = $derived(embeddings.filter(({ kind }) => kindFacts[kind].contextual));
  const wordVectors = $derived(embeddings.filter(({ kind }) => !kindFacts[kind].contextual));
  const title = kindsThatAre('contextual', 'title');
  const uses = $derived<[Use, string][]>([
    ['alone', 'One embedding'],
    ...(embeddings.length > 1 ? [['concat', 'Two, side by side (concatenation)'] as [Use, string]] : []),
    ...(contextual.length > 0 && wordVectors.length > 0
      ? [['mix', `${title} blended with word vectors (mixture)`] as [Use, string]]
      : []),
  ]);

  let use = $state<Use>('alone');
  const firsts = $derived(use === 'mix' ? contextual : embeddings);
  let first = $derived(firsts.at(0)?.name);
  const seconds = $derived((use === 'mix' ? wordVectors : embeddings).filter(({ name }) => name !== first));
  let second = $derived(seconds.at(0)?.name);

  /** As `train` takes it. */
  export function expression(): string | undefined {
    return use === 'alone' ? first : `${use}(${first},${second})`;
  }
</script>

{#if embeddings.length > 0}
  <SelectField
    label="Read words with"
    hint={contextual.length === 0
      ? `A mixture needs ${kindsThatAre('contextual', 'noun')}, which you can train or import under Embeddings.`
      : undefined}
    options={uses}
    bind:value={use}
  />
  <div class="columns">
    <SelectField
      label={{ alone: 'Embedding', concat: 'First embedding', mix: title }[use]}
      options={namesOf(firsts)}
      bind:value={first}
    />
    {#if use !== 'alone'}
      <SelectField
        label={use === 'mix' ? 'Word vectors' : 'Second embedding'}
        options={namesOf(seconds)}
        bind:value={second}
      />
    {/if}
  </div>
{/if}
