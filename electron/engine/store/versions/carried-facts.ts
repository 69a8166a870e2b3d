// Carries corrections, ties and rejected suggestions from one version of a note to another.
import { facts } from '../../../contract/corrections.ts';
import type { Range } from '../../text/document.ts';
import type { UnchangedWords } from '../../text/unchanged-words.ts';
import { givenTies } from '../annotation/given-ties.ts';
import { GIVEN_TABLES, givenFacts } from '../annotation/given.ts';
import type { Workspace } from '../workspace.ts';

export interface Passage {
  from: number;
  to: number;
  words: UnchangedWords;
}

export interface Tally {
  carried: number;
  left: number;
}

const rangeOf = ({ start, end }: { start: number; end: number }): Range => [start, end];

/** Call inside a transaction. What was said of the later version itself stands. Counts only what people said. */
export function carryFacts(workspace: Workspace, { from, to, words }: Passage, withFiles: boolean): Tally {
  const tally = { carried: 0, left: 0 };
  for (const { fact, pieces, giver, value, label, previousEnd, nextStart } of givenFacts(
    workspace,
    from,
    withFiles,
  )) {
    const found = words.findInSameSentence(pieces);
    if (giver === 'person') tally[found ? 'carried' : 'left']++;
    if (!found) continue;
    workspace
      .sql(
        `INSERT OR IGNORE INTO ${GIVEN_TABLES[fact]} (document_id, pieces, giver, ${fact}, label, previous_end, next_start)
         VALUES (?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(
        ...[to, JSON.stringify(found), giver, typeof value === 'boolean' ? Number(value) : value, label],
        previousEnd === null ? null : (words.find([previousEnd - 1, previousEnd])?.[1] ?? null),
        nextStart === null ? null : (words.find([nextStart, nextStart + 1])?.[0] ?? null),
      );
  }

  const own = new Set(
    givenTies(workspace, to).map(({ drug, field }) => `${rangeOf(drug)} ${rangeOf(field)}`),
  );
  for (const tie of givenTies(workspace, from)) {
    const [drug, field] = [tie.drug, tie.field].map(
      (place) => words.findInSameSentence([rangeOf(place)])?.[0],
    );
    tally[drug && field ? 'carried' : 'left']++;
    if (drug && field && !own.has(`${drug} ${field}`))
      workspace
        .sql(
          `INSERT INTO given_ties (document_id, drug_start, drug_end, field_start, field_end, kind, is_tied)
           VALUES (?, ?, ?, ?, ?, ?, ?)`,
        )
        .run(to, drug, field, tie.kind, Number(tie.isTied));
  }

  const rejections = workspace.sql<[string, number]>(
    'SELECT pieces, label_id FROM rejections WHERE document_id = ?',
  );
  for (const [pieces, label] of rejections.raw().all(from)) {
    const found = words.findAll(JSON.parse(pieces));
    if (found)
      workspace
        .sql('INSERT OR IGNORE INTO rejections VALUES (?, ?, ?)')
        .run(to, JSON.stringify(found), label);
  }
  return tally;
}

/** Before a version comes back: what was carried from it, and may have been changed since, is its successor's to say. */
export function dropCarriedFacts(
  workspace: Workspace,
  documentId: number,
  toSuccessor: UnchangedWords,
): void {
  for (const { fact, pieces } of givenFacts(workspace, documentId, false))
    if (toSuccessor.findInSameSentence(pieces))
      workspace
        .sql(`DELETE FROM ${GIVEN_TABLES[fact]} WHERE document_id = ? AND pieces = ? AND giver = 'person'`)
        .run(documentId, JSON.stringify(pieces));
}

/** Whether people or files have said anything of it. Most notes have nothing to carry, and are not compared. */
export function hasFacts(workspace: Workspace, documentId: number): boolean {
  const tables = [...facts.map((fact) => GIVEN_TABLES[fact]), 'given_ties', 'rejections'];
  const selects = tables.map((table) => `SELECT 1 FROM ${table} WHERE document_id = @documentId`);
  return workspace.sql(selects.join(' UNION ALL ')).get({ documentId }) !== undefined;
}
