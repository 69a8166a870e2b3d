<script lang="ts">
  import type { WorkspaceStatus } from '../../electron/contract/safekeeping/workspace.ts';
  import { focusScreen } from '../common/focus.ts';
  import Notice from '../components/Notice.svelte';
  import UnderHelp from '../help/UnderHelp.svelte';
  import JobTray from '../jobs/JobTray.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import AutoLock from './AutoLock.svelte';
  import DropTarget from './DropTarget.svelte';
  import Rail from './Rail.svelte';
  import { screens } from './screens.ts';
  import WatchAlerts from './WatchAlerts.svelte';

  let { workspace }: { workspace: NonNullable<WorkspaceStatus['open']> } = $props();
  const app = getApp();
  const Screen = $derived(screens[app.place.screen].View);
  let warningsRead = $state(false);

  $effect(() => {
    void Screen;
    focusScreen();
  });
</script>

<div class="shell">
  <Rail {workspace} />
  <div class="pane">
    {#if app.trouble}
      <div class="banner row">
        <Notice text={app.trouble} />
        <button onclick={() => (app.trouble = null)}>Dismiss</button>
      </div>
    {/if}
    {#if workspace.warnings.length > 0 && !warningsRead}
      <div class="banner row">
        <Notice kind="warning" text={workspace.warnings.join(' ')} />
        <button onclick={() => (warningsRead = true)}>Dismiss</button>
      </div>
    {/if}
    <WatchAlerts />
    <main class="pane" data-part><UnderHelp><Screen /></UnderHelp></main>
    <JobTray />
  </div>
</div>
<DropTarget />
{#if workspace.encrypted}<AutoLock />{/if}

<style>
  .shell {
    display: flex;
    height: 100%;
  }
</style>
