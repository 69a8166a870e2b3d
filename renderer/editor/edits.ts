// Spans as values, and edits to a note's annotations.
import type { AnnotationEdit, NoteAnnotations } from '../../electron/contract/annotation.ts';
import type { Range, Span } from '../../electron/contract/records.ts';
import { keyOf, rangesOf } from '../reader/layout.ts';

export type Edit = Partial<AnnotationEdit>;

/** Pieces that touch or overlap become one. */
export function spanOver(ranges: Range[], label: string): Span {
  const fragments: Range[] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = fragments.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else fragments.push([start, end]);
  }
  const start = fragments[0][0];
  const end = fragments[fragments.length - 1][1];
  return { start, end, label, ...(fragments.length > 1 && { fragments }) };
}

/** Its outer pieces grow or shrink to the new ends, and a piece beyond them goes. Null if nothing is left. */
export function withEnds(span: Span, start: number, end: number): Span | null {
  const pieces = rangesOf(span).filter(([from, to]) => to > start && from < end);
  if (start >= end || pieces.length === 0) return null;
  const moved = pieces.map(([from, to], index): Range => [
    index === 0 ? start : from,
    index === pieces.length - 1 ? end : to,
  ]);
  return spanOver(moved, span.label);
}

export function keysOf(spans: Span[]): Set<string> {
  return new Set(spans.map(keyOf));
}

function changed(spans: Span[], out: Span[] = [], added: Span[] = []): Span[] {
  if (out.length + added.length === 0) return spans;
  const touched = [...out, ...added];
  // Starts are compared first, since making a key for each of thousands of spans shows as lag.
  const starts = new Set(touched.map(({ start }) => start));
  const gone = keysOf(touched);
  return [...spans.filter((span) => !(starts.has(span.start) && gone.has(keyOf(span)))), ...added];
}

/** As the engine does it. */
export function applyEdit(note: NoteAnnotations, edit: Edit): NoteAnnotations {
  return {
    spans: changed(note.spans, edit.remove, edit.add),
    rejected: changed(note.rejected, edit.unreject, edit.reject),
    finished: edit.finished ?? note.finished,
  };
}

function missingFrom(others: Span[], spans: Span[]): Span[] {
  if (others === spans) return [];
  const known = keysOf(others);
  const missing = spans.filter((span) => !known.has(keyOf(span)) && known.add(keyOf(span)));
  return missing.map((span) => spanOver(rangesOf(span), span.label));
}

/** Only what the edit really changes, so that its inverse restores the note exactly. Null if that is nothing. */
export function effectOf(note: NoteAnnotations, edit: Edit): Edit | null {
  const starts = new Set(
    [edit.add, edit.remove, edit.reject, edit.unreject].flatMap(
      (spans) => spans?.map(({ start }) => start) ?? [],
    ),
  );
  const [spans, rejected] = [note.spans, note.rejected].map((all) =>
    all.filter(({ start }) => starts.has(start)),
  );
  const after = applyEdit({ ...note, spans, rejected }, edit);
  const effect = {
    add: missingFrom(spans, after.spans),
    remove: missingFrom(after.spans, spans),
    reject: missingFrom(rejected, after.rejected),
    unreject: missingFrom(after.rejected, rejected),
  };
  return Object.values(effect).some((spans) => spans.length > 0) ? effect : null;
}

export function inverseOf({ add, remove, reject, unreject }: Edit): Edit {
  return { add: remove, remove: add, reject: unreject, unreject: reject };
}
