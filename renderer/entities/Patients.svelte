<script lang="ts">
  import type { EntityFilter } from '../../electron/contract/entities.ts';
  import { plural } from '../common/words.ts';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import Timeline, { type Evidence } from './Timeline.svelte';

  interface Props {
    layerId: number;
    filter: EntityFilter;
    narrowed: boolean;
    onopen: (evidence: Evidence | undefined) => void;
  }
  let { layerId, filter, narrowed, onopen }: Props = $props();
  const input = $derived({ layerId, filter });
  const patients = new PagedQuery('entities.patients', () => input);
  let chosen = $state<string>();
  const shown = $derived(patients.rows.find(({ patient }) => patient === chosen) ?? patients.rows.at(0));

  function choose(patient: string): void {
    chosen = patient;
    onopen(undefined);
  }
</script>

<Notice text={patients.error} />
{#if patients.total === 0}
  <p class="sheet muted">No patient has an entity that passes these filters.</p>
{:else if shown}
  <div class="panes">
    <div class="pane list">
      <h3 aria-live="polite">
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
    border-bottom: 1px solid var(--line);
  }
  .patient {
    padding: 6px 16px;
  }
</style>
