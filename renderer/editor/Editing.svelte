<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { onDestroy, untrack } from 'svelte';
  import type { DocumentView, Range, Span } from '../../electron/contract/records.ts';
  import Notice from '../components/Notice.svelte';
  import ConceptDialog from '../linking/ConceptDialog.svelte';
  import { keyOf, rangesOf, type Highlight } from '../reader/layout.ts';
  import NoteTitle from '../reader/NoteTitle.svelte';
  import NoteView from '../reader/NoteView.svelte';
  import BesideScan from '../scans/BesideScan.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import type { Options } from './Annotator.svelte';
  import { Editor } from './editor.svelte.ts';
  import FinishDialog from './FinishDialog.svelte';
  import FinishEmptyDialog from './FinishEmptyDialog.svelte';
  import { CONTROL, pressKey } from './keys.ts';
  import KeysDialog from './KeysDialog.svelte';
  import LabelBar from './LabelBar.svelte';
  import { press } from './mouse.ts';
  import { Note } from './note.svelte.ts';
  import SelectionBar from './SelectionBar.svelte';
  import SuggestionBar from './SuggestionBar.svelte';
  import { snap } from './units.ts';

  let {
    view,
    bounds,
    suggestionLayerId,
    onlayer,
    onfinished,
    actions,
  }: Options & { view: DocumentView; bounds: number[] } = $props();
  const app = getApp();
  const { dialogs, place } = app;
  let noteView = $state<NoteView>();
  let pressed: Highlight[] = [];
  let isOpen = true;
  onDestroy(() => (isOpen = false));

  // Suggestions take up room in the lines, so new ones would move the words that someone is reading or pointing at.
  let isAtWork = false;
  let found = $state.raw<Span[]>([]);
  const run = new Query('documents.spans', () =>
    suggestionLayerId === null ? null : { documentId: view.id, layerId: suggestionLayerId },
  );
  const newest = $derived(suggestionLayerId === null ? [] : run.value);
  const hasNewer = $derived(newest?.length && `${newest.map(keyOf)}` !== `${found.map(keyOf)}`);
  $effect.pre(() => {
    if (newest && !isAtWork) found = newest;
  });

  const note = new Note(
    app,
    untrack(() => view),
    () => (isOpen ? onfinished?.() : undefined),
  );
  const editor = new Editor(note, {
    bounds: untrack(() => bounds),
    snaps: () => place.snapToWords,
    found: () => found,
    reveal: (offset) => noteView?.reveal(offset),
  });

  function finishOrReopen(): void {
    const { suggestions } = editor;
    if (note.isMovingOn) return;
    if (note.annotations.finished) return note.setFinished(false);
    // Finishing opens the next note, so one press too many would finish that one unread.
    if (editor.highlights.length === 0)
      return dialogs.show(FinishEmptyDialog, { onfinish: () => note.setFinished(true) });
    if (suggestions.length === 0) return note.setFinished(true);
    dialogs.show(FinishDialog, {
      open: suggestions.length,
      onfinish(decision) {
        editor[decision](suggestions);
        note.setFinished(true);
      },
    });
  }

  // The engine knows an entity only once it has been saved.
  const mention = $derived(
    editor.current && !editor.current.suggested && note.saving === 'Saved'
      ? { documentId: view.id, pieces: rangesOf(editor.current), label: editor.current.label }
      : null,
  );
  const concept = new Query('concepts.ofMention', () => mention);

  function changeConcept(): void {
    if (mention && concept.value) dialogs.show(ConceptDialog, { mention, present: concept.value });
  }

  const showKeys = (): void => dialogs.show(KeysDialog, {});

  function onkeydown(event: KeyboardEvent): void {
    if (!noteView) return;
    isAtWork = true;
    const toggleSnap = (): boolean => (place.snapToWords = !place.snapToWords);
    pressKey(
      { editor, frame: noteView.element(), finishOrReopen, changeConcept, toggleSnap, showKeys },
      event,
    );
  }

  function onmousedown(event: MouseEvent): void {
    isAtWork = true;
    if (noteView) press(editor, noteView.element(), event, pressed);
    pressed = [];
  }

  function select(word: Range): void {
    isAtWork = true;
    editor.cursor.select(snap(editor.units, ...word) ?? null);
    noteView?.reveal(word[0]);
    noteView?.element().focus({ preventScroll: true });
  }

  /** After a button, the keys are the note's again. A dialog that the button opens hands them back there too. */
  function backToNote({ target }: MouseEvent): void {
    if (!(target as Element).closest('button, label')) return;
    isAtWork = true;
    noteView?.element().focus({ preventScroll: true });
  }

  function copy(event: ClipboardEvent): void {
    const { range } = editor.cursor;
    if (!range || document.activeElement !== noteView?.element()) return;
    event.clipboardData?.setData('text/plain', view.text.slice(...range));
    event.preventDefault();
  }

  // It takes the keys, unless someone is typing or going through a list.
  $effect(() => {
    const isBusy = document.activeElement?.closest('input, select, [role=listbox], [role=dialog]');
    if (!isBusy) noteView?.element().focus({ preventScroll: true });
  });
</script>

<svelte:document oncopy={copy} />

{#snippet step(name: string, Icon: typeof Undo, keys: string, can: boolean, onclick: () => void)}
  <button
    class="icon"
    aria-label={name}
    data-repeats
    title="{name} ({CONTROL}+{keys})"
    disabled={!can}
    {onclick}
  >
    <Icon size={16} />
  </button>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<article class="pane" aria-label="Annotation editor" {onkeydown} onclickcapture={backToNote}>
  <header class="pane-head fixed stack tight">
    <div class="row title">
      <NoteTitle note={view} />
      {#if note.loaded}
        <span
          class={['small saving', note.saving === 'Not saved' ? 'failed' : 'muted']}
          aria-label="Saving"
          role="note"
        >
          {note.saving}
        </span>
        <div class="row tools">
          {@render step('Undo', Undo, 'Z', note.canUndo, () => editor.undo())}
          {@render step('Redo', Redo, 'Shift+Z', note.canRedo, () => editor.redo())}
          <button class="quiet" title="Keys for annotating (?)" onclick={showKeys}>
            <Keyboard size={16} />Keys
          </button>
        </div>
        {#if note.annotations.finished}<span class="row finished"><Check size={15} />Finished</span>{/if}
        <button
          class={{ primary: !note.annotations.finished && note.labels.length > 0 }}
          title="{CONTROL}+Enter"
          aria-disabled={note.isMovingOn}
          onclick={finishOrReopen}
        >
          {note.annotations.finished ? 'Reopen' : 'Mark finished'}
        </button>
      {/if}
      {@render actions?.()}
    </div>
    {#if note.loaded}
      <LabelBar {editor} />
      <SuggestionBar
        {editor}
        layerId={suggestionLayerId}
        onlayer={onlayer && ((id) => ((isAtWork = false), onlayer(id)))}
        onnewer={hasNewer ? () => (found = newest ?? found) : undefined}
      />
    {/if}
    <Notice text={note.error ?? run.error ?? concept.error} />
  </header>
  {#if note.loaded}
    <BesideScan
      note={view}
      chosen={editor.current ? rangesOf(editor.current) : editor.cursor.pieces}
      onfind={select}
    >
      {#snippet children(marks)}
        <NoteView
          {...marks}
          bind:this={noteView}
          text={view.text}
          spans={editor.highlights}
          current={editor.current}
          selected={editor.cursor.pieces}
          onpress={(spans) => (pressed = spans)}
          onscroll={() => (isAtWork = true)}
          {onmousedown}
        />
      {/snippet}
    </BesideScan>
    <SelectionBar {editor} concept={concept.value} onconcept={changeConcept} />
  {/if}
</article>

<style>
  header {
    padding: 10px 16px 6px 24px;
  }
  .title {
    height: 30px;
  }
  .saving,
  .tools,
  .finished {
    flex: none;
    gap: 2px;
  }
  .failed {
    color: var(--danger);
    font-weight: 600;
  }
  .finished {
    color: var(--accent);
    font-weight: 600;
  }
</style>
