<!-- The criteria beside what they find. An open note takes the place of the criteria. -->
<script lang="ts">
  import Users from '@lucide/svelte/icons/users';
  import X from '@lucide/svelte/icons/x';
  import type { Mention } from '../../electron/contract/cohorts/cohorts.ts';
  import { criteriaIn } from '../../electron/contract/cohorts/definition.ts';
  import type { Corpus, Layer } from '../../electron/contract/records.ts';
  import { rememberFocus, scrollsByKeys } from '../common/focus.ts';
  import { count, plural } from '../common/words.ts';
  import Empty from '../components/Empty.svelte';
  import Notice from '../components/Notice.svelte';
  import { isExtracting } from '../jobs/status.ts';
  import Reader from '../reader/Reader.svelte';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import LayerNotices from '../records/LayerNotices.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Attrition from './Attrition.svelte';
  import { setBuilder } from './builder-context.ts';
  import CohortToolbar from './CohortToolbar.svelte';
  import { definitionOf, draftIn, modelOf } from './draft.ts';
  import GroupEditor from './GroupEditor.svelte';
  import Members from './Members.svelte';

  let { corpus, layer }: { corpus: Corpus; layer: Layer } = $props();
  const app = getApp();
  const draft = draftIn(app.place);
  const source = $derived({ corpus: corpus.name, model: modelOf(layer) });
  const cohort = $derived(definitionOf(draft, source));
  const hasCriteria = $derived(criteriaIn(cohort).length > 0);
  const facets = new Query('entities.facets', () => ({ layerId: layer.id }));
  setBuilder({
    get source() {
      return source;
    },
    get facets() {
      return facets.value;
    },
  });

  const run = new PagedQuery('cohorts.run', () => (hasCriteria ? { cohort } : null));
  const result = $derived(run.firstPage);
  const canExtract = $derived(
    layer.kind === 'run' &&
      !layer.earlier &&
      layer.documents < corpus.documents &&
      !isExtracting(app.jobs, corpus.name),
  );
  let opened = $state.raw<Mention>();
  let restoreFocus: (() => void) | undefined;

  function open(mention?: Mention): void {
    opened = mention;
    restoreFocus = mention && rememberFocus();
  }

  function close(): void {
    restoreFocus?.();
    open();
  }
</script>

<CohortToolbar {corpus} {layer} {cohort} works={result !== undefined} />
<LayerNotices {corpus} {layer} />

<div class="panes">
  <section class="criteria" aria-label="Criteria" hidden={opened !== undefined}>
    {#if draft.cohort.description}<p class="muted break">{draft.cohort.description}</p>{/if}
    <h2>Patients who have</h2>
    {#key draft.cohort}<GroupEditor bind:value={draft.cohort} />{/key}
  </section>
  <section class={['pane', { stale: run.loading }]} aria-label="Result" aria-busy={run.loading}>
    {#if !hasCriteria}
      <Empty
        icon={Users}
        title="Who is in your cohort?"
        text="Type a problem, a drug or a test under “All of”, such as diabetes, and choose it from the list. The patients appear here as you add criteria."
      />
    {:else if run.error}
      <div class="summary"><Notice text={run.error} /></div>
    {:else if !result}
      <p class="sheet muted">Finding the patients…</p>
    {:else}
      <div class="summary stack tight" {@attach scrollsByKeys}>
        <div class="row">
          <h2 aria-live="polite">
            {count(result.total)} of {plural(result.attrition[0].patients, 'patient')}
          </h2>
          {#if run.loading}<span class="muted">Counting again…</span>{/if}
        </div>
        <Attrition steps={result.attrition} />
        {#each result.warnings as text, at (at)}
          <Notice kind="warning" {text}>
            {#if at === 0 && canExtract}
              <button class="link" onclick={() => app.dialogs.show(ExtractDialog, { model: layer.name })}>
                Extract the rest…
              </button>
            {/if}
          </Notice>
        {/each}
      </div>
      {#if run.rows.length > 0}
        <Members {cohort} rows={run.rows} onnearend={() => run.loadMore()} onopen={open} />
      {:else}
        <p class="sheet muted">
          No patient meets every criterion. The chart shows which one removes the last of them.
        </p>
      {/if}
    {/if}
  </section>
  {#if opened}
    {const note = $derived(opened)}
    <aside class="pane" aria-label="Its place in the note">
      <Reader documentId={note.documentId} layerId={layer.id} target={note}>
        {#snippet actions()}
          <button
            class="quiet"
            onclick={() => app.place.showEntity(corpus.name, layer.id, note.documentId, note)}
          >
            Open in Records
          </button>
          <button
            class="icon"
            aria-label="Close the record"
            title="Close the record, and show the criteria"
            onclick={close}
          >
            <X size={16} />
          </button>
        {/snippet}
      </Reader>
    </aside>
  {/if}
</div>

<style>
  .criteria {
    flex: 0 0 clamp(340px, 38%, 460px);
    min-width: 0;
    padding: 12px 16px 16px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  .criteria > :is(h2, p) {
    margin-bottom: 8px;
  }
  .summary {
    flex: none;
    max-height: 50%;
    padding: 12px 16px 8px;
    overflow-y: auto;
    border-bottom: 1px solid var(--line);
    outline-offset: -2px;
  }
  .stale :global(table) {
    opacity: 0.6;
  }
  aside.pane {
    flex: 0 0 46%;
    border-left: 1px solid var(--line);
  }
</style>
