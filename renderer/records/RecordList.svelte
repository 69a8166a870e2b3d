<script lang="ts">
  import { untrack } from 'svelte';
  import type { Corpus, Split } from '../../electron/contract/records.ts';
  import { splitChoices } from '../common/choices.ts';
  import { dayAndTime } from '../common/dates.ts';
  import { plural } from '../common/words.ts';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import SearchBox from '../components/fields/SearchBox.svelte';
  import { keepChoices } from '../state/keep-choices.svelte.ts';
  import { PagedQuery } from '../state/paged-query.svelte.ts';

  interface Props {
    corpus: Corpus;
    documentId: number | undefined;
    onselect: (id: number) => void;
  }
  let { corpus, documentId, onselect }: Props = $props();
  let search = $state('');
  let split = $state<Split | ''>('');
  keepChoices(
    () => `records of ${corpus.name}`,
    () => ({ search, split, documentId }),
    (kept) => {
      // The search might rule out a record that another screen has opened.
      if (kept.documentId === documentId) ({ search, split } = kept);
    },
  );
  const usedSplits = $derived(splitChoices(corpus).slice(1));
  const records = new PagedQuery('documents.list', () => ({
    corpus: corpus.name,
    split: split || undefined,
    search: search.trim() || undefined,
  }));
  const narrowed = $derived(Boolean(search.trim() || split));

  export async function selectNextToAnnotate(): Promise<void> {
    const next = (): number | undefined =>
      records.rows.find(({ id, annotated }) => id > (documentId ?? 0) && !annotated)?.id;
    if (next() === undefined) await records.loadMore();
    const id = next();
    if (id !== undefined) onselect(id);
  }

  // The reader is never left empty, nor on a record that a search has ruled out.
  $effect(() => {
    const { rows } = records;
    untrack(() => {
      const ruledOut = narrowed && !rows.some(({ id }) => id === documentId);
      if (rows.length > 0 && (documentId === undefined || ruledOut)) onselect(rows[0].id);
    });
  });
</script>

<div class="pane side">
  <div class="pane-head stack tight">
    <div class="row">
      <SearchBox label="Search records" placeholder="Words, id, patient, date or type" bind:value={search} />
      {#if usedSplits.length > 1}
        <select aria-label="Split" bind:value={split}>
          <option value="">All splits</option>
          {#each usedSplits as [name] (name)}<option>{name}</option>{/each}
        </select>
      {/if}
    </div>
    {#if narrowed && records.total !== undefined && !records.loading}
      <p class="muted small" role="status">
        {records.total === 0
          ? 'No record matches. Try fewer words.'
          : (records.atLeast ? 'At least ' : '') + plural(records.total, 'match', 'matches')}
      </p>
    {/if}
    <Notice text={records.error} />
  </div>
  {#key search + split}
    <ListBox
      label="Records"
      rows={records.rows}
      isSelected={({ id }) => id === documentId}
      onselect={({ id }) => onselect(id)}
      onnearend={() => records.loadMore()}
    >
      {#snippet children(row)}
        <div class="record">
          <div class="row">
            <strong class="grow clip" title={row.recordId}>{row.recordId}</strong>
            {#if row.split}<span class="badge">{row.split}</span>{/if}
            {#if row.unfinished}<span class="badge">unfinished</span>{/if}
            {#if row.annotated && corpus.annotated < corpus.documents}<span class="badge">
                annotated
              </span>{/if}
          </div>
          {#if row.patient || row.date || row.type}
            {const about = $derived(
              [row.patient && `Patient ${row.patient}`, dayAndTime(row), row.type]
                .filter(Boolean)
                .join(' · '),
            )}
            <p class="about small">{about}</p>
          {/if}
          <p class={['snippet muted small', { whole: search.trim() }]}>
            {#each row.snippet as { text, match }, index (index)}{#if match}<mark>
                  {text}
                </mark>{:else}{text}{/if}{/each}
          </p>
        </div>
      {/snippet}
    </ListBox>
  {/key}
</div>

<style>
  .record {
    padding: 8px 14px;
  }
  .about,
  .snippet {
    max-height: 2lh;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  .whole {
    max-height: 5lh;
  }
  mark {
    font-weight: 600;
  }
</style>
