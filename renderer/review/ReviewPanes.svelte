<!-- The patients and the evidence of the chosen one, beside the decision and the open note. -->
<script lang="ts">
  import ClipboardCheck from '@lucide/svelte/icons/clipboard-check';
  import { Tabs } from 'bits-ui';
  import type { Mention } from '../../electron/contract/cohorts/cohorts.ts';
  import { patientKey } from '../../electron/contract/cohorts/review.ts';
  import { scrollsByKeys } from '../common/focus.ts';
  import Empty from '../components/Empty.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';
  import Notice from '../components/Notice.svelte';
  import TabRow from '../components/TabRow.svelte';
  import Reader from '../reader/Reader.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import ChartEvidence from './ChartEvidence.svelte';
  import DecisionBar from './DecisionBar.svelte';
  import { pressKey } from './keys.ts';
  import PatientList from './PatientList.svelte';
  import { listNames, type ReviewSession } from './session.svelte.ts';
  import { evidenceIn, firstMention, groupsOf, mentionsIn } from './evidence-order.ts';

  const EMPTY = {
    queue: [
      'Nobody to review',
      'The criteria find no patient. Look under “Possible misses”, or change the criteria.',
    ],
    missed: [
      'No possible misses',
      'Among the patients with no decision, no note has the words of a criterion that matters without an entity on them.',
    ],
    decided: ['No decisions yet', 'Include or exclude the patients under “To review”.'],
  };

  let { session }: { session: ReviewSession } = $props();
  const view = getApp().place.remember('reviewed notes', { marksAll: false });
  let notePane = $state<HTMLElement>();
  const row = $derived(session.current);
  const key = $derived(row && patientKey(row));
  // Only the answer for this very patient is shown.
  const query = new Query('review.chart', () =>
    key === undefined
      ? null
      : { name: session.name, of: typeof key === 'string' ? { patient: key } : { documentId: key } },
  );
  const chart = $derived(query.value);
  const notes = $derived(chart?.allNotes.map(({ documentId }) => documentId));
  const groups = $derived(chart ? groupsOf(chart) : []);
  const allMentions = $derived(mentionsIn(groups));

  /** By its place, so that it stays open when a correction has the chart read again. */
  let opened = $derived<{ documentId: number; start?: number; at?: number } | undefined>(
    (void key, undefined),
  );
  const current = $derived.by(() => {
    if (!opened || !notes?.includes(opened.documentId))
      return firstMention(groups, row?.words?.[0].criterion);
    const isThere = (own?: Mention): boolean =>
      own?.documentId === opened?.documentId && own?.start === opened?.start;
    return [allMentions[opened.at ?? -1], ...allMentions].find(isThere);
  });
  const documentId = $derived(
    current?.documentId ?? notes?.find((own) => own === opened?.documentId) ?? notes?.[0],
  );

  function open(mention?: Mention): void {
    if (mention)
      opened = { documentId: mention.documentId, start: mention.start, at: allMentions.indexOf(mention) };
  }

  function stepEvidence(by: 1 | -1): void {
    open(
      current
        ? allMentions.at((allMentions.indexOf(current) + by) % allMentions.length)
        : allMentions.at(by > 0 ? 0 : -1),
    );
  }

  function stepNote(by: 1 | -1): void {
    if (notes && notes.length > 1)
      opened = { documentId: notes.at((notes.indexOf(documentId!) + by) % notes.length)! };
  }

  const keys = $derived({
    a: () => (view.marksAll = !view.marksAll),
    j: () => stepEvidence(1),
    k: () => stepEvidence(-1),
    n: () => stepNote(1),
    'Shift+n': () => stepNote(-1),
    r: () => notePane?.querySelector<HTMLElement>('[role=document]')?.focus(),
    ...Object.fromEntries(groups.map((group, at) => [at + 1, () => open(mentionsIn([group])[0])])),
  });
</script>

<svelte:window onkeydown={(event) => pressKey(event, keys)} />

<div class="panes">
  <div class="pane left">
    <Tabs.Root
      class="pane lists"
      bind:value={() => session.list, (list) => (session.list = list as keyof typeof listNames)}
    >
      <TabRow tabs={Object.entries(listNames)} />
      <Tabs.Content value={session.list} class="pane" tabindex={-1}>
        {#key session.list}<PatientList {session} />{/key}
      </Tabs.Content>
    </Tabs.Root>
    {#key key}
      <section class="sheet" aria-label="Evidence" {@attach scrollsByKeys}>
        {#if chart && documentId !== undefined}
          <ChartEvidence
            {chart}
            {groups}
            {current}
            {documentId}
            onmention={open}
            onnote={(id) => (opened = { documentId: id })}
          />
        {/if}
      </section>
    {/key}
  </div>
  <div class="pane" bind:this={notePane}>
    {#if row}
      {#key key}<DecisionBar {session} {row} {notes} />{/key}
      <Notice text={query.error} />
      {#if chart && documentId !== undefined}
        <Reader
          {documentId}
          layerId={chart.layerId}
          target={current}
          only={view.marksAll ? undefined : evidenceIn(allMentions, documentId)}
        >
          {#snippet actions()}<span class="fixed">
              <Checkbox label="All entities" bind:checked={view.marksAll} />
            </span>{/snippet}
        </Reader>
      {/if}
    {:else if session.list === 'missed' && !session.misses.value}
      {#if session.misses.error}
        <div class="sheet"><Notice text={session.misses.error} /></div>
      {:else}
        <p class="sheet muted">Looking for the criteria’s words in the notes…</p>
      {/if}
    {:else}
      <Empty icon={ClipboardCheck} title={EMPTY[session.list][0]} text={EMPTY[session.list][1]} />
    {/if}
  </div>
</div>

<style>
  .left {
    flex: 0 0 clamp(300px, 32%, 420px);
    border-right: 1px solid var(--line);
  }
  .left > :global(.lists) {
    flex: 0 0 clamp(124px, 30%, 300px);
    border-bottom: 1px solid var(--field-line);
  }
  section {
    padding: 12px 16px;
  }
</style>
