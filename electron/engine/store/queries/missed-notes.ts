// The notes that hold a filter's words although none of their entities does, and which the filter therefore misses.
import type { MissedNote, MissedNotes } from '../../../contract/entities.ts';
import type { Split } from '../../../contract/records.ts';
import { findPhrase, phraseOf, soughtTexts, type Phrase } from '../../text/word-search.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { indexFilterOf } from '../block-index/index-filter.ts';
import { passingNotes } from '../block-index/selection.ts';
import { BLOCK_SIZE, blockOf } from '../blocks.ts';
import { textOf } from '../documents.ts';
import { coveredDocuments } from '../layers.ts';
import type { Workspace } from '../workspace.ts';
import { wordsAround } from './entity-list.ts';
import { noteCondition, spanCondition } from './filter-sql.ts';
import { compileFilter, type SpanFilter } from './filter.ts';
import { findMatches, notesOfPatient } from './find-matches.ts';

/** Time stops growing once so many notes have been read. */
const MOST_READ = 5000;
const MOST_LISTED = 200;
const READ_BETWEEN_PAUSES = 100;

/**
 * An FTS5 query that finds every note with the phrase, and few others. Undefined if there is none: FTS5 splits and
 * folds other scripts in its own way, cannot seek a word's end, and takes seconds over a short beginning.
 */
function matchOf(phrase: Phrase): string | undefined {
  const terms = phrase.flatMap(([start, ...rest]) => {
    if (!/^[a-z\d.,]+$/.test(start)) return [];
    return rest.length === 0 ? [`"${start}"`] : start.length > 2 ? [`"${start}"*`] : [];
  });
  // To FTS5, a possessive or a decimal is two words.
  return terms.length > 1 ? `NEAR(${terms.join(' ')}, ${2 * phrase.length - 3})` : terms[0];
}

function candidatesFor(workspace: Workspace, layerId: number, phrases: Phrase[], patient?: string): number[] {
  if (patient) return notesOfPatient(workspace, layerId, patient);
  const matches = phrases.map(matchOf);
  if (matches.includes(undefined)) return coveredDocuments(workspace, layerId);
  return workspace.column<number>(
    `SELECT s.rowid FROM text_search s CROSS JOIN covered ON layer_id = ? AND document_id = s.rowid
       WHERE text_search MATCH ? ORDER BY s.rowid`,
    layerId,
    matches.join(' OR '),
  );
}

/**
 * Among the notes that the layer covers and that pass the filter. An entity with the words counts, whatever else
 * the filter asks of it. It can take seconds, so it awaits `pause` now and then, when other calls can be answered.
 */
export async function missedNotes(
  workspace: Workspace,
  { layerId, filter, split }: { layerId: number; filter: SpanFilter; split?: Split },
  pause: () => Promise<void> = async () => {},
): Promise<MissedNotes> {
  const { text, orConcepts, patient } = filter;
  const phrases = soughtTexts(text)
    .map(phraseOf)
    .filter(({ length }) => length > 0);
  const missed: MissedNotes = { total: 0, first: [] };
  if (phrases.length === 0) return missed;

  const notes = noteCondition(filter);
  const spans = spanCondition(layerId, { text, orConcepts });
  const lacking = workspace.sql<Pick<MissedNote, 'recordId'>>(
    `SELECT record_id AS recordId FROM documents d
     WHERE id = @documentId AND ${notes.sql} AND (@split IS NULL OR split = @split)
       AND EXISTS (SELECT 1 FROM covered WHERE layer_id = @layerId AND document_id = d.id)
       AND NOT EXISTS (SELECT 1 FROM spans WHERE document_id = d.id AND ${spans.sql})`,
  );
  const values = { ...notes.values, ...spans.values, split: split ?? null };

  /** In one reading, since the note may be deleted meanwhile. */
  const readIfLacking = (documentId: number): { recordId: string; text: string } | undefined =>
    workspace.read(() => {
      const note = lacking.get({ ...values, documentId });
      return note && { ...note, text: textOf(workspace, documentId) };
    });

  const layer = findMatches(workspace, layerId, { text, orConcepts, patient });
  const indexFilter = indexFilterOf(compileFilter(filter));
  let asked = 0;
  let read = 0;
  for (const [block, ids] of Map.groupBy(candidatesFor(workspace, layerId, phrases, patient), blockOf)) {
    // Most candidates have an entity with the words, or fail the filter, which the index shows sooner than their rows.
    const remaining = readIndexes(workspace, () => {
      const possible = indexFilter && passingNotes(layer.notesOf(block), indexFilter);
      const found = layer.inBlock(block).map((matches) => matches.bySlot());
      return ids.filter(
        (id) => possible?.[id % BLOCK_SIZE] !== 0 && !found.some((own) => own?.[id % BLOCK_SIZE]),
      );
    });
    for (const documentId of remaining) {
      if (++asked % READ_BETWEEN_PAUSES === 0) await pause();
      const note = readIfLacking(documentId);
      if (!note) continue;
      if (++read > MOST_READ) return { ...missed, atLeast: true };
      const place = findPhrase(note.text, phrases);
      if (!place || ++missed.total > MOST_LISTED) continue;
      const [start, end] = place;
      missed.first.push({
        documentId,
        recordId: note.recordId,
        start,
        end,
        text: note.text.slice(start, end),
        ...wordsAround(note.text, { start, end }),
      });
    }
    await pause();
  }
  return missed;
}
