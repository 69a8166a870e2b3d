<script lang="ts">
  import { BACKUP_EXTENSION } from '../../electron/contract/safekeeping/workspace.ts';
  import { baseName } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';

  /** `last`: the previous backup, beside which this one is offered. */
  let { last }: { last?: string } = $props();
  const app = getApp();
  const workspace = app.status?.open;
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  const name = `${baseName(workspace?.path ?? '')} ${time}Z${BACKUP_EXTENSION}`;
  let out = $derived(last ? last.slice(0, -baseName(last).length) + name : '');
</script>

<JobFormDialog
  title="Back up the workspace"
  description="One file with all its records, annotations, models and results. You can keep working meanwhile."
  verb="Back up"
  request={{ kind: 'backup', out }}
>
  <PathField
    label="Save as"
    hint="Choose a different disk from the workspace’s."
    mode="save"
    suggestedName={name}
    bind:value={out}
  />
  {#if workspace?.encrypted}
    <Notice kind="info" text="It is encrypted, and opens with today’s passphrase or recovery key." />
  {:else}
    <Notice kind="warning" text="This workspace is not encrypted, so neither is its backup." />
  {/if}
</JobFormDialog>
