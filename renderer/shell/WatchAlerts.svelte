<!-- Warns, on every screen, for as long as a watched folder cannot be read. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  const { place } = getApp();
  // A scan that fails starts no job, so there is no event to wait for.
  const watches = new Query('watches.list', () => ({}), { pollMs: 3000 });
  const isListed = $derived(place.screen === 'workspace' && place.workspaceTab === 'Watched folders');
  const failing = $derived(isListed ? [] : (watches.value ?? []).filter(({ problem }) => problem));
</script>

{#each failing as { id, request, problem } (id)}
  <div class="banner row">
    <Notice text="No new notes are reaching “{request.corpus}” from its watched folder. {problem}" />
    <button onclick={() => Object.assign(place, { screen: 'workspace', workspaceTab: 'Watched folders' })}>
      Show watched folders
    </button>
  </div>
{/each}
