<!-- An entity's heading, and its assertion, status and time, each of which can be corrected. -->
<script lang="ts">
  import {
    facts,
    type Fact,
    type FactValue,
    type NoteCorrections,
  } from '../../electron/contract/corrections.ts';
  import type { Assertion, Span, Status } from '../../electron/contract/records.ts';
  import { messageOf } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import EntityConcept from '../linking/EntityConcept.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { disputeOf, placeOf } from './fact-words.ts';
  import FactChoice from './FactChoice.svelte';
  import { keyOf, rangesOf } from './layout.ts';

  interface Props {
    documentId: number;
    layerId: number;
    text: string;
    span: Span;
    corrections: NoteCorrections;
  }
  let { documentId, layerId, text, span, corrections }: Props = $props();
  const app = getApp();
  let error = $state<string | null>(null);
  let queue = Promise.resolve(true);
  const carried = $derived(corrections.carried.filter((own) => keyOf(own.span) === keyOf(span)));
  const shown = $derived(
    facts.filter((fact) => fact !== 'status' || corrections.labelsWithStatus.includes(span.label)),
  );

  /** Saves are queued, since each arrow key in a menu is a change and the last one must win. */
  function correct(fact: Fact, value: FactValue | null): Promise<boolean> {
    const words = { documentId, layerId, pieces: rangesOf(span) };
    const save = {
      assertion: () => app.call('entities.assert', { ...words, assertion: value as Assertion | null }),
      status: () => app.call('corrections.status', { ...words, status: value as Status | null }),
      historical: () => app.call('corrections.historical', { ...words, historical: value as boolean | null }),
    }[fact];
    queue = queue.then(async () => {
      try {
        await save();
        error = null;
        await app.refresh();
      } catch (failure) {
        error = messageOf(failure);
      }
      return error === null;
    });
    return queue;
  }
</script>

<div class="facts stack tight fixed">
  <EntityConcept {documentId} {layerId} {span} />
  <p class="clip muted" title={placeOf(span)}>{placeOf(span)}</p>
  <div class="choices">
    {#each shown as fact (fact)}
      <FactChoice
        {text}
        {span}
        {fact}
        isRead={corrections.isRead}
        carried={carried.find((own) => own.fact === fact)}
        oncorrect={(value) => correct(fact, value)}
      />
    {/each}
  </div>
  {#each carried.filter(({ isDisputed }) => isDisputed) as dispute (dispute.fact)}
    <Notice kind="warning" text={disputeOf(text, dispute)} />
  {/each}
  <Notice text={error} />
</div>

<style>
  .facts {
    padding: 0 10px 8px 24px;
  }
  .choices {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 240px));
    gap: 10px;
  }
</style>
