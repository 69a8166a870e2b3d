<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { leaveWorkspace } from '../shell/leave-workspace.ts';
  import { getApp } from '../state/app.svelte.ts';
  import AuditLog from './audit/AuditLog.svelte';
  import Safekeeping from './Safekeeping.svelte';
  import Watches from './Watches.svelte';
  import TabRow from '../components/TabRow.svelte';

  const tabs = { Safekeeping, 'Watched folders': Watches, 'Audit log': AuditLog };

  const app = getApp();
  const { place } = app;
  const Tab = $derived(tabs[place.workspaceTab]);
</script>

<div class="toolbar">
  <h1>Workspace</h1>
  <span class="grow clip muted" title={app.status?.open?.path}>{app.status?.open?.path}</span>
  <button onclick={() => leaveWorkspace(app)}>Close workspace</button>
</div>

<Tabs.Root class="pane" bind:value={place.workspaceTab}>
  <TabRow tabs={Object.keys(tabs)} />
  <Tabs.Content class="pane" value={place.workspaceTab} tabindex={-1}><Tab /></Tabs.Content>
</Tabs.Root>
