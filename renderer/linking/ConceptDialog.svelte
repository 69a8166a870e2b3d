<script lang="ts">
  import type {
    Candidate,
    ChoiceScope,
    Mention,
    MentionConcept,
  } from '../../electron/contract/concepts/choices.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { causeOfConcept, conceptNames, wordingText } from './concept-words.ts';
  import ConceptPicker from './ConceptPicker.svelte';

  let { mention, present }: { mention: Mention; present: MentionConcept } = $props();
  const app = getApp();
  const action = new Action();
  let scope = $derived<ChoiceScope>(present.source === 'wording' ? 'wording' : 'mention');

  function save(change: () => Promise<void>): Promise<void> {
    const own = app.dialogs.open;
    return action.run(async () => {
      await change();
      if (app.dialogs.open === own) app.dialogs.close();
    });
  }

  const choose = (concept: Candidate | null): Promise<void> =>
    save(() => app.change('concepts.correct', { ...mention, scope, concept }));
</script>

<Modal
  title="Concept of “{present.wording}”"
  description="Now: {conceptNames(present.concepts)}. {causeOfConcept(present)}."
  onsubmit={() => {}}
>
  <fieldset>
    <legend>Change it for</legend>
    <div class="stack tight">
      <label class="check">
        <input type="radio" name="scope" value="mention" bind:group={scope} />Only this mention
      </label>
      <label class="check break">
        <input type="radio" name="scope" value="wording" bind:group={scope} />
        Every mention of {wordingText(present)}, in all records, now and later
      </label>
    </div>
  </fieldset>
  <div class="picker" {@attach (box) => box.querySelector('input')?.setAttribute('data-focus-first', '')}>
    <ConceptPicker layerId={present.layerId} wording={present} onchoose={choose} />
  </div>
  {#snippet footer()}
    <Notice text={action.error} />
    {#if present.source === 'mention' || present.source === 'wording'}
      {const undone = $derived(present.source)}
      <button
        type="button"
        onclick={() => save(() => app.change('concepts.undo', { ...mention, scope: undone }))}
      >
        Undo the choice for {undone === 'mention' ? 'this mention' : 'all like it'}
      </button>
    {/if}
    <button type="button" onclick={() => app.dialogs.close()}>Cancel</button>
  {/snippet}
</Modal>

<style>
  .picker {
    min-height: 340px;
  }
</style>
