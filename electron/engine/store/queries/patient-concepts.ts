// What one patient's notes say, with each concept once.
import type { EntityFilter, PatientConcept } from '../../../contract/entities.ts';
import { conceptKey } from '../../../contract/concepts/links.ts';
import { flagDoubtful } from '../../clinical/doubt.ts';
import { isAffirmed } from '../../formats/output/entities.ts';
import { conceptsOf } from '../../text/document.ts';
import { doubtfulPlacesIn } from '../scans/doubtful-words.ts';
import { SPAN_COLUMNS, toSpan, type SpanRow } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';
import { noteCondition, spanCondition } from './filter-sql.ts';
import { IN_CORPUS, TIME_OF_DAY } from './patients.ts';

const MOST_WORDINGS = 4;

/** An unlinked entity stands under its own wording. What is present and active comes first, the most often mentioned first. */
export function conceptsOfPatient(
  workspace: Workspace,
  layerId: number,
  filter: EntityFilter,
): PatientConcept[] {
  const spans = spanCondition(layerId, filter);
  const notes = noteCondition(filter);
  const ofNote = workspace.sql<SpanRow & { mention: string }>(
    `SELECT mention, ${SPAN_COLUMNS} FROM spans WHERE document_id = @documentId AND ${spans.sql} ORDER BY start`,
  );
  const inOrder = workspace.sql<{ documentId: number; date: string | null }>(
    `SELECT id AS documentId, date FROM documents d WHERE ${IN_CORPUS} AND ${notes.sql}
     ORDER BY date NULLS FIRST, ${TIME_OF_DAY}, id`,
  );
  const found = new Map<string, PatientConcept>();
  for (const { documentId, date } of inOrder.all({ ...notes.values, layerId })) {
    const doubtful = doubtfulPlacesIn(workspace, documentId);
    for (const row of ofNote.all({ ...spans.values, documentId })) {
      const [span] = flagDoubtful([toSpan(row)], doubtful);
      const last = { ...span, documentId, date };
      const named = conceptsOf(span).map((link) => ({
        key: conceptKey(link),
        name: link.name,
        isLinked: true,
      }));
      const unlinked = { key: `${span.label}\n${row.mention}`, name: row.mention, isLinked: false };
      for (const { key, ...heading } of named.length > 0 ? named : [unlinked]) {
        const own = found.getOrInsert(key, { ...heading, wordings: [], mentions: 0, affirmed: 0, last });
        own.mentions++;
        own.affirmed += Number(isAffirmed(span));
        own.last = last;
        if (own.wordings.length < MOST_WORDINGS && !own.wordings.includes(row.mention))
          own.wordings.push(row.mention);
      }
    }
  }
  return [...found.values()].sort(
    (a, b) => b.affirmed - a.affirmed || b.mentions - a.mentions || a.name.localeCompare(b.name, 'en'),
  );
}
