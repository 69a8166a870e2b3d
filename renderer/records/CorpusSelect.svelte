<script lang="ts">
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
</script>

<select
  aria-label="Corpus"
  value={app.corpus?.name}
  onchange={({ currentTarget }) => app.place.chooseCorpus(currentTarget.value)}
>
  {#each app.corpora as { name } (name)}<option>{name}</option>{/each}
</select>

<style>
  select {
    max-width: 220px;
  }
</style>
