import type { CheckedInput } from '../../../contract/calls.ts';
import type { DocumentHeading, DocumentRow, Page, Split } from '../../../contract/records.ts';
import { BLOCK_SIZE, blockOf, blocksOfCorpus, idsOf } from '../blocks.ts';
import { corpusId } from '../corpora.ts';
import { stringsWith } from '../block-index/columns.ts';
import { lowerAscii } from './filter.ts';
import { BlockIndex, readIndexes } from '../block-index/block-index.ts';
import { noteIndex, splitCode } from '../block-index/note-index.ts';
import { HEADING_COLUMNS, textOf } from '../documents.ts';
import { headingMatches, isDate } from './heading-search.ts';
import { annotationsOf, findLayer, isCovered, unfinishedOf } from '../layers.ts';
import type { Workspace } from '../workspace.ts';

type Query = CheckedInput<'documents.list'>;

const SNIPPET = { before: 40, length: 180 };
const MOST_COUNTED = 10_000;
const MOST_ENDINGS = 12;
/** Nearly every note has a word that begins with so few letters, and gathering them takes seconds. */
const TOO_SHORT_TO_BEGIN = /^[\p{Script=Latin}\d]{1,2}$/u;

interface Term {
  /** As typed, unless it is in quotation marks, which keep it to the text. */
  typed: string | null;
  words: string[];
  /** If not, its last word may be the start of one. */
  whole: boolean;
}

/** Only letters and digits reach FTS5, so nothing that a user types can act as its syntax. */
function termsOf(search: string): Term[] {
  return [...search.matchAll(/["“”]([^"“”]*)["“”]|[^\s"“”]+/g)]
    .map(([typed, phrase]) => {
      const words: string[] = typed.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
      return {
        typed: phrase === undefined ? typed : null,
        words,
        whole: phrase !== undefined || TOO_SHORT_TO_BEGIN.test(words.at(-1) ?? ''),
      };
    })
    .filter(({ words }) => words.length > 0);
}

/** FTS5's own snippet() takes quadratic time on a long note with many matches. */
function snippetOf(text: string, terms: Term[]): DocumentRow['snippet'] {
  const sought =
    terms
      .map(({ words, whole }) => words.join('[^\\p{L}\\p{N}]+') + (whole ? '(?![\\p{L}\\p{N}])' : ''))
      .join('|') || '(?!)';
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

interface Scope {
  corpusId: number;
  split: Split | undefined;
  blocks: { block: number; documents: number }[];
}

/** The index has all that the condition asks, and is a small part of the table's size. */
function inScope({ split }: Scope): { table: string; condition: string } {
  return {
    table: `documents d INDEXED BY ${split ? 'documents_by_split' : 'documents_in_order'}`,
    condition: `corpus_id = @corpusId${split ? ' AND split = @split' : ''}`,
  };
}

function browse(workspace: Workspace, scope: Scope, { offset, limit }: Query): Page<number> {
  const total = scope.blocks.reduce((sum, { documents }) => sum + documents, 0);
  let passed = 0;
  const first = scope.blocks.find(({ documents }) => (passed += documents) > offset);
  if (!first) return { total, rows: [] };
  const { table, condition } = inScope(scope);
  const rows = workspace.column<number>(
    `SELECT id FROM ${table} WHERE ${condition} AND id >= @from ORDER BY id LIMIT @limit OFFSET @offset`,
    { ...scope, from: idsOf(first.block)[0], limit, offset: offset - passed + first.documents },
  );
  return { total, rows };
}

/** The index's words that begin with these letters. Undefined if they are many. */
function wordsBeginning(workspace: Workspace, start: string): string[] | undefined {
  workspace
    .sql('CREATE VIRTUAL TABLE IF NOT EXISTS temp.text_words USING fts5vocab (main, text_search, instance)')
    .run();
  const next = workspace.sql<string>('SELECT term FROM text_words WHERE term >= ? LIMIT 1').pluck();
  const words = [];
  for (let word = next.get(start); word?.startsWith(start); word = next.get(`${word} `))
    if (words.push(word) > MOST_ENDINGS) return undefined;
  return words;
}

/** For the start of a word, FTS5 first gathers every note that has it. Whole words it reads only as far as it must. */
function matchOf(workspace: Workspace, { words, whole }: Term): string {
  const typed = words.join(' ');
  if (whole) return `"${typed}"`;
  // Only FTS5 knows how it folds other letters.
  const endings = /^[a-z\d]+$/i.test(typed) ? wordsBeginning(workspace, lowerAscii(typed)) : undefined;
  return endings?.length ? `("${endings.join('" OR "')}")` : `"${typed}"*`;
}

function withWords(workspace: Workspace, scope: Scope, terms: Term[], most: number): number[] {
  if (terms.length === 0 || scope.blocks.length === 0) return [];
  const { table, condition } = inScope(scope);
  return workspace.column<number>(
    `SELECT s.rowid FROM text_search s CROSS JOIN ${table} ON d.id = s.rowid AND ${condition}
       WHERE text_search MATCH @match AND s.rowid BETWEEN @from AND @to ORDER BY s.rowid LIMIT @most`,
    {
      ...scope,
      match: terms.map((term) => matchOf(workspace, term)).join(' AND '),
      from: BigInt(idsOf(scope.blocks[0].block)[0]),
      to: BigInt(idsOf(scope.blocks.at(-1)!.block)[1]),
      most,
    },
  );
}

function* withId(
  workspace: Workspace,
  { corpusId, split, blocks }: Scope,
  search: string,
): Generator<number> {
  const sought = lowerAscii(search);
  for (const { block } of blocks) {
    const index = new BlockIndex(workspace, noteIndex, corpusId, block);
    if (![...sought].every((character) => index.part('head').idCharacters.includes(character))) continue;
    for (const slot of stringsWith(index.part('ids'), sought))
      if (!split || index.part('splits')[slot] === splitCode(split)) yield idsOf(block)[0] + slot;
  }
}

/** The notes whose patient, date or type has some of the terms, and whose text has the rest. */
function withHeadings(workspace: Workspace, scope: Scope, search: string, most: number): number[] {
  const terms = isDate(search) ? [{ typed: search, words: [], whole: true }] : termsOf(search);
  const blocks = scope.blocks.map(({ block }) => block);
  const matches = headingMatches(
    workspace,
    scope.corpusId,
    blocks,
    terms.map(({ typed }) => typed),
  );
  const idsByBits = new Map<number, number[]>();
  for (const block of blocks.filter((own) => matches.has(own))) {
    const splits = scope.split && new BlockIndex(workspace, noteIndex, scope.corpusId, block).part('splits');
    const [first] = idsOf(block);
    matches.get(block)!.forEach((bits, slot) => {
      if (bits > 0 && (!splits || splits[slot] === splitCode(scope.split!)))
        idsByBits.getOrInsertComputed(bits, () => []).push(first + slot);
    });
  }
  return [...idsByBits].flatMap(([bits, ids]) => {
    const rest = terms.filter((_, at) => Math.floor(bits / 2 ** at) % 2 === 0);
    if (rest.length === 0) return ids.slice(0, most);
    return workspace
      .column<number>(
        'SELECT rowid FROM text_search WHERE text_search MATCH ? AND rowid BETWEEN ? AND ? ORDER BY rowid',
        rest.map((term) => matchOf(workspace, term)).join(' AND '),
        BigInt(ids[0]),
        BigInt(ids.at(-1)!),
      )
      .filter((id) => matches.get(blockOf(id))?.[id % BLOCK_SIZE] === bits)
      .slice(0, most);
  });
}

function find(workspace: Workspace, scope: Scope, search: string, { offset, limit }: Query): Page<number> {
  const most = Math.max(MOST_COUNTED, offset + limit + 1);
  const ids = new Set([
    ...withWords(workspace, scope, termsOf(search), most),
    ...withId(workspace, scope, search).take(most),
    ...withHeadings(workspace, scope, search, most),
  ]);
  const rows = [...ids].sort((a, b) => a - b).slice(offset, offset + limit);
  return ids.size < most ? { total: ids.size, rows } : { total: most, atLeast: true, rows };
}

export function listDocuments(workspace: Workspace, query: Query): Page<DocumentRow> {
  return readIndexes(workspace, () => {
    const id = corpusId(workspace, query.corpus);
    const search = query.search?.trim() ?? '';
    const scope = { corpusId: id, split: query.split, blocks: blocksOfCorpus(workspace, id, query.split) };
    const { rows, ...counted } = search
      ? find(workspace, scope, search, query)
      : browse(workspace, scope, query);
    const [annotations, unfinished] = [annotationsOf, unfinishedOf].map((keyOf) =>
      findLayer(workspace, keyOf(id)),
    );
    const heading = workspace.sql<Omit<DocumentHeading, 'corpus'>>(
      `SELECT ${HEADING_COLUMNS} FROM documents d WHERE id = ?`,
    );
    const terms = termsOf(search);
    return {
      ...counted,
      rows: rows.map((documentId) => ({
        ...heading.get(documentId)!,
        corpus: query.corpus,
        annotated: annotations !== undefined && isCovered(workspace, annotations, documentId),
        unfinished: unfinished !== undefined && isCovered(workspace, unfinished, documentId),
        snippet: snippetOf(textOf(workspace, documentId), terms),
      })),
    };
  });
}
