<script lang="ts">
  import { Tabs } from 'bits-ui';
  import type { Rules } from '../../electron/contract/rules.ts';
  import { plural } from '../common/words.ts';
  import MoreMenu from '../components/MoreMenu.svelte';
  import Notice from '../components/Notice.svelte';
  import { isActive } from '../jobs/status.ts';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import CueGroups from './CueGroups.svelte';
  import Meanings from './Meanings.svelte';
  import SectionList from './SectionList.svelte';
  import Trial from './Trial.svelte';
  import TabRow from '../components/TabRow.svelte';

  const app = getApp();
  const { place } = app;
  const stored = new Query('rules.get', () => ({}));
  const action = new Action();
  const kept = place.remember('rules', { tab: 'Assertion' });
  let savedTo = $state<string>();

  const isChanged = $derived(
    stored.value !== undefined && JSON.stringify(place.rules) !== JSON.stringify(stored.value.rules),
  );
  const isApplying = $derived(app.jobs.some((job) => job.kind === 'rules' && isActive(job)));
  const edit = (rules: Rules): Rules => (place.rules = structuredClone(rules));
  const apply = (rules?: Rules): Promise<void> => action.run(() => app.startJob({ kind: 'rules', rules }));

  $effect(() => {
    if (stored.value && !place.rules) edit(stored.value.rules);
    if (stored.value) place.hasUnsavedRules = isChanged && !isApplying;
  });

  async function load(): Promise<void> {
    const [path] = await app.dialogs.pick({ mode: 'files', title: 'Choose a file of rules' });
    if (path) edit(await app.call('rules.read', { path }));
  }

  async function save(rules: Rules): Promise<void> {
    const out = await app.dialogs.pickToSave('Save the rules', 'rules.json');
    if (out) savedTo = await app.call('rules.write', { rules, out }).then(() => out);
  }
</script>

<div class="toolbar">
  <h1>Rules</h1>
  <span class="grow clip muted" role="status">
    {#if isApplying}Applying…{:else if isChanged}Your changes are not saved yet.{:else if savedTo}Saved to {savedTo}{/if}
  </span>
  {#if stored.value && place.rules}
    {const [{ rules, builtIn, stale }, draft] = $derived([stored.value, place.rules])}
    {#if isChanged}<button disabled={isApplying} onclick={() => edit(rules)}>Discard changes</button>{/if}
    {#if stale > 0 && !isChanged && !isApplying}
      <button class="primary" onclick={() => apply()}>
        Apply to {plural(stale, 'note')} read under other rules
      </button>
    {:else}
      <button class="primary" disabled={!isChanged || isApplying} onclick={() => apply(draft)}>
        Save and apply
      </button>
    {/if}
    <MoreMenu
      label="More for the rules"
      items={[
        { text: 'Load from a file…', run: () => action.run(load) },
        { text: 'Save to a file…', run: () => action.run(() => save(draft)) },
        { text: 'Go back to the built-in rules', run: () => edit(builtIn) },
      ]}
    />
  {/if}
</div>
<Notice text={stored.error ?? action.error} />

{#if place.rules}
  <div class="panes">
    <Tabs.Root class="pane" bind:value={kept.tab}>
      <TabRow tabs={['Assertion', 'Status', 'Time', 'Sections', 'Labels and purposes']} />
      <Tabs.Content class="sheet" value={kept.tab} tabindex={-1}>
        <div class="stack">
          {#if kept.tab === 'Assertion'}
            <CueGroups fact="assertion" bind:set={place.rules} />
          {:else if kept.tab === 'Status'}
            <CueGroups fact="status" bind:set={place.rules.status} />
          {:else if kept.tab === 'Time'}
            <CueGroups fact="historical" bind:set={place.rules.time} />
          {:else if kept.tab === 'Sections'}
            <SectionList bind:sections={place.rules.sections} />
          {:else}
            <Meanings bind:rules={place.rules} />
          {/if}
        </div>
      </Tabs.Content>
    </Tabs.Root>
    <aside class="sheet stack" aria-label="Trial">
      <h2 class="unseen">Trial</h2>
      <Trial rules={place.rules} />
    </aside>
  </div>
{/if}

<style>
  aside.sheet {
    flex: 0 0 44%;
    border-left: 1px solid var(--line);
    background: var(--panel);
  }
</style>
