<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Protection } from '../../electron/contract/bridge.ts';
  import { messageOf } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';

  /** `networkBlocked` is undefined until the engine has answered. */
  let { networkBlocked }: { networkBlocked: boolean | undefined } = $props();

  const looks = {
    on: { word: 'On', Icon: CircleCheck },
    off: { word: 'Off', Icon: TriangleAlert },
    unchecked: { word: 'Not checked', Icon: CircleHelp },
  };

  function either(name: string, holds: boolean | undefined, on: string, off: string): Protection {
    if (holds === undefined) return { name, state: 'unchecked', detail: 'The engine has not answered.' };
    return holds ? { name, state: 'on', detail: on } : { name, state: 'off', detail: off };
  }

  const app = getApp();
  const ofHost = app.bridge.protections();
  const ofEngine = $derived([
    either(
      'Encryption',
      app.status?.open?.encrypted,
      'This workspace cannot be read without its passphrase.',
      'Anyone who can read this workspace’s folder can read its notes.',
    ),
    either(
      'Engine offline',
      networkBlocked,
      'Node refuses every connection to the engine, which reads the notes.',
      'The engine is running without its network block.',
    ),
  ]);
</script>

<p class="muted">
  Checked as this screen opened, without sending anything. Only a firewall can guarantee that a computer is
  silent.
</p>
{#await ofHost}
  <progress aria-label="Checking the protections"></progress>
{:then found}
  <table aria-label="Protections">
    <thead><tr><th>Protection</th><th>State</th><th>Details</th></tr></thead>
    <tbody>
      {#each [...ofEngine, ...found] as { name, state, detail } (name)}
        {const { word, Icon } = $derived(looks[state])}
        <tr>
          <th scope="row">{name}</th>
          <td><span class="row state {state}"><Icon size={15} aria-hidden="true" />{word}</span></td>
          <td class="muted">{detail}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{:catch error}
  <Notice text={messageOf(error)} />
{/await}

<style>
  tbody th {
    white-space: nowrap;
  }
  .state {
    gap: 6px;
    min-width: 104px;
    white-space: nowrap;
  }
  .on {
    color: var(--accent);
  }
  .off {
    color: var(--warning);
    font-weight: 600;
  }
</style>
