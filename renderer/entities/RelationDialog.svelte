<!-- What is tied to one drug, and what stands near enough to be. Each change is saved at once. -->
<script lang="ts">
  import type { Relation } from '../../electron/contract/medications.ts';
  import type { Range, Span } from '../../electron/contract/records.ts';
  import { fieldKinds } from '../../electron/contract/rules.ts';
  import { messageOf } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import DoubtBadge from '../components/DoubtBadge.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  let { layerId, documentId, drug }: { layerId: number; documentId: number; drug: Span & { text: string } } =
    $props();
  const app = getApp();
  const place: Range = $derived([drug.start, drug.end]);
  const relations = new Query('medications.relations', () => ({ layerId, documentId, drug: place }));
  const groups = $derived(
    fieldKinds
      .map((kind) => ({ kind, own: relations.value?.filter((relation) => relation.kind === kind) ?? [] }))
      .filter(({ own }) => own.length > 0),
  );
  let error = $state<string | null>(null);
  let queue = Promise.resolve();

  /** In turn, so that the last choice is the one that is kept. */
  function correct(
    { drug: words, field, kind, isRelated: wasRelated }: Relation,
    isRelated: boolean | null,
    box: HTMLInputElement,
  ): void {
    const input = { documentId, drug: words, field, kind, isRelated };
    box.focus();
    queue = queue.then(async () => {
      try {
        await app.call('medications.relate', input);
        error = null;
        await app.refresh();
      } catch (failure) {
        error = messageOf(failure);
        box.checked = wasRelated;
      }
    });
  }

  const boxBeside = (button: HTMLElement): HTMLInputElement => button.parentElement!.querySelector('input')!;
</script>

<Modal
  title="Correct the entry for {drug.text}"
  description="Tick what belongs to this drug. A change is saved at once, and holds for these words in every run."
  wide
>
  {#if relations.value?.length === 0}
    <p class="muted">No dosage, route, frequency, duration or problem was found near this drug.</p>
  {/if}
  {#each groups as { kind, own } (kind)}
    <fieldset>
      <legend>{kind}</legend>
      {#each own as relation (relation.field.join())}
        <div class="row relation">
          <label class="row grow">
            <input
              type="checkbox"
              checked={relation.isRelated}
              onchange={({ currentTarget }) => correct(relation, currentTarget.checked, currentTarget)}
            />
            <span>
              <span class="muted">{relation.before}</span><strong>{relation.text}</strong><span class="muted">
                {relation.after}
              </span>
            </span>
          </label>
          {#if relation.doubtful}<DoubtBadge />{/if}
          {#if relation.isPrevious}<span class="muted small">Before the change</span>{/if}
          {#if relation.isCorrected}
            <button
              type="button"
              class="quiet"
              aria-label="Undo correction of {relation.text}"
              onclick={({ currentTarget }) => correct(relation, null, boxBeside(currentTarget))}
            >
              Undo correction
            </button>
          {/if}
        </div>
      {/each}
    </fieldset>
  {/each}
  {#snippet footer()}
    <Notice text={error ?? relations.error} />
    <button class="primary">Done</button>
  {/snippet}
</Modal>

<style>
  legend {
    text-transform: capitalize;
  }
  .relation {
    min-height: 30px;
  }
</style>
