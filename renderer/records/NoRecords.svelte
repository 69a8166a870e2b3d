<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import Empty from '../components/Empty.svelte';
  import Notice from '../components/Notice.svelte';
  import { isActive } from '../jobs/status.ts';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import ImportDialog from './ImportDialog.svelte';

  const app = getApp();
  const action = new Action();

  async function addSamples(): Promise<void> {
    app.place.chooseCorpus((await app.call('samples.add', {})).corpus);
    await app.refresh();
  }
</script>

{#if app.jobs.some((job) => job.kind === 'import' && isActive(job))}
  <Empty icon={FileText} title="Importing records" text="They will appear here when the import ends." />
{:else}
  <Empty
    icon={FileText}
    title="No records yet"
    text="Import a folder of notes, or drop it on this window. Text, tables, Word, PDF, HL7 and FHIR all work, and so do annotated files."
  >
    <button class="primary" onclick={() => app.dialogs.show(ImportDialog, {})}>Import records…</button>
    <button class="link" disabled={action.busy} onclick={() => action.run(addSamples)}>
      Add the sample notes
    </button>
    <Notice text={action.error} />
  </Empty>
{/if}
