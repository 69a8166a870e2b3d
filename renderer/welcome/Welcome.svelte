<script lang="ts">
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Folder from '@lucide/svelte/icons/folder';
  import Play from '@lucide/svelte/icons/play';
  import Plus from '@lucide/svelte/icons/plus';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import icon from '../../resources/icons/icon.svg';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import CreateDialog from './CreateDialog.svelte';
  import OpenDialog from './OpenDialog.svelte';
  import Recent from './Recent.svelte';
  import RestoreDialog from './RestoreDialog.svelte';

  const app = getApp();
  const samples = new Action();
  const choices = $derived([
    {
      Icon: Play,
      title: samples.busy ? 'Opening the samples…' : 'Try the samples',
      text: 'See what the built-in model finds in a dozen invented notes.',
      run: () => samples.run(async () => app.enter(await app.call('workspace.openSamples', {}))),
    },
    {
      Icon: Plus,
      title: 'Create a workspace',
      text: 'An encrypted home for your records, models and results.',
      run: () => app.dialogs.show(CreateDialog, {}),
    },
    {
      Icon: Folder,
      title: 'Open a workspace',
      text: 'One that you, or the command line, made earlier.',
      run: () => app.dialogs.show(OpenDialog, {}),
    },
    {
      Icon: ArchiveRestore,
      title: 'Restore a backup',
      text: 'Make a workspace from a backup file.',
      run: () => app.dialogs.show(RestoreDialog, {}),
    },
  ]);
</script>

<div class="welcome">
  <div class="stack">
    <header>
      <img src={icon} alt="" width="56" height="56" />
      <h1>Chartmark</h1>
      <p class="muted">Finds problems, treatments, tests and medications in clinical notes.</p>
    </header>
    <Notice text={app.trouble} />
    {#if app.locking}
      <progress aria-label="Locking"></progress>
    {:else if app.status}
      {#if app.status.recent}<Recent {...app.status.recent} />{/if}
      <div class="stack tight">
        {#each choices as { Icon, title, text, run }, index (index)}
          <button class="choice" disabled={samples.busy} onclick={run}>
            <span class="picture"><Icon size={18} /></span>
            <span class="grow"><strong>{title}</strong><br /><span class="muted">{text}</span></span>
            <ChevronRight size={16} />
          </button>
        {/each}
      </div>
      <Notice text={samples.error} />
      <p class="row muted small promise">
        <ShieldCheck size={14} />Everything stays on this computer. Chartmark never uses the network.
      </p>
    {:else if app.trouble}
      <button class="primary" onclick={() => app.start()}>Try again</button>
    {:else}
      <progress aria-label="Starting"></progress>
    {/if}
    <button class="link" title="Help (F1)" onclick={() => app.openHelp()}>Help</button>
  </div>
</div>

<style>
  .welcome {
    display: flex;
    height: 100%;
    padding: 24px;
    overflow-y: auto;
    background: var(--panel);
  }
  .welcome > .stack {
    width: 480px;
    margin: auto;
  }
  header {
    margin-bottom: 10px;
    text-align: center;
  }
  h1 {
    font-size: 26px;
  }
  .choice {
    gap: 12px;
    height: auto;
    padding: 12px 14px;
    border-color: var(--line);
    border-radius: 10px;
    text-align: left;
    white-space: normal;
  }
  .choice strong {
    font-size: 14px;
  }
  .picture {
    display: flex;
    padding: 9px;
    border-radius: 8px;
    background: var(--selected);
    color: var(--accent);
  }
  .link {
    align-self: center;
  }
  .promise {
    justify-content: center;
  }
</style>
