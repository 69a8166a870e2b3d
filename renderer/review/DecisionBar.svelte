<script lang="ts">
  import { LONGEST_COMMENT, type Verdict } from '../../electron/contract/cohorts/review.ts';
  import { revertOnEscape } from '../common/escape.ts';
  import { dateAndTime, plural } from '../common/words.ts';
  import { pressKey } from './keys.ts';
  import type { ListedRow, ReviewSession } from './session.svelte.ts';

  interface Props {
    session: ReviewSession;
    row: ListedRow;
    /** Undefined until this patient's chart is on screen, and until then nothing can be decided. */
    notes: number[] | undefined;
  }
  let { session, row, notes }: Props = $props();
  let field = $state<HTMLInputElement>();
  const decision = $derived(row.decision);
  const saved = $derived(decision?.comment ?? '');
  /** What was last saved from here, before the engine's answer shows it. */
  let kept = $derived(saved);
  let comment = $derived(saved);

  const choices: [Verdict, string, string][] = $derived([
    ['included', row.isFound ? 'Include' : 'Add', 'I'],
    ['excluded', 'Exclude', 'E'],
    ['unsure', 'Unsure', 'U'],
  ]);
  const history = $derived(
    decision?.verdict &&
      [
        `Decided by ${decision.who}, ${dateAndTime(decision.at)}.`,
        decision.isEarlier && 'The criteria have changed since.',
        decision.newNotes > 0 && `New or changed since: ${plural(decision.newNotes, 'note')}.`,
        decision.isRegrouped && 'The notes have since been joined with another patient’s, or told apart.',
      ]
        .filter(Boolean)
        .join(' '),
  );

  function decide(verdict: Verdict | null): void {
    if (notes && (verdict || decision?.verdict)) void session.decide(row, notes, verdict);
  }

  function saveComment(): void {
    if (notes && comment.trim() !== kept) void session.comment(row, notes, (kept = comment.trim()));
  }

  function leaveField(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    revertOnEscape(event, true, () => (comment = kept));
    event.preventDefault();
    field!.closest<HTMLElement>('[data-review]')!.focus();
  }
</script>

<svelte:window
  onkeydown={(event) =>
    pressKey(event, {
      i: () => decide('included'),
      e: () => decide('excluded'),
      u: () => decide('unsure'),
      Delete: () => decide(null),
      c: () => field?.focus(),
    })}
/>

<section class="pane-head fixed stack tight" aria-label="Decision">
  <div class="row wrap">
    <h2 class="clip grow" title={row.id}>{'patient' in row ? 'Patient' : 'Note'} {row.id}</h2>
    {#each choices as [verdict, text, key] (verdict)}
      <button
        class={{ primary: decision?.verdict === verdict }}
        aria-pressed={decision?.verdict === verdict}
        aria-keyshortcuts={key}
        disabled={!notes}
        onclick={() => decide(decision?.verdict === verdict ? null : verdict)}
      >
        {text}<kbd aria-hidden="true">{key}</kbd>
      </button>
    {/each}
  </div>
  <div class="row">
    {#if !row.isFound}<span class="badge fixed">Not found by the criteria</span>{/if}
    <input
      class="grow"
      aria-label="Comment"
      aria-keyshortcuts="C"
      placeholder="Comment (C)"
      maxlength={LONGEST_COMMENT}
      spellcheck="false"
      autocomplete="off"
      bind:this={field}
      bind:value={comment}
      onblur={saveComment}
      onkeydown={leaveField}
    />
    <button class="quiet" aria-keyshortcuts="S" onclick={() => session.step(1)}>
      Skip<kbd aria-hidden="true">S</kbd>
    </button>
  </div>
  {#if history}<p class="small muted">{history}</p>{/if}
</section>

<style>
  section {
    padding: 8px 16px 8px 24px;
    background: var(--panel);
  }
  h2 {
    min-width: 120px;
  }
</style>
