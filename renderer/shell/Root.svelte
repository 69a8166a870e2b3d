<script lang="ts">
  import { untrack } from 'svelte';
  import { useColoursOf } from '../common/label-colours.ts';
  import FileBrowser from '../components/FileBrowser.svelte';
  import Unsaved from '../editor/Unsaved.svelte';
  import { setApp, type App } from '../state/app.svelte.ts';
  import Welcome from '../welcome/Welcome.svelte';
  import Shell from './Shell.svelte';

  let { app }: { app: App } = $props();
  // svelte-ignore state_referenced_locally
  const { dialogs, bridge } = setApp(app);

  // Before the charts read their colours.
  $effect.pre(() => {
    document.documentElement.dataset.theme = app.theme;
  });

  $effect.pre(() => {
    const corpora = app.corpus ? [...app.corpora, app.corpus] : [];
    untrack(() => useColoursOf(corpora));
  });

  /** A browser would otherwise leave the page to show a dropped file. */
  function keepPage(event: DragEvent): void {
    event.preventDefault();
  }
</script>

<svelte:window ondragover={keepPage} ondrop={keepPage} />

{#if app.status?.open}
  <Shell workspace={app.status.open} />
{:else}
  <Welcome />
{/if}
<Unsaved />

{#each dialogs.open ? [dialogs.open] : [] as dialog (dialog)}
  <dialog.component {...dialog.props} />
{/each}
{#each dialogs.picking ? [dialogs.picking] : [] as picking (picking)}
  {#if bridge.picker.kind === 'drawn'}<FileBrowser picker={bridge.picker} {...picking} />{/if}
{/each}
