<script lang="ts">
  import { untrack } from 'svelte';
  import { focusNextPart } from '../common/focus.ts';
  import { useColoursOf } from '../common/label-colours.ts';
  import FileBrowser from '../components/dialogs/FileBrowser.svelte';
  import ReplaceDialog from '../components/dialogs/ReplaceDialog.svelte';
  import Unsaved from '../editor/Unsaved.svelte';
  import Help from '../help/Help.svelte';
  import UnderHelp from '../help/UnderHelp.svelte';
  import { setApp, type App } from '../state/app.svelte.ts';
  import Welcome from '../welcome/Welcome.svelte';
  import RepeatGuard from './RepeatGuard.svelte';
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

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'F1') app.openHelp();
    else if (event.key === 'F6' && !dialogs.open) focusNextPart(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }
</script>

<svelte:window ondragover={keepPage} ondrop={keepPage} {onkeydown} />

<RepeatGuard />

{#if app.unlocked && app.status?.open}
  {#key app.status.open.path}<Shell workspace={app.status.open} />{/key}
{:else}
  <main class="pane"><UnderHelp><Welcome /></UnderHelp></main>
{/if}
<Unsaved />

{#each dialogs.open ? [dialogs.open] : [] as dialog (dialog)}
  <dialog.component {...dialog.props} />
{/each}
{#each dialogs.picking ? [dialogs.picking] : [] as picking (picking)}
  {#if bridge.picker.kind === 'drawn'}<FileBrowser picker={bridge.picker} {...picking} />{/if}
{/each}
{#each dialogs.replacing ? [dialogs.replacing] : [] as replacing (replacing)}
  <ReplaceDialog {...replacing} />
{/each}
{#if app.place.help?.overDialog}<Help {...app.place.help} />{/if}

<style>
  main {
    height: 100%;
  }
</style>
