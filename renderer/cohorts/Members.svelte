<!-- A cohort's patients, beside the evidence of the chosen one. -->
<script lang="ts">
  import type { CohortPatient, Mention } from '../../electron/contract/cohorts/cohorts.ts';
  import type { CohortDefinition } from '../../electron/contract/cohorts/definition.ts';
  import { scrollsByKeys } from '../common/focus.ts';
  import ListBox from '../components/ListBox.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import Evidence from './Evidence.svelte';

  interface Props {
    cohort: CohortDefinition;
    rows: CohortPatient[];
    onnearend: () => void;
    /** Is called with no mention when another patient is shown, to close the note. */
    onopen: (mention?: Mention) => void;
  }
  let { cohort, rows, onnearend, onopen }: Props = $props();
  const keyOf = (row: CohortPatient): string | number => ('patient' in row ? row.patient : row.documentId);
  const chosen = getApp().place.remember<{ key?: string | number }>('patient of the cohort', {});
  const shown = $derived(rows.find((row) => keyOf(row) === chosen.key) ?? rows[0]);
  const shownKey = $derived(keyOf(shown));

  // A note must never stay open beside another patient's evidence.
  $effect(() => {
    void shownKey;
    return () => onopen();
  });
</script>

<div class="panes">
  <div class="pane list">
    <ListBox
      label="Patients"
      {rows}
      isSelected={(row) => row === shown}
      onselect={(row) => (chosen.key = keyOf(row))}
      {onnearend}
    >
      {#snippet children({ id })}<div class="patient clip" title={id}>{id}</div>{/snippet}
    </ListBox>
  </div>
  {#key shownKey}<div class="sheet" {@attach scrollsByKeys}>
      <Evidence {cohort} patient={shown} {onopen} />
    </div>{/key}
</div>

<style>
  .pane.list {
    flex: 0 0 clamp(120px, 26%, 220px);
    border-right: 1px solid var(--line);
  }
  .patient {
    padding: 6px 16px;
  }
  .sheet {
    padding: 12px 16px;
  }
</style>
