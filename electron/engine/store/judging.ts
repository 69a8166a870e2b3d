// Keeps each stored span's facts and section in step with the rules, the note's other spans and people's corrections.
import { facts, type CorrectedWords, type Fact, type FactValue } from '../../contract/corrections.ts';
import type { Assertion } from '../../contract/records.ts';
import type { Span } from '../text/document.ts';
import { recordCorrection } from './annotation/corrections.ts';
import { indexFinishedBlock } from './block-index/block-index.ts';
import { spanIndex } from './block-index/span-index.ts';
import { givenFields, isAnnotationLayer } from './annotation/given.ts';
import { currentEdition, currentStamp } from './rules.ts';
import {
  CONTEXT_COLUMNS,
  contextValues,
  placeholdersFor,
  SPAN_COLUMNS,
  toSpan,
  type SpanRow,
} from './span-rows.ts';
import { entitiesOf } from './spans.ts';
import type { Workspace } from './workspace.ts';

interface Note {
  id: number;
  text: string;
}

function withFacts<Own extends Span>(workspace: Workspace, layerId: number, note: Note, spans: Own[]): Own[] {
  const given = givenFields(workspace, note, spans, isAnnotationLayer(workspace, layerId));
  const byRules = currentEdition(workspace).rulebook.judged(
    note.text,
    spans,
    (span) => given.get(span)?.assertion,
  );
  return given.size === 0 ? byRules : byRules.map((span, at) => ({ ...span, ...given.get(spans[at]) }));
}

/** Call inside a transaction, with all of the layer's spans for a note that it covers. */
export function judged<Own extends Span>(
  workspace: Workspace,
  layerId: number,
  note: Note,
  spans: Own[],
): Own[] {
  indexFinishedBlock(workspace, spanIndex, layerId, note.id);
  workspace
    .sql('UPDATE covered SET rules = ? WHERE layer_id = ? AND document_id = ?')
    .run(currentStamp(workspace), layerId, note.id);
  return withFacts(workspace, layerId, note, spans);
}

/** A note's entities as the present rules read them, even before those have been applied to its layer. */
export function currentEntities(workspace: Workspace, layerId: number, note: Note): Span[] {
  const spans = entitiesOf(workspace, layerId, note.id);
  const stamp = workspace
    .sql<number | null>('SELECT rules FROM covered WHERE layer_id = ? AND document_id = ?')
    .pluck()
    .get(layerId, note.id);
  return stamp === currentStamp(workspace) ? spans : withFacts(workspace, layerId, note, spans);
}

/** Call inside a transaction. Gives the number of spans whose assertion, status or time changed. */
export function judgeAgain(workspace: Workspace, layerId: number, note: Note): number {
  const rows = workspace
    .sql<SpanRow & { id: number }>(
      `SELECT id, ${SPAN_COLUMNS} FROM spans WHERE layer_id = ? AND document_id = ? ORDER BY start, end`,
    )
    .all(layerId, note.id);
  const update = workspace.sql(
    `UPDATE spans SET (${CONTEXT_COLUMNS}) = (${placeholdersFor(CONTEXT_COLUMNS)}) WHERE id = ?`,
  );
  const before = rows.map(toSpan);
  let changed = 0;
  for (const [at, span] of judged(workspace, layerId, note, before).entries()) {
    const values = contextValues(span);
    if (String(values) !== String(contextValues(before[at]))) update.run(values, rows[at].id);
    if (facts.some((fact) => span[fact] !== before[at][fact])) changed++;
  }
  return changed;
}

export function judgeEveryLayer(workspace: Workspace, note: Note): void {
  for (const layerId of workspace
    .sql<number>('SELECT layer_id FROM covered WHERE document_id = ?')
    .pluck()
    .all(note.id))
    judgeAgain(workspace, layerId, note);
}

/** Null takes the correction back. */
export function correctFact(
  workspace: Workspace,
  note: Note,
  words: CorrectedWords,
  fact: Fact,
  value: FactValue | null,
): void {
  workspace.write(() => {
    recordCorrection(workspace, note, words, fact, value);
    judgeEveryLayer(workspace, note);
  });
}

export function correctAssertion(
  workspace: Workspace,
  note: Note,
  correction: CorrectedWords & { assertion: Assertion | null },
): void {
  correctFact(workspace, note, correction, 'assertion', correction.assertion);
}

/** The notes that were read under other rules, counted once for each layer. */
export function countStale(workspace: Workspace, layerId: number | null = null): number {
  return workspace
    .sql<number>(
      'SELECT total(documents) FROM cover_counts WHERE rules != @stamp AND (@layerId IS NULL OR layer_id = @layerId)',
    )
    .pluck()
    .get({ stamp: currentStamp(workspace), layerId })!;
}

export interface Covering {
  layerId: number;
  documentId: number;
}

/** In one layer, or with null in all. */
export function staleAfter(
  workspace: Workspace,
  layerId: number | null,
  after: Covering,
  limit: number,
): Covering[] {
  const onward =
    layerId === null
      ? '(layer_id, document_id) > (@layer, @document)'
      : 'layer_id = @layerId AND document_id > @document';
  return workspace
    .sql<Covering>(
      `SELECT layer_id AS layerId, document_id AS documentId FROM covered
       WHERE ${onward} AND rules IS NOT @stamp ORDER BY layer_id, document_id LIMIT @limit`,
    )
    .all({
      layer: after.layerId,
      document: after.documentId,
      stamp: currentStamp(workspace),
      layerId,
      limit,
    });
}
