// What a person can tie to a drug, or take from it.
import type { Tie } from '../../../contract/medications.ts';
import { tiesFor } from '../../clinical/medications/corrected-ties.ts';
import { fieldKindOf, namesOf } from '../../clinical/entry-fields.ts';
import { overlap, spanText, type Range, type Span } from '../../text/document.ts';
import { textOf } from '../documents.ts';
import { givenTies } from './given-ties.ts';
import { entriesOf, spansForEntries } from '../queries/medications.ts';
import { currentEdition } from '../rules.ts';
import type { Workspace } from '../workspace.ts';

/** In characters. */
const [NEARBY, AROUND] = [400, 40];

const onOneLine = (words: string): string => words.replace(/\s+/g, ' ').toWellFormed();

/** A number that is cut in two would read as another. */
const wordsBefore = (text: string, end: number): string =>
  end > AROUND ? `…${text.slice(end - AROUND, end).replace(/^\S*/, '')}` : text.slice(0, end);
const wordsAfter = (text: string, start: number): string =>
  start + AROUND < text.length
    ? `${text.slice(start, start + AROUND).replace(/\S*$/, '')}…`
    : text.slice(start);

export function listTies(
  workspace: Workspace,
  { layerId, documentId, drug: [start, end] }: { layerId: number; documentId: number; drug: Range },
): Tie[] {
  const text = textOf(workspace, documentId);
  const { kindOf } = currentEdition(workspace).rulebook;
  const entry = entriesOf(workspace, layerId, documentId, text).find((own) =>
    namesOf(own).some((name) => overlap(name, { start, end })),
  );
  if (!entry) return [];
  const { fields, previous = [] } = entry;
  const given = tiesFor(entry, givenTies(workspace, documentId));
  const spans = spansForEntries(workspace, layerId, documentId);

  const offered = [...fields, ...previous].map((span) => ({ span, kind: fieldKindOf(span, kindOf) }));
  const isNew = (span: Span): boolean => !offered.some((other) => overlap(other.span, span));
  for (const span of spans) {
    const kind = fieldKindOf(span, kindOf);
    const isNear = overlap(span, { start: start - NEARBY, end: end + NEARBY });
    if (kind && isNew(span) && (isNear || given.some(({ field }) => overlap(field, span))))
      offered.push({ span, kind });
  }
  // A removal can be taken back although this run has not found the field.
  for (const { field, kind } of given) {
    const span = { ...field, label: kind };
    if (isNew(span)) offered.push({ span, kind });
  }

  return offered
    .sort((a, b) => a.span.start - b.span.start)
    .flatMap(({ span, kind }) => {
      if (!kind) return [];
      const correction = given.findLast(({ field }) => overlap(field, span));
      const { drug } = correction ?? entry;
      return {
        drug: [drug.start, drug.end],
        field: [span.start, span.end],
        kind,
        text: onOneLine(spanText(text, span)),
        before: onOneLine(wordsBefore(text, span.start)),
        after: onOneLine(wordsAfter(text, span.end)),
        isTied: fields.includes(span),
        isPrevious: previous.includes(span),
        isCorrected: correction !== undefined,
      };
    });
}
