<!-- The part of a tagging job's form that says what its entities are linked to. -->
<script lang="ts">
  import VocabularyFields from './VocabularyFields.svelte';

  let { isStored = true }: { isStored?: boolean } = $props();
  let vocabularies = $state<string[]>([]);
  let matchTerms = $state(false);

  /** What was not chosen is left out, so that a run keeps what it has. */
  export const chosen = (): { vocabularies?: string[]; matchTerms?: true } => ({
    ...(vocabularies.length > 0 && { vocabularies }),
    ...(matchTerms && { matchTerms }),
  });
</script>

<details>
  <summary>Link to vocabularies</summary>
  <div class="stack">
    <VocabularyFields
      bind:vocabularies
      bind:matchTerms
      hint={isStored
        ? 'If you tick none, an earlier run keeps its vocabularies, and a new one uses the built-in one.'
        : 'If you tick none, the built-in one is used.'}
    />
  </div>
</details>
