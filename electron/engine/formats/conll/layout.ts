// Which columns of a CoNLL file hold the tokens and the tags.
import { linesOf } from '../decode.ts';

export interface Layout {
  /** Null for tabs or, on a line with none, spaces. */
  separator: ';' | ',' | null;
  tokenColumn: number;
  /** 1 is the last column. Counting from the right copes with a token that holds a space. */
  tagFromEnd: number;
  /** The usual number. */
  columns: number;
  hasOtherTags: boolean;
}

const TAG = /^(?:O|([BIMESLU])(?:[-_](.+))?)$/i;
const STARTS_AS_TAG = /^\s*[OBIMESLU](?![a-z])/i;
/** A label may have these characters too, so they part two tags only where another tag follows. */
const BETWEEN_TAGS = /[,|;] ?(?=[BIMESLUbimeslu][-_]\S|[Oo](?:$|[,|;]))|(?: ?[+/&#] ?| )(?=[BIESLU]-\S)/;
export const DOCUMENT_START = /^\s*"?-DOCSTART-/i;

const TOKEN_HEADER = /^(?:tokens?|words?|form|text)$/i;
/** Title and header rows that may stand above the first token. */
export const MAX_PREAMBLE_ROWS = 5;

export interface Tag {
  /** Undefined for O. */
  prefix: string | undefined;
  label: string | undefined;
}

/** A token in nested or overlapping spans has several. Null if the cell holds anything else. */
export function tagsOf(cell = ''): Tag[] | null {
  // Every text file's words are tried.
  if (!STARTS_AS_TAG.test(cell)) return null;
  const tags = cell.split(BETWEEN_TAGS).map((tag) => TAG.exec(tag.replace(/(?<=...)[,|;]$/, '').trim()));
  return tags.includes(null)
    ? null
    : tags.map((tag) => ({ prefix: tag![1]?.toUpperCase(), label: tag![2]?.trim() }));
}

/** Some files give each further tag of a token a further cell. */
export function withTagsJoined(cells: string[], { columns, tagFromEnd }: Layout): string[] {
  const tags = cells.slice(columns - 1);
  const areTags = tagFromEnd === 1 && tags.length > 1 && tags.every((cell) => /^[BIMESLU]-./.test(cell));
  return areTags ? [...cells.slice(0, columns - 1), tags.join(',')] : cells;
}

/** A line's cells, less empty ones at the end, and without the quoting that a spreadsheet adds. */
export function cellsOf(line: string, separator: Layout['separator']): string[] {
  const cells = separator
    ? Array.from(
        line.matchAll(new RegExp(`(?:^|${separator})("(?:[^"]|"")+"|[^${separator}]*)`, 'g')),
        (m) => m[1],
      )
    : line.trim().split(line.trim().includes('\t') ? /\t+/ : / +/);
  const plain = cells.map((cell) =>
    cell
      .trim()
      .replace(/^"((?:[^"]|"")*)"$/, (quoted, inner: string) => inner.replaceAll('""', '"') || quoted),
  );
  while (plain.at(-1) === '') plain.pop();
  return plain;
}

/** "# O" is the token "#", where "# text = …" is a comment. */
export function isComment(cells: string[], layout: Layout): boolean {
  return (
    cells[0].startsWith('#') && (cells.length !== layout.columns || !tagsOf(cells.at(-layout.tagFromEnd)))
  );
}

function tokenColumnOf(header: string[] | undefined, rows: string[][], tagColumn: number): number {
  const named = header?.findIndex((cell) => TOKEN_HEADER.test(cell)) ?? -1;
  if (named >= 0 && named !== tagColumn) return named;
  if (tagColumn === 0) return 1;
  // Columns of sentence and token numbers come first.
  let column = 0;
  while (column + 1 < tagColumn && rows.every((row) => /^\d[\d.-]*$/.test(row[column]))) column++;
  return column;
}

function fitLayout(lines: string[], separator: Layout['separator'], declared: boolean): Layout | null {
  const all = lines
    .map((line) => cellsOf(line, separator))
    .filter((row) => row.length > 0 && row[0][0] !== '#');
  if (all.length === 0) return null;
  const byWidth = [...Map.groupBy(all.toReversed(), (row) => row.length)];
  const [columns] = byWidth.reduce((a, b) => (b[1].length > a[1].length ? b : a));
  if (columns < 2) return null;

  const tagColumns = [];
  for (let fromEnd = 1; fromEnd <= Math.min(columns, 20); fromEnd++) {
    const isToken = (row: string[]): boolean => row.length === columns && tagsOf(row.at(-fromEnd)) !== null;
    const first = all.slice(0, MAX_PREAMBLE_ROWS + 1).findIndex(isToken);
    if (first < 0) continue;
    const rows = all.filter(isToken);
    if (rows.length < (all.length - first) * (declared ? 0.6 : 0.9)) continue;
    const outside = rows.filter((row) => row.at(-fromEnd)!.toUpperCase() === 'O').length;
    const labelled = rows.filter((row) => row.at(-fromEnd)!.length > 2).length;
    // A table's column of letters, or a note's short list, can look like tags by chance.
    const convincing = declared
      ? outside + labelled > 0
      : outside > 0 && rows.length >= (labelled > 0 ? 3 : 10) && rows.length > first;
    if (convincing) tagColumns.push({ fromEnd, rows, header: first > 0 ? all[first - 1] : undefined });
  }
  if (tagColumns.length === 0) return null;
  const [{ fromEnd, rows, header }] = tagColumns;
  const tokenColumn = tokenColumnOf(header?.length === columns ? header : undefined, rows, columns - fromEnd);
  return { separator, tokenColumn, tagFromEnd: fromEnd, columns, hasOtherTags: tagColumns.length > 1 };
}

/** Null if the text is not CoNLL. Less evidence is asked of a file that is `declared` so, by its name or the user. */
export function findLayout(text: string, declared: boolean): Layout | null {
  const opening = linesOf(text.slice(0, 65_536)).slice(0, 2000);
  const marked = opening.some((line) => DOCUMENT_START.test(line));
  const lines = opening.filter((line) => !DOCUMENT_START.test(line));
  for (const separator of declared || marked ? ([null, ';', ','] as const) : [null]) {
    const layout = fitLayout(lines, separator, declared || marked);
    if (layout) return layout;
  }
  const onlyMarkers = marked && lines.every((line) => /^\s*(?:#|$)/.test(line));
  return onlyMarkers
    ? { separator: null, tokenColumn: 0, tagFromEnd: 1, columns: 2, hasOtherTags: false }
    : null;
}
