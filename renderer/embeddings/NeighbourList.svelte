<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';

  let { name, word = $bindable() }: { name: string; word: string } = $props();
  const found = new Query('embeddings.neighbours', () => (word.trim() ? { name, word } : null), {
    delayMs: 200,
    lasting: true,
  });
  const neighbours = $derived(found.value?.neighbours ?? []);
</script>

<div class="stack tight">
  <table aria-label="Nearest in {name}" aria-busy={found.loading}>
    <thead><tr><th>Nearest in {name}</th><th class="number">Similarity</th></tr></thead>
    <tbody>
      {#each neighbours as neighbour (neighbour.word)}
        <tr>
          <td><button class="link" onclick={() => (word = neighbour.word)}>{neighbour.word}</button></td>
          <td class="number">{neighbour.similarity.toFixed(2)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if found.value?.known === false}
    <Notice
      kind="info"
      text="This word is not in the vocabulary.{neighbours.length > 0
        ? ' These are near it by its spelling.'
        : ''}"
    />
  {/if}
  <Notice text={found.error} />
</div>
