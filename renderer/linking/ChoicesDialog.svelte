<!-- The workspace's choices for wordings, each of which can be taken back. -->
<script lang="ts">
  import type { WordingChoice } from '../../electron/contract/concepts/choices.ts';
  import { dateAndTime } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import SearchBox from '../components/fields/SearchBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { conceptNames, keyOfWording, kindNames, wordingText } from './concept-words.ts';

  const MOST_LISTED = 200;

  const app = getApp();
  const action = new Action();
  const choices = new Query('wordings.choices', () => ({}));
  let words = $state('');
  const nameOf = ({ concept }: WordingChoice): string => conceptNames(concept ? [concept] : []);
  const found = $derived(
    choices.value?.filter((own) =>
      `${own.wording} ${nameOf(own)}`.toLowerCase().includes(words.trim().toLowerCase()),
    ) ?? [],
  );

  function undo({ wording, kind }: WordingChoice, button: HTMLElement): Promise<void> {
    button.closest('form')?.querySelector('input')?.focus();
    return action.run(() => app.change('wordings.undo', { wording, kind }));
  }
</script>

<Modal
  title="Choices made"
  description="Each holds in every corpus and layer of this workspace. Undo gives the wording back to the linker."
  wide
>
  <div class="row"><SearchBox label="Search the choices" bind:value={words} /></div>
  {#if found.length > 0}
    <table class="break">
      <thead>
        <tr><th>Wording</th><th>Concept</th><th>Chosen</th><th><span class="unseen">Undo</span></th></tr>
      </thead>
      <tbody>
        {#each found.slice(0, MOST_LISTED) as choice (keyOfWording(choice))}
          <tr>
            <td>
              {choice.wording}
              <div class="muted small">{kindNames[choice.kind]}</div>
            </td>
            <td>
              {nameOf(choice)}
              <div class="muted small">{choice.concept?.vocabulary}</div>
            </td>
            <td class="muted small">
              {dateAndTime(choice.at)}
              <div>{choice.who}</div>
            </td>
            <td class="number">
              <button
                type="button"
                class="quiet"
                aria-label="Undo the choice for {wordingText(choice)}"
                onclick={({ currentTarget }) => undo(choice, currentTarget)}
              >
                Undo
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if found.length > MOST_LISTED}<p class="muted">
        These are the newest {MOST_LISTED}. Search for any other.
      </p>{/if}
  {:else if choices.value}
    <p class="muted">
      {choices.value.length > 0 ? 'No choice has these words.' : 'No concept has been chosen for a wording.'}
    </p>
  {/if}
  {#snippet footer()}
    <Notice text={action.error ?? choices.error} />
    <button class="primary">Done</button>
  {/snippet}
</Modal>
