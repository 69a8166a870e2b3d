<!-- Chart review of a saved cohort. It takes the place of the cohort's builder. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Download from '@lucide/svelte/icons/download';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { findNamed } from '../../electron/contract/names.ts';
  import ExportDialog from '../cohorts/ExportDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { pressKey } from './keys.ts';
  import KeysDialog from './KeysDialog.svelte';
  import Progress from './Progress.svelte';
  import ReviewPanes from './ReviewPanes.svelte';
  import SampleDialog from './SampleDialog.svelte';
  import { reviewedIn, ReviewSession } from './session.svelte.ts';

  let { name }: { name: string } = $props();
  const app = getApp();
  // svelte-ignore state_referenced_locally
  const session = new ReviewSession(app, name);
  const cohorts = new Query('cohorts.list', () => ({}));
  const cohort = $derived(findNamed(cohorts.latest ?? [], name)?.definition);
  const summary = $derived(session.review.latest?.summary);
  const isDone = $derived(
    session.list !== 'decided' &&
      session.rows.length > 0 &&
      session.rows.every(({ decision }) => decision?.verdict),
  );

  const showKeys = (): void => app.dialogs.show(KeysDialog, {});
  const keys = {
    s: () => session.step(1),
    p: () => session.step(-1),
    z: () => void session.undo(),
    l: () => session.nextList(),
    '?': showKeys,
  };
</script>

<svelte:window onkeydown={(event) => pressKey(event, keys)} />

<div class="pane review" data-review tabindex="-1" {@attach (own) => own.focus()}>
  <div class="toolbar">
    <button
      class="icon"
      aria-label="Back to the criteria"
      title="Back to the criteria"
      onclick={() => (reviewedIn(app.place).name = undefined)}
    >
      <ArrowLeft size={16} />
    </button>
    <h1 class="clip">Review of {name}</h1>
    <span class="grow clip muted said" role="status">
      {session.said}
      {#if isDone}<strong>Everyone in this list has a decision.</strong>{/if}
    </span>
    <button class="quiet" title="Undo (Z)" aria-keyshortcuts="Z" onclick={keys.z}>
      <Undo size={15} />Undo
    </button>
    <button class="icon" aria-label="Keys" title="Keys (?)" onclick={showKeys}><Keyboard size={16} /></button>
    <button
      disabled={!summary}
      onclick={() => app.dialogs.show(SampleDialog, { session, summary: summary! })}
    >
      Sample…
    </button>
    <button
      class="primary"
      disabled={!cohort || !summary}
      onclick={() => app.dialogs.show(ExportDialog, { cohort: cohort!, isReviewed: true })}
    >
      <Download size={15} />Export…
    </button>
  </div>
  {#if session.error ?? session.review.error}
    <div class="notice-bar"><Notice text={session.error ?? session.review.error} /></div>
  {/if}
  {#if summary}
    <Progress {summary} />
    <ReviewPanes {session} />
  {:else if !session.review.error}
    <p class="sheet muted">Finding the patients…</p>
  {/if}
</div>

<style>
  .review {
    outline: none;
  }
  .said {
    text-align: right;
  }
  strong {
    color: var(--text);
  }
</style>
