<!-- The wordings that are unlinked or doubtful, most frequent first. A choice for one holds for all of its mentions. -->
<script lang="ts">
  import type { Candidate, Wording } from '../../electron/contract/concepts/choices.ts';
  import type { EntityFilter, EntityRow } from '../../electron/contract/entities.ts';
  import { count, plural } from '../common/words.ts';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { CONTROL } from '../editor/keys.ts';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import ChoicesDialog from './ChoicesDialog.svelte';
  import { conceptNames, keyOfWording, kindNames, wordingText } from './concept-words.ts';
  import ConceptPicker from './ConceptPicker.svelte';
  import WordingDetails from './WordingDetails.svelte';

  interface Props {
    layerId: number;
    filter: EntityFilter;
    narrowed: boolean;
    onopen: (example: EntityRow | undefined) => void;
  }
  let { layerId, filter, narrowed, onopen }: Props = $props();
  const app = getApp();
  const action = new Action();
  const queue = new Query('wordings.queue', () => ({ layerId, filter }), { delayMs: 120 });
  /** The wordings that were decided since the engine's last answer, which still lists them. */
  let decided = $derived<string[]>((void queue.latest, []));
  const rows = $derived(queue.latest?.rows.filter((row) => !decided.includes(keyOfWording(row))) ?? []);
  const kept = $derived(app.place.remember<{ key?: string }>(`wording of ${layerId}`, {}));
  const shown = $derived(rows.find((row) => keyOfWording(row) === kept.key) ?? rows.at(0));
  /** The choices made since this list was opened. */
  let made = $state.raw<(Wording & { name: string })[]>([]);
  const last = $derived(made.at(-1));
  let picker = $state<ConceptPicker>();
  let frame: HTMLElement;

  function select(row: Wording | undefined): void {
    kept.key = row && keyOfWording(row);
    onopen(undefined);
  }

  const focusList = (): void =>
    frame
      .querySelector<HTMLElement>(rows.length > 0 ? '[role=listbox]' : '.bar > button:last-child')
      ?.focus();

  function choose(concept: Candidate | null): Promise<void> {
    return action.run(async () => {
      const { wording, kind } = shown!;
      const at = rows.indexOf(shown!);
      const next = rows.at(at + 1) ?? rows.at(at - 1);
      await app.change('wordings.choose', { wording, kind, concept });
      made = [...made, { wording, kind, name: conceptNames(concept ? [concept] : []) }];
      decided = [...decided, keyOfWording({ wording, kind })];
      select(next);
      focusList();
    });
  }

  function undo(): Promise<void> {
    return action.run(async () => {
      const { wording, kind } = last!;
      made = made.slice(0, -1);
      focusList();
      await app.change('wordings.undo', { wording, kind });
      select({ wording, kind });
    });
  }

  /** The dialog can take back any choice, so this list forgets the ones that it could undo. */
  function showChoices(): void {
    made = [];
    app.dialogs.show(ChoicesDialog, {});
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, repeat, target } = event;
    if (target instanceof HTMLInputElement) return key === 'Escape' ? focusList() : undefined;
    // A key that is held down would decide one wording after another, unread.
    if (repeat || altKey) return;
    if (ctrlKey || metaKey) {
      if (key.toLowerCase() !== 'z' || !last) return;
      event.preventDefault();
      void undo();
    } else if (picker?.pressKey(key)) event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section class="pane" aria-label="Wordings to link" bind:this={frame} {onkeydown}>
  <div class="row notice-bar bar">
    <span class="clip" role="status">
      {#if last}
        Every {wordingText(last)} now has: <strong>{last.name}</strong>
      {:else}
        <span class="muted">A choice holds for every mention of the wording, now and in later records.</span>
      {/if}
    </span>
    {#if last}<button class="quiet fixed" title="{CONTROL}+Z" onclick={undo}>Undo</button>{/if}
    <span class="grow"></span>
    <button class="fixed" onclick={showChoices}>Choices made…</button>
  </div>
  <Notice text={queue.error ?? action.error} />
  {#if shown && queue.latest}
    {const { total, isSample } = $derived(queue.latest)}
    <div class="panes">
      <div class="pane list">
        <h3 class="pane-head">
          {plural(total, 'wording')}
          <span class="muted small">{isSample ? 'in a sample of the entities' : 'unlinked or doubtful'}</span>
        </h3>
        <ListBox label="Wordings" {rows} isSelected={(row) => row === shown} onselect={select}>
          {#snippet children(row)}
            <div class="row wording">
              <span class="grow clip" title={row.wording}>{row.wording}</span>
              <span class="muted small fixed">{kindNames[row.kind]}</span>
              <span class="number fixed">{count(row.mentions)}</span>
            </div>
          {/snippet}
        </ListBox>
      </div>
      <div class="details stack tight">
        <h3 class="break">{wordingText(shown)}</h3>
        <WordingDetails {layerId} wording={shown} {onopen} />
        <ConceptPicker bind:this={picker} {layerId} wording={shown} showsKeys onchoose={choose} />
      </div>
    </div>
  {:else if queue.value?.total === 0}
    <p class="sheet muted">
      No entity {narrowed ? 'that passes these filters' : 'of this layer'} is unlinked or doubtful.
    </p>
  {/if}
</section>

<style>
  .pane.list {
    flex: 0 0 36%;
    max-width: 400px;
    border-right: 1px solid var(--line);
  }
  h3.pane-head {
    padding: 10px 16px;
  }
  h3 .small {
    font-weight: 400;
  }
  .wording {
    height: 30px;
    padding: 0 16px;
  }
  .number {
    min-width: 32px;
  }
  .details {
    flex: 1;
    padding: 10px 16px;
    overflow-y: auto;
  }
</style>
