<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Lock from '@lucide/svelte/icons/lock';
  import LockOpen from '@lucide/svelte/icons/lock-open';
  import { tick } from 'svelte';
  import type { WorkspaceStatus } from '../../electron/contract/safekeeping/workspace.ts';
  import icon from '../../resources/icons/icon.svg';
  import { focusScreen } from '../common/focus.ts';
  import { baseName } from '../common/words.ts';
  import { getApp } from '../state/app.svelte.ts';
  import type { Screen } from '../state/place.svelte.ts';
  import { leaveWorkspace } from './leave-workspace.ts';
  import { screens } from './screens.ts';

  let { workspace }: { workspace: NonNullable<WorkspaceStatus['open']> } = $props();
  const app = getApp();
  const groups = [...new Set(Object.values(screens).map(({ group }) => group))].map(
    (group) => [group, Object.entries(screens).filter(([, own]) => own.group === group)] as const,
  );
  const helping = $derived(app.place.help?.overDialog === false);

  async function show(screen: Screen): Promise<void> {
    app.place.screen = screen;
    await tick();
    focusScreen();
  }
</script>

<aside class="pane" aria-label="Chartmark" data-part>
  <div class="brand row"><img src={icon} alt="" width="24" height="24" />Chartmark</div>
  <nav class="stack" aria-label="Screens">
    {#each groups as [group, members] (group)}
      <div class="group" role="group" aria-label={group}>
        <span class="muted" aria-hidden="true">{group}</span>
        {#each members as [screen, { text, Icon }] (screen)}
          <button
            class="quiet"
            aria-current={app.place.screen === screen && !helping ? 'page' : undefined}
            onclick={() => show(screen as Screen)}
          >
            <Icon size={16} />{text}
          </button>
        {/each}
      </div>
    {/each}
    <button
      class="quiet"
      title="Help (F1)"
      aria-current={helping ? 'page' : undefined}
      onclick={() => app.openHelp()}
    >
      <CircleQuestionMark size={16} />Help
    </button>
  </nav>
  <section class="stack tight small" aria-label="Workspace">
    <strong class="clip" title={workspace.path}>
      {workspace.samples ? 'Sample workspace' : baseName(workspace.path)}
    </strong>
    {#if workspace.encrypted}
      <span class="row muted"><Lock size={13} />Encrypted</span>
      <button onclick={() => app.lock()}>Lock</button>
    {:else}
      <span class="row unencrypted"><LockOpen size={13} />Not encrypted</span>
      <button onclick={() => leaveWorkspace(app)}>Switch workspace</button>
    {/if}
  </section>
</aside>

<style>
  aside {
    flex: 0 0 164px;
    padding: 0 8px 10px;
    border-right: 1px solid var(--line);
    background: var(--rail);
  }
  .brand {
    flex: none;
    height: 52px;
    padding: 0 6px;
    font-size: 15px;
    font-weight: 600;
  }
  nav {
    flex: 1;
    gap: 8px;
    min-height: 0;
    padding-bottom: 6px;
    overflow-y: auto;
  }
  .group {
    display: grid;
    gap: 1px;
  }
  .group > span {
    padding: 0 10px 2px;
    font-size: 11px;
    font-weight: 600;
  }
  nav button {
    justify-content: start;
    gap: 10px;
    flex: none;
    height: 28px;
    outline-offset: -2px;
    color: var(--text);
  }
  nav button[aria-current] {
    border-color: var(--line);
    background: var(--surface);
    color: var(--accent);
    font-weight: 600;
  }
  section {
    padding: 10px 4px 0;
    border-top: 1px solid var(--line);
  }
  .unencrypted {
    padding: 3px 6px;
    border-radius: 5px;
    background: var(--warning-ground);
    color: var(--warning);
    font-weight: 600;
  }
  /* In a low window, a line takes the place of each group's name, so that every screen stays in sight. */
  @media (max-height: 660px) {
    nav {
      gap: 4px;
    }
    .group > span {
      display: none;
    }
    .group + .group {
      padding-top: 4px;
      border-top: 1px solid var(--line);
    }
  }
</style>
