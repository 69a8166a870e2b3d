<!-- Says so, on every screen, for as long as an edit could not be saved. -->
<script lang="ts">
  import { plural } from '../common/words.ts';
  import ConfirmDialog from '../components/dialogs/ConfirmDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  const { outbox, dialogs } = app;
  const failed = $derived(outbox.failure === null ? undefined : outbox.sendable[0]);
  const stranded = $derived(outbox.waiting.filter((change) => !outbox.sendable.includes(change)));
  const unsaved = $derived(failed ? outbox.sendable : stranded);
  const reason = $derived(
    failed
      ? `${outbox.failure} Chartmark keeps trying.`
      : `Open the workspace in ${stranded[0]?.workspace} to save.`,
  );

  function confirmDiscard(): void {
    const changes = failed ? [failed] : stranded;
    dialogs.show(ConfirmDialog, {
      title:
        changes.length === 1
          ? 'Discard the change that could not be saved?'
          : `Discard ${changes.length} changes?`,
      text: 'This cannot be undone. All that was saved stays as it is.',
      verb: 'Discard',
      onconfirm: async () => outbox.discard(changes),
    });
  }
</script>

<svelte:window
  onbeforeunload={(event) =>
    (outbox.waiting.length > 0 || app.place.hasUnsavedRules) && event.preventDefault()}
/>

{#if unsaved.length > 0}
  <div class="unsaved row" data-part>
    <div class="grow">
      <Notice text="Not saved: {plural(unsaved.length, 'change')} to annotations. {reason}" />
    </div>
    {#if failed}<button onclick={() => outbox.flush()}>Try again</button>{/if}
    <button onclick={confirmDiscard}>Discard…</button>
  </div>
{/if}

<style>
  .unsaved {
    position: fixed;
    top: 4px;
    left: 50%;
    z-index: 6;
    width: min(820px, 94vw);
    padding: 4px 8px 4px 4px;
    border: 1px solid var(--danger);
    border-radius: 8px;
    background: var(--danger-ground);
    box-shadow: var(--shadow);
    translate: -50%;
  }
</style>
