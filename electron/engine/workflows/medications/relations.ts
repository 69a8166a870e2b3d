// Which fields belong to a drug, as a person corrects that here or has done in another workspace.
import type { Relation } from '../../../contract/medications.ts';
import type { FieldKind } from '../../../contract/rules.ts';
import { flagDoubtful } from '../../clinical/doubt.ts';
import { fieldKindOf, namesOf } from '../../clinical/entry-fields.ts';
import { relationsOf } from '../../clinical/medications/corrected-relations.ts';
import { correctedRelations, correctRelation } from '../../store/annotation/relations.ts';
import { textOf } from '../../store/documents.ts';
import { annotationsOf, ensureLayer } from '../../store/layers.ts';
import { doubtfulPlacesIn } from '../../store/scans/doubtful-words.ts';
import type { Workspace } from '../../store/workspace.ts';
import {
  overlap,
  rangeOf,
  spanText,
  type CorrectedEntry,
  type Place,
  type Range,
  type Span,
  type StoredNote,
} from '../../text/document.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { entriesOf, spansForEntries } from './entries.ts';

/** In characters. */
const NEARBY = 400;
const AROUND = 40;

const onOneLine = (words: string): string => words.replace(/\s+/g, ' ').toWellFormed();

/** A number that is cut in two would read as another. */
const wordsBefore = (text: string, end: number): string =>
  end > AROUND ? `…${text.slice(end - AROUND, end).replace(/^\S*/, '')}` : text.slice(0, end);
const wordsAfter = (text: string, start: number): string =>
  start + AROUND < text.length
    ? `${text.slice(start, start + AROUND).replace(/\S*$/, '')}…`
    : text.slice(start);

export function listRelations(
  workspace: Workspace,
  { layerId, documentId, drug: [start, end] }: { layerId: number; documentId: number; drug: Range },
): Relation[] {
  const text = textOf(workspace, documentId);
  const { kindOf } = currentRulebook(workspace);
  const entry = entriesOf(workspace, layerId, documentId, text).find((own) =>
    namesOf(own).some((name) => overlap(name, { start, end })),
  );
  if (!entry) return [];
  const { fields, previous = [] } = entry;
  const corrections = relationsOf(entry, correctedRelations(workspace, documentId));
  const spans = spansForEntries(workspace, layerId, documentId);

  const offered = [...fields, ...previous].map((span) => ({ span, kind: fieldKindOf(span, kindOf) }));
  const isNew = (span: Span): boolean => !offered.some((other) => overlap(other.span, span));
  for (const span of spans) {
    const kind = fieldKindOf(span, kindOf);
    const isNear = overlap(span, { start: start - NEARBY, end: end + NEARBY });
    if (kind && isNew(span) && (isNear || corrections.some(({ field }) => overlap(field, span))))
      offered.push({ span, kind });
  }
  // A removal can be taken back although this run has not found the field.
  for (const { field, kind } of corrections) {
    const span = { ...field, label: kind };
    if (isNew(span)) offered.push({ span, kind });
  }

  flagDoubtful(
    offered.map(({ span }) => span),
    doubtfulPlacesIn(workspace, documentId),
  );
  return offered
    .sort((a, b) => a.span.start - b.span.start)
    .flatMap(({ span, kind }) => {
      if (!kind) return [];
      const correction = corrections.findLast(({ field }) => overlap(field, span));
      const { drug } = correction ?? entry;
      return {
        drug: rangeOf(drug),
        field: rangeOf(span),
        kind,
        text: onOneLine(spanText(text, span)),
        before: onOneLine(wordsBefore(text, span.start)),
        after: onOneLine(wordsAfter(text, span.end)),
        isRelated: fields.includes(span),
        isPrevious: previous.includes(span),
        isCorrected: correction !== undefined,
        doubtful: span.doubtful,
      };
    });
}

/**
 * Call inside a transaction, once the note has its annotations. Each entry that a file marks as corrected becomes a
 * correction, unless that entry has been corrected here. Says whether any did.
 */
export function importCorrectedEntries(
  workspace: Workspace,
  corpusId: number,
  note: StoredNote,
  corrected: CorrectedEntry[] = [],
): boolean {
  if (corrected.length === 0) return false;
  const { kindOf } = currentRulebook(workspace);
  const entries = entriesOf(workspace, ensureLayer(workspace, annotationsOf(corpusId)), note.id, note.text);
  const byName = new Map(entries.flatMap((entry) => namesOf(entry).map(({ start }) => [start, entry])));
  let isChanged = false;
  for (const { drug, fields } of corrected) {
    const entry = byName.get(drug.start);
    if (!entry || entry.tiedBy) continue;
    const correct = (field: Place, kind: FieldKind, isRelated: boolean): void => {
      const places = { drug: rangeOf(drug), field: rangeOf(field) };
      correctRelation(workspace, { documentId: note.id, ...places, kind, isRelated });
      isChanged = true;
    };
    for (const field of entry.fields) {
      const kind = fieldKindOf(field, kindOf);
      if (kind && !fields.some((own) => overlap(own, field))) correct(field, kind, false);
    }
    for (const field of fields) correct(field, field.kind, true);
  }
  return isChanged;
}
