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
  const [start, end] = [fragments[0][0], fragments[fragments.length - 1][1]];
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

export function overlap(a: Span, b: Span): boolean {
  return rangesOf(a).some(([start, end]) => rangesOf(b).some(([from, to]) => from < end && start < to));
}

function changed(spans: Span[], out: Span[] = [], added: Span[] = []): Span[] {
  if (out.length + added.length === 0) return spans;
  const gone = new Set([...out, ...added].map(keyOf));
  return [...spans.filter((span) => !gone.has(keyOf(span))), ...added];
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
  const known = new Set(others.map(keyOf));
  const missing = spans.filter((span) => !known.has(keyOf(span)) && known.add(keyOf(span)));
  return missing.map((span) => spanOver(rangesOf(span), span.label));
}

/** Only what the edit really changes, so that its inverse restores the note exactly. Null if that is nothing. */
export function effectOf(before: NoteAnnotations, edit: Edit): Edit | null {
  const after = applyEdit(before, edit);
  const effect = {
    add: missingFrom(before.spans, after.spans),
    remove: missingFrom(after.spans, before.spans),
    reject: missingFrom(before.rejected, after.rejected),
    unreject: missingFrom(after.rejected, before.rejected),
  };
  return Object.values(effect).some((spans) => spans.length > 0) ? effect : null;
}

export function inverseOf({ add, remove, reject, unreject }: Edit): Edit {
  return { add: remove, remove: add, reject: unreject, unreject: reject };
}
