import type { CheckedInput } from '../../contract/calls.ts';
import type { DocumentHeading, DocumentRow, Page } from '../../contract/records.ts';
import { corpusId } from './corpora.ts';
import { HEADING_COLUMNS, textOf } from './documents.ts';
import { annotationsOf, findLayer, isCovered, unfinishedOf } from './layers.ts';
import type { Workspace } from './workspace.ts';

const SNIPPET = { before: 40, length: 180 };

interface Term {
  words: string[];
  /** A quoted phrase matches whole words; anything else may be the start of one. */
  quoted: boolean;
}

/** Only letters and digits reach FTS5, so nothing that a user types can act as its syntax. */
function termsOf(search: string): Term[] {
  return [...search.matchAll(/["“”]([^"“”]*)["“”]|[^\s"“”]+/g)]
    .map(([whole, phrase]) => ({
      words: whole.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [],
      quoted: phrase !== undefined,
    }))
    .filter(({ words }) => words.length > 0);
}

/** FTS5's own snippet() takes quadratic time on a long note with many matches. */
function snippetOf(text: string, terms: Term[]): DocumentRow['snippet'] {
  const sought = terms.map(({ words }) => words.join('[^\\p{L}\\p{N}]+')).join('|') || '(?!)';
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${sought})`, 'iu');
  const start = Math.max(0, text.search(terms.length > 0 ? pattern : /\S/) - SNIPPET.before);
  const excerpt = text
    .slice(start, start + SNIPPET.length)
    .toWellFormed()
    .replace(/\s+/g, ' ')
    .trim();
  const shown = start > 0 && terms.length > 0 ? `…${excerpt}` : excerpt;
  return shown
    .split(pattern)
    .map((part, index) => ({ text: part, match: index % 2 === 1 }))
    .filter((part) => part.text !== '');
}

export function listDocuments(
  workspace: Workspace,
  query: CheckedInput<'documents.list'>,
): Page<DocumentRow> {
  const search = query.search?.trim() ?? '';
  const terms = termsOf(search);
  const values = {
    corpusId: corpusId(workspace, query.corpus),
    split: query.split ?? null,
    search,
    match: terms.map(({ words, quoted }) => `"${words.join(' ')}"${quoted ? '' : '*'}`).join(' ') || '""',
  };
  const found = `AND (instr(lower(record_id), lower(@search)) OR id IN (SELECT rowid FROM text_search WHERE text_search MATCH @match))`;
  const from = `FROM documents d WHERE corpus_id = @corpusId AND (@split IS NULL OR split = @split) ${search ? found : ''}`;
  const annotations = findLayer(workspace, annotationsOf(values.corpusId));
  const unfinished = findLayer(workspace, unfinishedOf(values.corpusId));
  const headings = workspace
    .sql<Omit<DocumentHeading, 'corpus'>>(
      `SELECT ${HEADING_COLUMNS} ${from} ORDER BY id LIMIT @limit OFFSET @offset`,
    )
    .all({ ...values, limit: query.limit, offset: query.offset });
  return {
    total: workspace.sql<number>(`SELECT count(*) ${from}`).pluck().get(values) ?? 0,
    rows: headings.map((heading) => ({
      ...heading,
      corpus: query.corpus,
      annotated: annotations !== undefined && isCovered(workspace, annotations, heading.id),
      unfinished: unfinished !== undefined && isCovered(workspace, unfinished, heading.id),
      snippet: snippetOf(textOf(workspace, heading.id), terms),
    })),
  };
}
