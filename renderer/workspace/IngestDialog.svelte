<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import LinkingChoice from '../linking/LinkingChoice.svelte';
  import ImportFields from '../records/ImportFields.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import OwnWorkspaceDialog from '../welcome/OwnWorkspaceDialog.svelte';

  /** With `onwatch`, the folder is watched from now on. Without, it is looked at once. */
  let { onwatch }: { onwatch?: () => void } = $props();
  const app = getApp();
  let paths = $state<string[]>([]);
  let models = $state(app.models.slice(0, 1).map(({ name }) => name));
  let fields = $state<ImportFields>();
  let linking = $state<LinkingChoice>();
  const isInSamples = app.status?.open?.samples;

  async function start(): Promise<void> {
    const request = { ...fields!.chosen(), ...linking?.chosen(), kind: 'ingest', models } as const;
    if (onwatch) await app.call('watches.add', { request });
    else await startAndShow(app, request);
    app.place.chooseCorpus(request.corpus);
    await app.refresh({ records: false });
    onwatch?.();
  }
</script>

{#if isInSamples}
  <OwnWorkspaceDialog />
{:else}
  <FormDialog
    title={onwatch ? 'Watch a folder' : 'Import and extract what is new'}
    description="Only files that are new or changed since the last time are read. Your files are not changed."
    verb={onwatch ? 'Watch' : 'Import and extract'}
    wide
    ready={paths.length > 0 && models.length > 0}
    onsubmit={start}
  >
    <ImportFields bind:this={fields} bind:paths>
      <fieldset>
        <legend>Extract with</legend>
        <div class="row wrap">
          {#each app.models as { name } (name)}
            <label class="check"><input type="checkbox" value={name} bind:group={models} />{name}</label>
          {/each}
        </div>
      </fieldset>
      <LinkingChoice bind:this={linking} />
    </ImportFields>
  </FormDialog>
{/if}

<style>
  .row {
    column-gap: 20px;
  }
</style>
