<!-- One patient's mentions, criterion by criterion. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Minus from '@lucide/svelte/icons/minus';
  import type { CohortPatient, Mention } from '../../electron/contract/cohorts/cohorts.ts';
  import type { CohortDefinition } from '../../electron/contract/cohorts/definition.ts';
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';
  import MentionList from './MentionList.svelte';

  interface Props {
    cohort: CohortDefinition;
    patient: CohortPatient;
    onopen: (mention: Mention) => void;
  }
  let { cohort, patient, onopen }: Props = $props();
  // Only the answer for this very patient is shown.
  const query = new Query('cohorts.evidence', () => ({ cohort, of: patient }));
  const evidence = $derived(query.value);
  const title = $derived(`${'patient' in patient ? 'Patient' : 'Note'} ${patient.id}`);
</script>

<section class="stack" aria-label={title}>
  <div class="row">
    <h2 class="clip" {title}>{title}</h2>
    {#if evidence && 'patient' in patient}<span class="muted fixed">
        {plural(evidence.notes, 'note')}
      </span>{/if}
  </div>
  <Notice text={query.error} />
  {#if evidence?.unreadNotes}
    <Notice
      kind="warning"
      text="Not extracted, or in another language: {plural(evidence.unreadNotes, 'note')} of this patient."
    />
  {/if}
  {#each evidence?.criteria ?? [] as { name, excludes, isMet, counted, otherEvent, notCounted } (name)}
    <div class="stack tight">
      <h3 class="row">
        {#if isMet === excludes}<Minus size={15} />{:else}<Check size={15} />{/if}
        <span class="grow break">{excludes && !isMet ? 'Without ' : ''}{name}</span>
        <span class="muted small fixed outcome">
          {isMet ? plural(counted.total, 'mention') : counted.total > 0 ? 'Too few mentions' : 'None found'}
        </span>
      </h3>
      <MentionList mentions={counted} {onopen} />
      {#if otherEvent?.total}
        <p class="muted small">The other event</p>
        <MentionList mentions={otherEvent} {onopen} />
      {/if}
      {#if notCounted.total > 0}
        <details>
          <summary class="small">
            {plural(notCounted.total, 'other mention does', 'other mentions do')} not count
          </summary>
          <div class="stack tight"><MentionList mentions={notCounted} {onopen} /></div>
        </details>
      {/if}
    </div>
  {/each}
</section>

<style>
  .outcome,
  summary {
    font-weight: 400;
  }
  details[open] > summary {
    margin-bottom: 6px;
  }
</style>
