<!-- What each criterion found in a patient's notes, and then the notes themselves. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Minus from '@lucide/svelte/icons/minus';
  import type { Mention } from '../../electron/contract/cohorts/cohorts.ts';
  import type { Chart } from '../../electron/contract/cohorts/review.ts';
  import MentionList from '../cohorts/MentionList.svelte';
  import { keepInView } from '../common/focus.ts';
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import type { EvidenceGroup } from './evidence-order.ts';

  interface Props {
    chart: Chart;
    groups: EvidenceGroup[];
    current: Mention | undefined;
    documentId: number;
    onmention: (mention: Mention) => void;
    onnote: (documentId: number) => void;
  }
  let { chart, groups, current, documentId, onmention, onnote }: Props = $props();
  // Exclusions come last, where they may be out of sight.
  const unexplained = $derived(
    chart.criteria.filter(
      ({ name, excludes, isMet }) =>
        excludes && !isMet && chart.missedWords.some(({ criterion }) => criterion === name),
    ),
  );
</script>

<div class="stack">
  <h2 class="unseen">Evidence</h2>
  {#if chart.unreadNotes > 0}
    <Notice
      kind="warning"
      text="Not extracted, or in another language: {plural(chart.unreadNotes, 'note')} of this patient."
    />
  {/if}
  {#each unexplained as { name } (name)}
    <Notice
      kind="warning"
      text="The notes have words for “{name}”, an exclusion, with no entity on them. They are listed below."
    />
  {/each}
  {#each groups as { criterion: { name, excludes, isMet, counted }, parts }, at (name)}
    <div class="stack tight">
      <h3 class="row">
        {#if isMet === excludes}<Minus size={15} />{:else}<Check size={15} />{/if}
        <span class="grow break">{at + 1}. {excludes ? 'Without ' : ''}{name}</span>
        <span class="muted small fixed plain">
          {isMet
            ? `${excludes ? 'But has ' : ''}${plural(counted.total, 'mention')}`
            : counted.total > 0
              ? 'Too few mentions'
              : 'None found'}
        </span>
      </h3>
      {#each parts as { title, mentions } (title ?? '')}
        {#if title}<p class="muted small">{title}</p>{/if}
        <MentionList {mentions} {current} onopen={onmention} />
      {/each}
    </div>
  {/each}
  <div class="notes" role="group" aria-label="Notes">
    <h3>{plural(chart.allNotes.length, 'note')}</h3>
    {#each chart.allNotes as note (note.documentId)}
      <button
        class="quiet"
        aria-current={note.documentId === documentId}
        onclick={() => onnote(note.documentId)}
        {@attach !current && note.documentId === documentId && keepInView}
      >
        <span class="clip">
          {[note.date ?? 'No date', note.type, note.recordId].filter(Boolean).join(' · ')}
        </span>
      </button>
    {/each}
  </div>
</div>

<style>
  .plain {
    font-weight: 400;
  }
  .notes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }
  .notes button {
    justify-content: start;
    height: 26px;
    color: var(--text);
  }
  .notes [aria-current='true'] {
    background: var(--selected);
    box-shadow: inset 3px 0 var(--accent);
  }
</style>
