<!-- The list of errors, and the chosen one in its note, side by side. -->
<script lang="ts">
  import {
    errorKinds,
    errorTitles,
    type ComparisonRequest,
    type ErrorFilter,
    type Mistake,
  } from '../../electron/contract/learning/comparison.ts';
  import { count } from '../common/words.ts';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { keepChoices } from '../state/keep-choices.svelte.ts';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import NoteSide from './NoteSide.svelte';
  import type { NamedSource } from './sources.ts';

  /** Of the words before an error, so that it is in view in a narrow list. */
  const LEAD = 18;

  interface Props {
    request: ComparisonRequest;
    labels: string[];
    sources: NamedSource[];
    reference: NamedSource;
    candidate: NamedSource;
  }
  let { request, labels, sources, reference, candidate }: Props = $props();
  let filter = $state<ErrorFilter>({});
  keepChoices(
    () => `errors in ${reference.key}`,
    () => ({ ...filter }),
    ({ kind, label }) => (filter = { kind, label: labels.find((own) => own === label) }),
  );
  const list = new PagedQuery('comparison.errors', () => ({ ...request, ...filter }));
  let left = $derived(reference);
  let right = $derived(candidate);
  let picked = $state.raw<Mistake>();
  const mistake = $derived(picked && list.rows.includes(picked) ? picked : list.rows.at(0));
  const note = new Query('documents.get', () => (mistake ? { id: mistake.documentId } : null));

  function change({ kind, reference: wanted, candidate: found }: Mistake): string {
    if (kind === 'wrong boundary') return `found “${found?.text}”`;
    return [wanted?.label, found?.label].filter(Boolean).join(' → ');
  }
</script>

<div class="panes">
  <div class="pane side">
    <div class="stack tight pane-head">
      <div class="columns">
        <select aria-label="Kind of error" bind:value={filter.kind}>
          <option value={undefined}>All kinds</option>
          {#each errorKinds as kind (kind)}<option value={kind}>{errorTitles[kind]}</option>{/each}
        </select>
        <select aria-label="Label" bind:value={filter.label}>
          <option value={undefined}>All labels</option>
          {#each labels as label (label)}<option>{label}</option>{/each}
        </select>
      </div>
      <span class="muted small" role="status">
        {list.total === undefined ? '' : `${count(list.total)} to look at`}
      </span>
      <Notice text={list.error} />
    </div>
    <ListBox
      label="Errors"
      rows={list.rows}
      isSelected={(row) => row === mistake}
      onselect={(row) => (picked = row)}
      onnearend={() => list.loadMore()}
    >
      {#snippet children(row)}
        <div class="item">
          <div class="clip">
            <span class="muted">…{[...row.before].slice(-LEAD).join('')}</span><strong>
              {row.text}
            </strong><span class="muted">{row.after}</span>
          </div>
          <div class="row small">
            <span class="badge">{row.kind}</span><span class="grow clip muted">{change(row)}</span><span
              class="clip muted id"
            >
              {row.recordId}
            </span>
          </div>
        </div>
      {/snippet}
    </ListBox>
  </div>
  {#if mistake && note.latest?.id === mistake.documentId}
    <NoteSide
      label="Left side"
      note={note.latest}
      {sources}
      bind:chosen={left}
      place={(mistake.reference ?? mistake.candidate)!}
    />
    <NoteSide
      label="Right side"
      note={note.latest}
      {sources}
      bind:chosen={right}
      showsScan
      place={(mistake.candidate ?? mistake.reference)!}
    />
  {/if}
</div>

<style>
  .side {
    border-right: 0;
  }
  .item {
    padding: 6px 12px;
  }
  .id {
    max-width: 30%;
  }
</style>
