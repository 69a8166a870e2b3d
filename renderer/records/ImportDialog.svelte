<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import { getApp } from '../state/app.svelte.ts';
  import ImportFields from './ImportFields.svelte';
  import OwnWorkspaceDialog from '../welcome/OwnWorkspaceDialog.svelte';

  const props: { paths?: string[]; corpus?: string } = $props();
  const app = getApp();
  // svelte-ignore state_referenced_locally
  let paths = $state(props.paths ?? []);
  let fields = $state<ImportFields>();
  const isInSamples = app.status?.open?.samples;

  async function start(): Promise<void> {
    const request = { ...fields!.chosen(), kind: 'import' } as const;
    await startAndShow(app, request);
    app.place.chooseCorpus(request.corpus);
    app.place.screen = 'records';
  }
</script>

{#if isInSamples}
  <OwnWorkspaceDialog />
{:else}
  <FormDialog
    title="Import records"
    description="Text, tables, Word, PDF, HL7, FHIR and more. Folders and ZIP files are read with everything inside them. Your files are not changed."
    verb="Import"
    wide
    ready={paths.length > 0}
    onsubmit={start}
  >
    <ImportFields bind:this={fields} bind:paths typedName={props.corpus} />
  </FormDialog>
{/if}
