// Keeps each stored span's assertion and section in step with the rules, the note's other spans and people's corrections.
import type { CheckedInput } from '../../contract/calls.ts';
import type { Span } from '../text/document.ts';
import { digestBehind } from './digests/digest.ts';
import { spanDigest } from './digests/span-digest.ts';
import { giveAssertion, withGivenAssertions } from './given.ts';
import { currentEdition, currentStamp } from './rules.ts';
import {
  CONTEXT_COLUMNS,
  contextValues,
  placeholdersFor,
  SPAN_COLUMNS,
  toSpan,
  type SpanRow,
} from './span-rows.ts';
import type { Workspace } from './workspace.ts';

interface Note {
  id: number;
  text: string;
}

/** Call inside a transaction, with all of the layer's spans for a note that it covers. */
export function judged<Own extends Span>(
  workspace: Workspace,
  layerId: number,
  { id, text }: Note,
  spans: Own[],
): Own[] {
  digestBehind(workspace, spanDigest, layerId, id);
  const { stamp, rulebook } = currentEdition(workspace);
  workspace
    .sql('UPDATE covered SET rules = ? WHERE layer_id = ? AND document_id = ?')
    .run(stamp, layerId, id);
  const kind = workspace.sql<string>('SELECT kind FROM layers WHERE id = ?').pluck().get(layerId);
  return withGivenAssertions(
    workspace,
    id,
    rulebook.judged(text, spans),
    kind === 'annotations' || kind === 'unfinished',
  );
}

/** Call inside a transaction. Gives the number of spans whose assertion changed. */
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
    if (span.assertion !== before[at].assertion) changed++;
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

export function correctAssertion(
  workspace: Workspace,
  note: Note,
  { pieces, assertion }: CheckedInput<'entities.assert'>,
): void {
  workspace.write(() => {
    giveAssertion(workspace, note.id, pieces, 'person', assertion);
    judgeEveryLayer(workspace, note);
  });
}

const STALE = 'rules IS NOT @stamp AND (@layerId IS NULL OR layer_id = @layerId)';

/** The notes that were read under other rules, counted once for each layer. */
export function countStale(workspace: Workspace, layerId: number | null = null): number {
  return workspace
    .sql<number>(`SELECT total(documents) FROM cover_counts WHERE ${STALE}`)
    .pluck()
    .get({ stamp: currentStamp(workspace), layerId })!;
}

export interface Covering {
  layerId: number;
  documentId: number;
}

export function staleAfter(workspace: Workspace, after: Covering, limit: number): Covering[] {
  return workspace
    .sql<Covering>(
      `SELECT layer_id AS layerId, document_id AS documentId FROM covered
       WHERE (layer_id, document_id) > (@layer, @document) AND ${STALE} ORDER BY layer_id, document_id LIMIT @limit`,
    )
    .all({
      layer: after.layerId,
      document: after.documentId,
      stamp: currentStamp(workspace),
      layerId: null,
      limit,
    });
}
