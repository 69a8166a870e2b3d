<script lang="ts">
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
</script>

<select aria-label="Corpus" bind:value={() => app.corpus?.name ?? '', (name) => app.place.chooseCorpus(name)}>
  {#each app.corpora as { name } (name)}<option>{name}</option>{/each}
</select>

<style>
  select {
    max-width: 220px;
  }
</style>
