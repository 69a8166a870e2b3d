<script lang="ts">
  import { baseName } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { enterWith } from './enter-with.ts';

  let { path, encrypted, working }: { path: string; encrypted: boolean; working?: boolean } = $props();
  const app = getApp();
  const action = new Action();
  const id = $props.id();
  let passphrase = $state('');

  function open(event: SubmitEvent): void {
    event.preventDefault();
    const input = { path, passphrase: encrypted ? passphrase : undefined };
    void action.run(async () => enterWith(app, await app.call('workspace.open', input), passphrase));
  }
</script>

<form class="stack tight" aria-label="Last workspace" onsubmit={open}>
  <h2 class="clip">{baseName(path)}</h2>
  <p class="muted small clip" title={path}>{path}</p>
  {#if working}
    <p>Locked. Its jobs and watched folders go on until you close Chartmark.</p>
  {/if}
  <div class="row">
    {#if encrypted}
      <input
        class="grow"
        type="password"
        aria-label="Passphrase"
        aria-describedby={id}
        placeholder="Passphrase"
        autocomplete="off"
        required
        bind:value={passphrase}
        {@attach (input) => input.focus()}
      />
    {:else}
      <span class="grow muted">Not encrypted</span>
    {/if}
    <button class="primary" disabled={action.busy}>{encrypted ? 'Unlock' : 'Open'}</button>
  </div>
  {#if encrypted}<p {id} class="muted small">
      If the passphrase is lost, type the recovery key in its place.
    </p>{/if}
  <Notice text={action.error} />
</form>

<style>
  form {
    padding: 14px;
    border: 1px solid var(--accent);
    border-radius: 10px;
    background: var(--surface);
  }
</style>
