// What a file is, once any gzip around it is off.
import type { TableChoice } from '../../contract/importing.ts';
import { findLayout, type Layout } from './conll/layout.ts';
import { firstBytes, type Content } from './containers/content.ts';
import { gunzipped } from './containers/gzip.ts';
import { OPENING_BYTES, TextFile } from './containers/text-file.ts';
import type { Archive } from './containers/zip.ts';
import { RTF_OPENING } from './documents/embedded.ts';
import { checkWordParts, WORD_BODY } from './documents/narrative.ts';
import { binaryFormatOf, markupFormatOf, notText, unreadBinary, unreadKind } from './file-kinds.ts';
import { looksLikePubTator } from './pubtator/read.ts';
import { sampleOf } from './sample.ts';
import type { Source } from './sources.ts';
import { hasTextColumn, namedIn } from './tables/columns.ts';
import type { JsonTable } from './tables/json-table.ts';
import { tableIn, type Table } from './tables/table.ts';
import { refuse } from './wording.ts';

export interface ReadOptions {
  encoding?: string;
  tables?: TableChoice[];
  patientFrom?: string;
  /** False reads the text alone. */
  annotations?: boolean;
}

/** Opened when its turn comes, so that one bad sheet does not cost the others. */
export interface Sheet {
  name?: string;
  open(): Promise<Table>;
}

export type Recognised =
  | { format: 'zip'; archive: Archive }
  | { format: 'pdf' | 'docx'; content: Content }
  | { format: 'xlsx'; archive: Archive; sheets: Sheet[] }
  | { format: 'table'; file: TextFile; sheets: Sheet[] }
  | { format: 'json-table'; file: TextFile; sheets: Sheet[]; table: JsonTable }
  | { format: 'conll'; file: TextFile; layout: Layout }
  | {
      format: 'text' | 'brat' | 'i2b2' | 'pubtator' | 'rtf' | 'html' | 'cda' | 'hl7' | 'bioc' | 'i2b2-2012';
      file: TextFile;
    }
  | { format: 'fhir' | 'bioc-json' | 'annotated-json'; file: TextFile };

const CONLL_EXTENSIONS = /^(?:conll.*|iob[12]?|bio|bioes|iobes|bilou|bmes)$/;
const TABLE_EXTENSIONS = /^(?:csv|tsv|tab|psv)$/;
const JSON_SAMPLE = { records: 200, characters: 5_000_000 };
/** Where a table that is named like a note must have its header. */
const TOP_CHARACTERS = 2000;

async function recogniseZip(content: Content, named: string[]): Promise<Recognised> {
  using held = new DisposableStack();
  const archive = held.use(await (await import('./containers/zip.ts')).openZip(content));
  const { entries } = archive;
  if (entries.keys().some((name) => WORD_BODY.test(name))) {
    checkWordParts(entries);
    return { format: 'docx', content };
  }
  const { sheetsOf, WORKBOOK } = await import('./tables/workbook.ts');
  const grids = entries.has(WORKBOOK) ? await sheetsOf(entries) : undefined;
  if (!grids && entries.has('[Content_Types].xml'))
    refuse('It is an Office file that is neither a Word document nor an XLSX workbook.');
  held.move();
  if (!grids) return { format: 'zip', archive };
  const sheets = grids.map(({ name, grid }): Sheet => {
    const sheet = grids.length > 1 ? name : undefined;
    return { name: sheet, open: async () => ({ ...(await tableIn(grid, named, true)), sheet }) };
  });
  return { format: 'xlsx', archive, sheets };
}

async function recogniseJson(file: TextFile, isTable: boolean, named: string[]): Promise<Recognised> {
  const { isObject, jsonRecords } = await import('./json.ts');
  let characters = 0;
  const first = await sampleOf(jsonRecords(file), (records) => {
    characters += JSON.stringify(records.at(-1)).length;
    return records.length >= JSON_SAMPLE.records || characters > JSON_SAMPLE.characters;
  });
  const sample = first.map(({ value }) => value).filter(isObject);
  if (sample.length === 0)
    refuse(file.opening.trim() === '' ? 'It is empty.' : 'It holds no JSON objects, or is damaged.');
  const { isAnnotatedRecord } = await import('./jsonl/read.ts');
  if (!isTable && sample.some((record) => 'resourceType' in record)) return { format: 'fhir', file };
  if (!isTable && sample.some((record) => 'passages' in record)) return { format: 'bioc-json', file };
  if (!isTable && sample.some(isAnnotatedRecord)) return { format: 'annotated-json', file };
  const table = new (await import('./tables/json-table.ts')).JsonTable(file, sample, named);
  return { format: 'json-table', file, table, sheets: [{ open: async () => table }] };
}

async function recogniseDelimited(
  file: TextFile,
  named: string[],
): Promise<Recognised & { isCertain: boolean }> {
  const { delimitedGrid, dialectOf } = await import('./tables/delimited.ts');
  const dialect = dialectOf(file.opening, named);
  const sheets = [{ open: () => tableIn(delimitedGrid(file, dialect), named, false) }];
  return { format: 'table', file, sheets, isCertain: dialect.isCertain };
}

/** A cheap look for a header, so that a folder of notes is not parsed as tables too. */
function mayHaveHeader(opening: string, named: string[]): boolean {
  const rows = opening
    .slice(0, TOP_CHARACTERS)
    .split(/[\r\n]+/)
    .map((line) => line.split(/[\t,;|]/));
  return named.length > 0 || rows.some((cells) => cells.length > 1 && hasTextColumn(cells));
}

async function recogniseText(file: TextFile, source: Source, named: string[]): Promise<Recognised> {
  const [{ opening }, { extension }, { format }] = [file, file.content, source];
  if (source.annotationPath && (format ?? 'brat') === 'brat') return { format: 'brat', file };
  if (source.i2b2Paths) return { format: 'i2b2', file };
  if (format === 'text' || format === 'brat') return { format: 'text', file };
  if (format === 'pubtator' || (!format && (extension === 'pubtator' || looksLikePubTator(opening))))
    return { format: 'pubtator', file };

  const markup = format === 'conll' ? undefined : await markupFormatOf(opening, extension);
  if (markup === 'xml')
    refuse(
      'It is XML, but not CDA, BioC or i2b2 2012. HL7 v2 and FHIR are read in their usual forms, not as XML.',
    );
  if (markup === 'json') return recogniseJson(file, format === 'table', named);
  if (markup) return { format: markup, file };
  if (extension === 'hl7') refuse('It is not HL7 v2: it has no MSH segment.');

  const isConll = format === 'conll' || (!format && CONLL_EXTENSIONS.test(extension));
  const isTable = format === 'table' || TABLE_EXTENSIONS.test(extension);
  const table =
    !isConll && (isTable || mayHaveHeader(opening, named))
      ? await recogniseDelimited(file, named)
      : undefined;
  if (table && (table.isCertain || format === 'table')) return table;
  const layout = findLayout(opening, isConll || extension === 'tsv');
  if (layout) return { format: 'conll', file, layout };
  if (isConll)
    refuse(
      opening.trim() === ''
        ? 'It is empty.'
        : 'It is not CoNLL: it has no column of tags such as O and B-drug.',
    );
  return table && isTable ? table : { format: 'text', file };
}

/** The caller disposes of an `archive`. */
export async function recognise(content: Content, source: Source, options: ReadOptions): Promise<Recognised> {
  const named = (options.tables ?? []).flatMap(namedIn);
  const unread =
    source.format === 'text' && /^(?:eml|mht|svg)$/.test(content.extension)
      ? null
      : unreadKind(content.extension);
  if (unread) refuse(unread);
  const first = await firstBytes(content, OPENING_BYTES);
  const binary = binaryFormatOf(first);
  if (binary === 'gzip') return recognise(gunzipped(content), source, options);
  if (binary === 'zip') return recogniseZip(content, named);
  if (binary === 'pdf') return { format: 'pdf', content };
  const damage = unreadBinary(first, content.extension);
  if (damage) refuse(damage);
  const file = new TextFile(content, first, options.encoding);
  const reason = RTF_OPENING.test(file.opening) ? null : notText(file.opening);
  return reason ? refuse(reason) : recogniseText(file, source, named);
}
