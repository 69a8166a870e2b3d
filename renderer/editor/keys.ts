// The editor's keys, and how they are listed for the user. Letters and digits are left to the labels.
import type { Range } from '../../electron/contract/records.ts';
import { boxAt, offsetAt } from '../reader/positions.ts';
import type { Editor } from './editor.svelte.ts';

export interface Controls {
  editor: Editor;
  frame: HTMLElement;
  finishOrReopen(): void;
  changeConcept(): void;
  toggleSnap(): void;
  showKeys(): void;
}

const isMac = navigator.userAgent.includes('Mac');
export const CONTROL = isMac ? '⌘' : 'Ctrl';
const ALT = isMac ? '⌥' : 'Alt';

function firstInView(frame: HTMLElement): number {
  const { left, top } = frame.getBoundingClientRect();
  return offsetAt(frame, left + 4, top + 16) ?? 0;
}

function neighbour({ units }: Editor, [start, end]: Range, by: 1 | -1): Range | undefined {
  return by > 0 ? units.after(end) : units.before(start);
}

/** The unit on the next or previous line that is nearest to being straight below or above. */
function onAdjacentLine({ editor, frame }: Controls, from: Range, by: 1 | -1): Range | undefined {
  const origin = boxAt(frame, ((by > 0 && editor.units.before(from[1])) || from)[0]);
  let best: { unit: Range; box: DOMRect } | undefined;
  for (let unit = neighbour(editor, from, by); unit; unit = neighbour(editor, unit, by)) {
    const box = boxAt(frame, unit[0]);
    if (!origin || !box) return best?.unit ?? unit;
    const isOnLineOf = (other: DOMRect): boolean => Math.abs(box.top - other.top) < other.height / 2;
    if (isOnLineOf(origin)) continue;
    if (best && !isOnLineOf(best.box)) break;
    if (!best || Math.abs(box.left - origin.left) < Math.abs(best.box.left - origin.left))
      best = { unit, box };
  }
  return best?.unit;
}

function move(controls: Controls, by: 1 | -1, byLine = false): void {
  const { editor, frame } = controls;
  const { range } = editor.cursor;
  if (!range) return editor.selectAndReveal(editor.units.after(firstInView(frame)));
  editor.selectAndReveal(byLine ? onAdjacentLine(controls, range, by) : neighbour(editor, range, by));
}

/** As in a text editor, a selection of one word grows in whichever direction is asked. An entity moves its end. */
function stretch(controls: Controls, by: 1 | -1): void {
  const { editor } = controls;
  const { words, movingEnd } = editor.cursor;
  if (editor.current) return editor.moveEnd('end', by);
  if (!words) return move(controls, by);
  const isOneUnit = (editor.units.after(words[0])?.[1] ?? 0) >= words[1];
  editor.moveEnd(isOneUnit ? (by > 0 ? 'end' : 'start') : movingEnd, by);
}

interface Binding {
  /** As they are listed. */
  keys: string;
  does: string;
  run: Record<string, (controls: Controls) => void>;
}

export const bindings: Record<string, Binding[]> = {
  Select: [
    {
      keys: '← → ↑ ↓',
      does: 'Move from word to word',
      run: {
        ArrowLeft: (controls) => move(controls, -1),
        ArrowRight: (controls) => move(controls, 1),
        ArrowUp: (controls) => move(controls, -1, true),
        ArrowDown: (controls) => move(controls, 1, true),
      },
    },
    {
      keys: 'Home End',
      does: 'The first or last word',
      run: {
        Home: ({ editor }) => editor.selectAndReveal(editor.units.after(0)),
        End: ({ editor }) => editor.selectAndReveal(editor.units.before(editor.text.length)),
      },
    },
    {
      keys: 'Space Shift+Space',
      does: 'The next or previous entity or suggestion',
      run: {
        ' ': ({ editor, frame }) => editor.step(1, firstInView(frame)),
        'Shift+ ': ({ editor, frame }) => editor.step(-1, firstInView(frame)),
      },
    },
    {
      keys: 'Shift+← Shift+→',
      does: 'Select more or fewer words, or move an entity’s end',
      run: {
        'Shift+ArrowLeft': (controls) => stretch(controls, -1),
        'Shift+ArrowRight': (controls) => stretch(controls, 1),
      },
    },
    {
      keys: `${ALT}+← ${ALT}+→`,
      does: 'Move the start',
      run: {
        'Alt+ArrowLeft': ({ editor }) => editor.moveEnd('start', -1),
        'Alt+ArrowRight': ({ editor }) => editor.moveEnd('start', 1),
      },
    },
    {
      keys: '+ -',
      does: 'Add a separate piece, or drop the last one',
      run: { '+': ({ editor }) => editor.cursor.keep(), '-': ({ editor }) => editor.dropLastPiece() },
    },
    { keys: '.', does: 'Snap to words, on or off', run: { '.': ({ toggleSnap }) => toggleSnap() } },
    { keys: 'Esc', does: 'Select nothing', run: { Escape: ({ editor }) => editor.cursor.choose(null) } },
  ],
  Decide: [
    { keys: 'Enter', does: 'Accept the suggestion', run: { Enter: ({ editor }) => editor.confirm() } },
    {
      keys: 'Delete',
      does: 'Reject the suggestion, or remove the entity',
      run: { Delete: ({ editor }) => editor.remove() },
    },
    {
      keys: 'Shift+Enter Shift+Delete',
      does: 'Accept or reject all suggestions',
      run: {
        'Shift+Enter': ({ editor }) => editor.accept(editor.suggestions),
        'Shift+Delete': ({ editor }) => editor.reject(editor.suggestions),
      },
    },
    {
      keys: '=',
      does: 'Mark the same words wherever else they occur',
      run: { '=': ({ editor }) => editor.accept(editor.occurrences) },
    },
    { keys: '/', does: 'Change the entity’s concept', run: { '/': ({ changeConcept }) => changeConcept() } },
    {
      keys: `${CONTROL}+Z ${CONTROL}+Shift+Z`,
      does: 'Undo or redo',
      run: {
        'Control+z': ({ editor }) => editor.undo(),
        'Control+Shift+z': ({ editor }) => editor.redo(),
        'Control+y': ({ editor }) => editor.redo(),
      },
    },
    {
      keys: `${CONTROL}+Enter`,
      does: 'Mark the note finished, or reopen it',
      run: { 'Control+Enter': ({ finishOrReopen }) => finishOrReopen() },
    },
    { keys: '?', does: 'Show these keys', run: { '?': ({ showKeys }) => showKeys() } },
  ],
};

const actions: Binding['run'] = Object.assign(
  {},
  ...Object.values(bindings).flatMap((group) => group.map(({ run }) => run)),
);

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const control = ctrlKey || metaKey;
  // Which signs and digits need Shift depends on the keyboard.
  const shift = shiftKey && (control || key === ' ' || key.length > 1);
  const plain = key === 'Backspace' ? 'Delete' : key.length === 1 ? key.toLowerCase() : key;
  return `${control ? 'Control+' : ''}${altKey ? 'Alt+' : ''}${shift ? 'Shift+' : ''}${plain}`;
}

export function pressKey(controls: Controls, event: KeyboardEvent): void {
  const { editor, frame } = controls;
  const name = nameOf(event);
  const target = event.target as HTMLElement;
  // On the editor's buttons and menus, the keys that work them keep their meaning.
  const isForControl = name.length > 1 || name === ' ' || target.tagName === 'SELECT';
  if (target !== frame && isForControl && !name.startsWith('Control+')) return;
  // The page scrolls, and the next arrow key starts from what is then in view.
  if (name === 'PageUp' || name === 'PageDown') editor.cursor.select(null);

  const label = editor.note.labels.find(({ key }) => key === name);
  if (!label && !Object.hasOwn(actions, name)) return;
  event.preventDefault();
  if (event.repeat && /Enter|Delete/.test(name)) return;
  frame.focus({ preventScroll: true });
  if (label) editor.mark(label.name);
  else actions[name](controls);
}
