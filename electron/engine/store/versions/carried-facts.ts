// Carries corrections and rejected suggestions from one version of a note to another.
import { rangeOf, type Place, type Range } from '../../text/document.ts';
import type { UnchangedWords } from '../../text/unchanged-words.ts';
import { deleteCorrection, OVERRIDE_TABLES, overridesOf, saveOverride } from '../annotation/overrides.ts';
import { addRelation, correctedRelations } from '../annotation/relations.ts';
import { deleteGivenConcepts, givenConceptsOf, saveGivenConcepts } from '../links/given-concepts.ts';
import type { Workspace } from '../workspace.ts';

export interface Tally {
  carried: number;
  left: number;
}

/** Call inside a transaction. What was said of the later version itself stands. Counts only what people said. */
export function carryFacts(
  workspace: Workspace,
  from: number,
  to: number,
  words: UnchangedWords,
  withFiles: boolean,
): Tally {
  const tally = { carried: 0, left: 0 };
  for (const override of overridesOf(workspace, from, withFiles)) {
    const pieces = words.findInSameSentence(override.pieces);
    if (override.source === 'person') tally[pieces ? 'carried' : 'left']++;
    if (!pieces) continue;
    const { previousEnd: end, nextStart: start } = override;
    const previousEnd = end === null ? null : (words.find([end - 1, end])?.[1] ?? null);
    const nextStart = start === null ? null : (words.find([start, start + 1])?.[0] ?? null);
    saveOverride(workspace, to, { ...override, pieces, previousEnd, nextStart }, 'IGNORE');
  }

  for (const given of givenConceptsOf(workspace, from, withFiles)) {
    const pieces = words.findAll(given.pieces);
    if (given.giver === 'person') tally[pieces ? 'carried' : 'left']++;
    if (pieces) saveGivenConcepts(workspace, to, { ...given, pieces }, false);
  }

  const own = new Set(
    correctedRelations(workspace, to).map(({ drug, field }) => `${rangeOf(drug)} ${rangeOf(field)}`),
  );
  const moved = (place: Place): Range | undefined => words.findInSameSentence([rangeOf(place)])?.[0];
  for (const relation of correctedRelations(workspace, from)) {
    const drug = moved(relation.drug);
    const field = moved(relation.field);
    tally[drug && field ? 'carried' : 'left']++;
    if (drug && field && !own.has(`${drug} ${field}`))
      addRelation(workspace, { ...relation, documentId: to, drug, field });
  }

  const select = workspace.sql<[string, number]>(
    'SELECT pieces, label_id FROM rejections WHERE document_id = ?',
  );
  const insert = workspace.sql('INSERT OR IGNORE INTO rejections VALUES (?, ?, ?)');
  for (const [pieces, label] of select.raw().all(from)) {
    const found = words.findAll(JSON.parse(pieces));
    if (found) insert.run(to, JSON.stringify(found), label);
  }
  return tally;
}

/** Call before a version returns. Its successor has the corrections that were carried, and may have changed them. */
export function dropCarriedFacts(workspace: Workspace, id: number, toSuccessor: UnchangedWords): void {
  for (const { fact, pieces } of overridesOf(workspace, id, false))
    if (toSuccessor.findInSameSentence(pieces)) deleteCorrection(workspace, id, fact, pieces);
  for (const { pieces } of givenConceptsOf(workspace, id, false))
    if (toSuccessor.findAll(pieces)) deleteGivenConcepts(workspace, id, pieces);
}

/** Whether people or files have said anything of it. Most notes have nothing to carry, and are not compared. */
export function hasFacts(workspace: Workspace, documentId: number): boolean {
  const tables = [...Object.values(OVERRIDE_TABLES), 'given_ties', 'given_concepts', 'rejections'];
  const selects = tables.map((table) => `SELECT 1 FROM ${table} WHERE document_id = @documentId`);
  return workspace.exists(selects.join(' UNION ALL '), { documentId });
}
