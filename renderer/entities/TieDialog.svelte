<!-- What is tied to one drug, and what stands near enough to be. Each change is saved at once. -->
<script lang="ts">
  import type { Tie } from '../../electron/contract/medications.ts';
  import type { Range, Span } from '../../electron/contract/records.ts';
  import { fieldKinds } from '../../electron/contract/rules.ts';
  import { messageOf } from '../common/words.ts';
  import Modal from '../components/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  let { layerId, documentId, drug }: { layerId: number; documentId: number; drug: Span & { text: string } } =
    $props();
  const app = getApp();
  const place: Range = $derived([drug.start, drug.end]);
  const ties = new Query('medications.ties', () => ({ layerId, documentId, drug: place }));
  const groups = $derived(
    fieldKinds
      .map((kind) => ({ kind, own: ties.value?.filter((tie) => tie.kind === kind) ?? [] }))
      .filter(({ own }) => own.length > 0),
  );
  let error = $state<string | null>(null);
  let queue = Promise.resolve();

  /** In turn, so that the last choice is the one that is kept. */
  function correct(
    { drug: words, field, kind, isTied: wasTied }: Tie,
    isTied: boolean | null,
    box: HTMLInputElement,
  ): void {
    const input = { documentId, drug: words, field, kind, isTied };
    box.focus();
    queue = queue.then(async () => {
      try {
        await app.call('medications.tie', input);
        error = null;
        await app.refresh();
      } catch (failure) {
        error = messageOf(failure);
        box.checked = wasTied;
      }
    });
  }

  const boxBeside = (button: HTMLElement): HTMLInputElement => button.parentElement!.querySelector('input')!;
</script>

<Modal
  title="Correct the entry for {drug.text}"
  description="Tick what belongs to this drug. A change is saved at once, and holds for these words in every run."
  wide
  onclose={() => app.dialogs.close()}
>
  {#if ties.value?.length === 0}
    <p class="muted">No dosage, route, frequency, duration or problem was found near this drug.</p>
  {/if}
  {#each groups as { kind, own } (kind)}
    <fieldset>
      <legend>{kind}</legend>
      {#each own as tie (tie.field.join())}
        <div class="row tie">
          <label class="row grow">
            <input
              type="checkbox"
              checked={tie.isTied}
              onchange={({ currentTarget }) => correct(tie, currentTarget.checked, currentTarget)}
            />
            <span>
              <span class="muted">{tie.before}</span><strong>{tie.text}</strong><span class="muted">
                {tie.after}
              </span>
            </span>
          </label>
          {#if tie.isPrevious}<span class="muted small">Before the change</span>{/if}
          {#if tie.isCorrected}
            <button
              type="button"
              class="quiet"
              aria-label="Undo correction of {tie.text}"
              onclick={({ currentTarget }) => correct(tie, null, boxBeside(currentTarget))}
            >
              Undo correction
            </button>
          {/if}
        </div>
      {/each}
    </fieldset>
  {/each}
  {#snippet footer()}
    <Notice text={error ?? ties.error} />
    <button class="primary">Done</button>
  {/snippet}
</Modal>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0;
    font-weight: 600;
    text-transform: capitalize;
  }
  .tie {
    min-height: 30px;
  }
</style>
