// A layer's entities, grouped by their concepts.
import type { ConceptCounts, ConceptRow, Listed } from '../../../contract/concepts/choices.ts';
import { conceptKey } from '../../../contract/concepts/links.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { unpackLinks } from '../links/link-columns.ts';
import type { Workspace } from '../workspace.ts';
import { spanCondition } from './filter-sql.ts';
import { findMatches } from './find-matches.ts';
import type { ConceptCount } from './matches.ts';

const NOTES_FOR_WORDINGS = 12;
const MOST_WORDINGS = 4;

/** An index has only the keys, so the name and the wordings are read from a few of the concept's notes. */
function describe(workspace: Workspace, { layerId, filter }: Listed, counted: ConceptCount): ConceptRow[] {
  const { key, mentions, notes, documentIds } = counted;
  const { sql, values } = spanCondition(layerId, filter);
  const rows = workspace
    .sql<{ mention: string; concepts: string }>(
      `SELECT mention, concepts FROM spans WHERE document_id IN (SELECT value FROM json_each(@ids))
         AND instr(char(10) || concept_keys || char(10), char(10) || @key || char(10)) AND ${sql}
       GROUP BY mention ORDER BY count(*) DESC, mention LIMIT ${MOST_WORDINGS}`,
    )
    .all({ ...values, key, ids: JSON.stringify(documentIds) });
  // Its notes may have been deleted, or linked again, while the count paused.
  const link = rows.flatMap((row) => unpackLinks(row.concepts)).find((own) => conceptKey(own) === key);
  if (!link) return [];
  const { vocabulary, code, name } = link;
  return [{ vocabulary, code, name, mentions, notes, wordings: rows.map(({ mention }) => mention) }];
}

/** It can take seconds, so it awaits `pause` between blocks, when other calls can be answered. */
export async function countConcepts(
  workspace: Workspace,
  query: Listed,
  pause: () => Promise<void> = async () => {},
): Promise<ConceptCounts> {
  const sums = new Map<string, ConceptCount>();
  const { blocks, inBlock } = findMatches(workspace, query.layerId, query.filter);
  for (const block of blocks) {
    const counted = readIndexes(workspace, () =>
      inBlock(block).flatMap((matches) => matches.byConcept(NOTES_FOR_WORDINGS)),
    );
    for (const own of counted) {
      const sum = sums.getOrInsert(own.key, own);
      if (sum === own) continue;
      sum.mentions += own.mentions;
      sum.notes += own.notes;
      sum.documentIds.push(...own.documentIds.slice(0, NOTES_FOR_WORDINGS - sum.documentIds.length));
    }
    await pause();
  }
  const first = [...sums.values()]
    .sort((a, b) => b.mentions - a.mentions || (a.key < b.key ? -1 : 1))
    .slice(0, query.limit);
  return {
    total: sums.size,
    rows: workspace.read(() => first.flatMap((counted) => describe(workspace, query, counted))),
  };
}
