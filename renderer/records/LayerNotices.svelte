<!-- Warnings about the layer that is shown, each with a button that resolves it. -->
<script lang="ts">
  import { runName, type Corpus, type Layer } from '../../electron/contract/records.ts';
  import { count, day, messageOf, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { isActive, isExtracting } from '../jobs/status.ts';
  import { getApp, type JobInput } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import DeleteRunDialog from './DeleteRunDialog.svelte';

  let { corpus, layer }: { corpus: Corpus; layer: Layer } = $props();
  const app = getApp();
  const { place } = app;
  const versions = $derived(
    layer.kind === 'run'
      ? corpus.layers.filter(({ kind, name }) => kind === 'run' && name === layer.name)
      : [],
  );
  const present = $derived(versions.find(({ earlier }) => !earlier));
  /** An earlier run that has read more than the present one, whose extraction was stopped or is under way. */
  const fuller = $derived(
    versions.find(({ earlier, documents }) => earlier && documents > (present?.documents ?? 0)),
  );
  /** Another built-in model's run may be the one that is shown first, and must not hide the offer. */
  const outdated = $derived.by(() => {
    if (!app.models.some(({ name, builtIn }) => builtIn && name === layer.name)) return undefined;
    const hasPresent = (run: Layer): boolean =>
      corpus.layers.some(({ name, earlier }) => name === run.name && !earlier);
    return corpus.layers.find((run) => run.earlier && !hasPresent(run));
  });
  const isApplying = $derived(app.jobs.some((job) => job.kind === 'rules' && isActive(job)));
  const disputes = new Query('corrections.disputes', () => ({ layerId: layer.id }));

  function start(request: JobInput): void {
    app.startJob(request).catch((error) => (app.trouble = messageOf(error)));
  }

  function showDispute(): void {
    const { documentId, span } = disputes.value!.first!;
    place.showEntity(corpus.name, layer.id, documentId, span);
  }
</script>

{#snippet extraction(words: string, model: string)}
  {#if isExtracting(app.jobs, corpus.name)}
    <span class="muted">Extracting…</span>
  {:else}
    <button class="primary" onclick={() => start({ kind: 'extract', corpus: corpus.name, model })}>
      {words}
    </button>
  {/if}
{/snippet}

{#if layer.earlier}
  {const found = $derived(
    `An earlier version of ${layer.name}, of ${day(layer.earlier)}, found these entities.`,
  )}
  <div class="row">
    {#if present && !fuller}
      <Notice kind="info" text="{found} The present version has a run of its own." />
      <button onclick={() => (place.layerId = present.id)}>Show the present run</button>
      <button onclick={() => app.dialogs.show(DeleteRunDialog, { corpus, run: runName(layer) })}>
        Delete this run…
      </button>
    {:else}
      <Notice
        kind="info"
        text="{found} Extract again to use the present one. This run is kept, and your corrections carry over."
      />
      {@render extraction('Extract again', layer.name)}
    {/if}
  </div>
{:else if fuller}
  <div class="row">
    <Notice
      kind="warning"
      text="The present {layer.name} has read {count(layer.documents)} of {plural(
        corpus.documents,
        'record',
      )}, and its earlier version {count(fuller.documents)}. The two runs are never mixed."
    />
    {@render extraction('Extract the rest', layer.name)}
  </div>
{:else if outdated}
  <div class="row">
    <Notice
      kind="info"
      text="There is a new version of {outdated.name} since it read this corpus. Extract again to use it. The earlier run is kept, and your corrections carry over."
    />
    {@render extraction('Extract again', outdated.name)}
  </div>
{/if}
{#if layer.stale}
  <div class="row">
    <Notice
      kind="warning"
      text={isApplying
        ? 'The present rules are being applied. Until then, lists can lack statuses and concepts, and have earlier assertions.'
        : `The present rules have yet to read ${plural(layer.stale, 'record')}, so lists can lack statuses and concepts, and have earlier assertions.`}
    />
    {#if !isApplying}<button onclick={() => start({ kind: 'rules' })}>Apply the rules</button>{/if}
  </div>
{/if}
{#if disputes.value?.first}
  <div class="row">
    <Notice
      kind="warning"
      text="Your corrections could not be carried over to {plural(
        disputes.value.entities,
        'longer entity',
        'longer entities',
      )}, because they disagree or are for only a part."
    />
    <button onclick={showDispute}>Review</button>
  </div>
{/if}
