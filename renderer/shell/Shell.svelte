<script lang="ts">
  import type { WorkspaceStatus } from '../../electron/contract/safekeeping/workspace.ts';
  import { focusScreen } from '../common/focus.ts';
  import Notice from '../components/Notice.svelte';
  import Embeddings from '../embeddings/Embeddings.svelte';
  import Entities from '../entities/Entities.svelte';
  import Errors from '../errors/Errors.svelte';
  import Experiments from '../experiments/Experiments.svelte';
  import UnderHelp from '../help/UnderHelp.svelte';
  import JobTray from '../jobs/JobTray.svelte';
  import Models from '../models/Models.svelte';
  import Records from '../records/Records.svelte';
  import Rules from '../rules/Rules.svelte';
  import Settings from '../settings/Settings.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import Teach from '../teach/Teach.svelte';
  import Workspace from '../workspace/Workspace.svelte';
  import AutoLock from './AutoLock.svelte';
  import DropTarget from './DropTarget.svelte';
  import Rail from './Rail.svelte';
  import WatchAlerts from './WatchAlerts.svelte';

  const screens = {
    records: Records,
    entities: Entities,
    rules: Rules,
    teach: Teach,
    embeddings: Embeddings,
    models: Models,
    experiments: Experiments,
    errors: Errors,
    workspace: Workspace,
    settings: Settings,
  };

  let { workspace }: { workspace: NonNullable<WorkspaceStatus['open']> } = $props();
  const app = getApp();
  const Screen = $derived(screens[app.place.screen]);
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
