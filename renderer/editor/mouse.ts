// Selecting and adjusting with the mouse. The browser's own selection is not used: it cannot outlast a redrawn or scrolled-away block.
import type { Range } from '../../electron/contract/records.ts';
import { keyOf, type Highlight } from '../reader/layout.ts';
import { boxAt, offsetAt } from '../reader/positions.ts';
import type { Editor } from './editor.svelte.ts';
import { snap } from './units.ts';

const LEAST_DRAG_PX = 3;
const EDGE_PX = 4;

/** Reports the offset under the pointer until the button is let go, and scrolls while it is above or below the note. */
function follow(
  frame: HTMLElement,
  press: MouseEvent,
  onmove: (offset: number) => void,
  onend: (dragged: boolean) => void,
): void {
  const listening = new AbortController();
  let { clientX: x, clientY: y } = press;
  let dragged = false;

  function report(): void {
    const view = frame.getBoundingClientRect();
    const within = (value: number, low: number, high: number): number =>
      Math.max(low + EDGE_PX, Math.min(high - EDGE_PX, value));
    const offset = offsetAt(
      frame,
      within(x, view.left, view.left + frame.clientWidth),
      within(y, view.top, view.bottom),
    );
    if (dragged && offset !== undefined) onmove(offset);
  }
  function scroll(): void {
    if (listening.signal.aborted) return;
    const view = frame.getBoundingClientRect();
    frame.scrollBy(0, (Math.max(0, y - view.bottom) + Math.min(0, y - view.top)) / 3);
    requestAnimationFrame(scroll);
  }
  function move(event: MouseEvent): void {
    x = event.clientX;
    y = event.clientY;
    dragged ||= Math.hypot(x - press.clientX, y - press.clientY) >= LEAST_DRAG_PX;
    report();
  }
  function release(): void {
    listening.abort();
    onend(dragged);
  }
  addEventListener('mousemove', move, listening);
  addEventListener('mouseup', release, listening);
  frame.addEventListener('scroll', report, listening);
  requestAnimationFrame(scroll);
}

/** The nearest gap may be on either side of the character that was clicked. */
function unitUnder(
  { units }: Editor,
  frame: HTMLElement,
  offset: number,
  { clientX, clientY }: MouseEvent,
): Range | null {
  const box = boxAt(frame, offset);
  const isAfterGap = box && clientX >= box.left && clientY > box.top - box.height;
  const before = units.before(offset);
  const after = units.after(offset);
  const touching = (isAfterGap ? [after, before] : [before, after]).find(
    (unit) => unit && unit[0] <= offset && offset <= unit[1],
  );
  return touching ?? null;
}

function adjust(
  editor: Editor,
  frame: HTMLElement,
  event: MouseEvent,
  [start, end]: Range,
  offset: number,
  handle?: string,
): void {
  const { current, cursor, units } = editor;
  const movesStart = handle ? handle === 'start' : offset - start < end - offset;
  function moveTo(to: number): void {
    const [from, until] = movesStart
      ? [units.after(to)?.[0] ?? start, end]
      : [start, units.before(to)?.[1] ?? end];
    if (from < until) cursor.select([from, until], movesStart ? 'start' : 'end');
  }
  cursor.select([start, end]);
  const clicked = handle ? null : unitUnder(editor, frame, offset, event);
  if (clicked) moveTo(clicked[movesStart ? 0 : 1]);
  follow(frame, event, moveTo, () => current && cursor.words && editor.setEnds(current, cursor.words));
}

/** `under` holds the entities at the pointer, outermost first. */
export function press(editor: Editor, frame: HTMLElement, event: MouseEvent, under: Highlight[]): void {
  const onScrollbar = event.clientX >= frame.getBoundingClientRect().left + frame.clientWidth;
  if (event.button !== 0 || onScrollbar) return;
  event.preventDefault();
  frame.focus({ preventScroll: true });
  const { cursor, current } = editor;
  const offset = offsetAt(frame, event.clientX, event.clientY);
  if (offset === undefined) return cursor.choose(null);

  const { handle } = (event.target as HTMLElement).dataset;
  const adjustable = current ? cursor.range : cursor.words;
  if (adjustable && (handle || event.shiftKey))
    return adjust(editor, frame, event, adjustable, offset, handle);
  if (event.ctrlKey || event.metaKey) cursor.keep();

  const clicked = unitUnder(editor, frame, offset, event);
  const byWords = event.detail > 1 && clicked;
  function drag(to: number): void {
    const [from, until] = byWords ? [Math.min(clicked[0], to), Math.max(clicked[1], to)] : [offset ?? to, to];
    cursor.select(snap(editor.units, from, until) ?? null, to < from ? 'start' : 'end');
  }
  follow(frame, event, drag, (dragged) => {
    if (dragged) return;
    if (under.length === 0 || byWords || cursor.kept.length > 0) return cursor.select(clicked);
    // The innermost first, and each further click the next one out.
    const position = under.findIndex((span) => current && keyOf(span) === keyOf(current));
    cursor.choose(under.at(Math.max(0, position) - 1) ?? null);
  });
}
