<!-- Says so, on every screen, for as long as a watched folder cannot be looked at. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  const ASK_EVERY_MS = 3000;

  const { place } = getApp();
  const watches = new Query('watches.list', () => ({}));
  const isListed = $derived(place.screen === 'workspace' && place.workspaceTab === 'Watched folders');
  const failing = $derived(isListed ? [] : (watches.value ?? []).filter(({ problem }) => problem));

  // A look that fails starts no job, so no event tells of it.
  onMount(() => {
    const timer = setInterval(() => watches.askAgain(), ASK_EVERY_MS);
    return () => clearInterval(timer);
  });
</script>

{#each failing as { id, request, problem } (id)}
  <div class="row">
    <div class="grow">
      <Notice text="No new notes are reaching “{request.corpus}” from its watched folder. {problem}" />
    </div>
    <button onclick={() => Object.assign(place, { screen: 'workspace', workspaceTab: 'Watched folders' })}>
      Show watched folders
    </button>
  </div>
{/each}

<style>
  .row {
    padding: 8px 16px 0;
  }
</style>
