<script lang="ts">
  import type { EntityFilter } from '../../electron/contract/entities.ts';
  import { statusNames } from '../../electron/contract/records.ts';
  import { plural } from '../common/words.ts';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Timeline, { type Evidence } from './Timeline.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  interface Props {
    layerId: number;
    filter: EntityFilter;
    narrowed: boolean;
    /** Whether only what is present and active counts. Undefined where the filter itself asks for something else. */
    affirmed: boolean | undefined;
    onopen: (evidence: Evidence | undefined) => void;
  }
  let { layerId, filter, narrowed, affirmed = $bindable(), onopen }: Props = $props();
  const input = $derived({ layerId, filter: { ...filter, affirmed } });
  const patients = new PagedQuery('entities.patients', () => input);
  const all = new Query('entities.patients', () => (affirmed ? { layerId, filter, limit: 1 } : null));
  const leftOut = $derived(
    all.value && !all.value.atLeast && patients.total !== undefined ? all.value.total - patients.total : 0,
  );
  const { place } = getApp();
  const chosen = $derived(place.remember<{ patient?: string }>(`patient of ${layerId}`, {}));
  const shown = $derived(
    patients.rows.find(({ patient }) => patient === chosen.patient) ?? patients.rows.at(0),
  );

  function choose(patient: string): void {
    chosen.patient = patient;
    onopen(undefined);
  }
</script>

{#if affirmed !== undefined}
  <div class="row wrap notice-bar">
    <Checkbox label="Only what is present and active" bind:checked={affirmed} />
    {#if leftOut > 0}
      <span class="muted">
        This leaves out {plural(leftOut, 'patient')} whose mentions are absent, uncertain, stopped or the like.
      </span>
    {/if}
  </div>
{/if}
<Notice text={patients.error ?? all.error} />
{#if patients.total === 0}
  <p class="sheet muted">No patient has an entity that passes these filters.</p>
{:else if shown}
  <div class="panes">
    <div class="pane list">
      <h3 class="pane-head" aria-live="polite">
        {patients.atLeast ? 'At least ' : ''}{plural(patients.total ?? 0, 'patient')}
      </h3>
      {#key input}
        <ListBox
          label="Patients"
          rows={patients.rows}
          isSelected={({ patient }) => patient === shown.patient}
          onselect={({ patient }) => choose(patient)}
          onnearend={() => patients.loadMore()}
        >
          {#snippet children(row)}
            <div class="patient">
              <div class="clip" title={row.patient}><strong>{row.patient}</strong></div>
              <div class="clip muted small">
                {plural(row.entities, 'entity', 'entities')} in {plural(row.notes, 'note')}
              </div>
              {#if row.lastMention}
                <div class="small last break">
                  Last mention: {row.lastMention.text}, {statusNames[row.lastMention.status].toLowerCase()}
                </div>
              {/if}
            </div>
          {/snippet}
        </ListBox>
      {/key}
    </div>
    {#key shown.patient}<Timeline {layerId} {filter} {narrowed} patient={shown.patient} {onopen} />{/key}
  </div>
{/if}

<style>
  .pane.list {
    flex: 0 0 190px;
    border-right: 1px solid var(--line);
  }
  h3 {
    padding: 10px 16px;
  }
  .last {
    font-weight: 600;
  }
  .patient {
    padding: 6px 16px;
  }
</style>
