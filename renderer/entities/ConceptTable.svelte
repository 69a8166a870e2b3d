<!-- The entities that pass the filters, grouped by their concepts. -->
<script lang="ts">
  import type { ConceptRow } from '../../electron/contract/concepts/choices.ts';
  import { conceptKey } from '../../electron/contract/concepts/links.ts';
  import type { EntityFilter } from '../../electron/contract/entities.ts';
  import { count, plural } from '../common/words.ts';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';

  interface Props {
    layerId: number;
    filter: EntityFilter;
    onshow: (concept: ConceptRow, view: 'entities' | 'patients') => void;
    hasPatients: boolean;
  }
  let { layerId, filter, onshow, hasPatients }: Props = $props();
  const counts = new Query('concepts.counts', () => ({ layerId, filter }), { delayMs: 120 });
  const rows = $derived(counts.latest?.rows ?? []);
  let chosen = $state<string>();
  const selected = $derived(rows.find((row) => conceptKey(row) === chosen) ?? rows.at(0));
</script>

<Notice text={counts.error} />
{#if counts.latest && selected}
  {const { total } = $derived(counts.latest)}
  <div class="row notice-bar">
    <span class="grow clip muted" role="status">
      {plural(total, 'concept')}{total > rows.length
        ? `, of which these are the ${count(rows.length)} most frequent`
        : ''}
    </span>
    <span class="clip chosen">{selected.name}</span>
    <button class="fixed" onclick={() => onshow(selected, 'entities')}>Show its entities</button>
    {#if hasPatients}<button class="fixed" onclick={() => onshow(selected, 'patients')}>
        Show its patients
      </button>{/if}
  </div>
  <div class="cells headings pane-head fixed muted small" aria-hidden="true">
    <span>Concept</span><span>Written as, for example</span>
    <span class="number">Mentions</span><span class="number">Records</span>
  </div>
  <ListBox
    label="Concepts"
    {rows}
    isSelected={(row) => row === selected}
    onselect={(row) => (chosen = conceptKey(row))}
    onopen={(row) => onshow(row, 'entities')}
  >
    {#snippet children(row)}
      <div class="cells">
        <span class="clip" title="{row.name} ({row.vocabulary} {row.code})">{row.name}</span>
        <span class="clip muted">{row.wordings.join(' · ')}</span>
        <span class="number">{count(row.mentions)}<span class="unseen">mentions in</span></span>
        <span class="number">{count(row.notes)}<span class="unseen">records</span></span>
      </div>
    {/snippet}
  </ListBox>
{:else if counts.value}
  <p class="sheet muted">
    None of these entities has a concept. Choose theirs under <strong>To link</strong>.
  </p>
{:else if !counts.error}
  <p class="sheet muted">Counting…</p>
{/if}

<style>
  .cells {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 76px 76px;
    align-items: center;
    gap: 12px;
    height: 31px;
    padding: 0 16px;
  }
  .headings {
    overflow: hidden;
    font-weight: 600;
  }
  .headings,
  .headings + :global(* [role='listbox']) {
    scrollbar-gutter: stable;
  }
  .chosen {
    max-width: 30%;
    font-weight: 600;
  }
</style>
