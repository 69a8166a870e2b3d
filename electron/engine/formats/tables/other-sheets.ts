// Tells a workbook's sheets of notes from those that describe them or sum them up.
import { sampleOf } from '../sample.ts';
import { reasonOf } from '../wording.ts';
import { keyOf, placesOf } from './columns.ts';
import { NO_HEADER, type Sheet } from './table.ts';

const SAMPLE_ROWS = 50;
const DESCRIBES =
  /readme|codebook|datadictionary|^(?:about(?:this.*)?|dictionary|legend|key|glossary|definitions|metadata|variables|fields|changelog|(?:tableof)?contents|cover(?:sheet|page)?)$/;
/** Notes can go by these names too. */
const MAY_DESCRIBE =
  /^(?:export|data|project)?(?:summary|overview|instructions?|info(?:rmation)?|index|help)$|totals|counts|pivot|statistics|lookup/;
/** Any sheet may have a column of this name. */
const VAGUE_COLUMN = /^(?:notes?|contents?|report)$/;

/** `possible` has only prose, and `certain` says whose or which note each is. */
type Evidence = 'none' | 'possible' | 'likely' | 'certain';

interface Survey {
  name: string;
  /** Null if it cannot be opened as a table. */
  columns: string[] | null;
  rows: string[][];
  lacksHeader?: boolean;
}

async function survey({ name = '', open }: Sheet): Promise<Survey> {
  try {
    const table = await open();
    const rows = await sampleOf(table.rows(), ({ length }) => length >= SAMPLE_ROWS);
    return { name: keyOf(name), columns: table.columns, rows: rows.map(({ cells }) => cells) };
  } catch (error) {
    return { name: keyOf(name), columns: null, rows: [], lacksHeader: reasonOf(error) === NO_HEADER };
  }
}

/** A codebook has the names of another sheet's columns down one of its own. */
function listsColumns({ columns, rows }: Survey, names: Set<string>): boolean {
  return [0, 1, 2].some((column) => {
    const values = new Set([columns!, ...rows].map((cells) => keyOf(cells[column]?.slice(0, 100) ?? '')));
    values.delete('');
    return values.intersection(names).size >= Math.max(2, values.size * 0.6);
  });
}

function evidenceOf(sheet: Survey, columnNames: Set<string>, named: string[]): Evidence {
  const { name, columns, rows } = sheet;
  if (DESCRIBES.test(name)) return 'none';
  if (sheet.lacksHeader) return MAY_DESCRIBE.test(name) ? 'none' : 'possible';
  // Why it cannot be opened is reported when it is read.
  if (!columns) return 'likely';
  if (listsColumns(sheet, columnNames)) return 'none';
  const { text, id, patient, isGuess } = placesOf(columns, rows, {});
  const isFiled = id !== undefined || patient !== undefined;
  const texts = rows.flatMap((cells) => cells[text ?? -1] || []);
  const hasWords = text !== undefined && (texts.length === 0 || texts.some((own) => /\p{L}/u.test(own)));
  const hasRemarks = MAY_DESCRIBE.test(name) && keyOf(columns[text ?? -1] ?? '') === 'notes';
  if (hasWords && !isGuess && isFiled && !hasRemarks) return 'certain';
  if (named.length > 0 && named.every((own) => columns.some((column) => keyOf(column) === keyOf(own))))
    return 'certain';
  if (MAY_DESCRIBE.test(name)) return 'none';
  const hasProse = rows.some((cells) => cells.some((cell) => /\S \S+ \S/.test(cell.slice(0, 200))));
  if (!hasWords) return isFiled && hasProse ? 'likely' : 'none';
  return isFiled || !(isGuess || VAGUE_COLUMN.test(keyOf(columns[text]))) ? 'likely' : 'possible';
}

/** The sheets that hold no notes. There are none unless some other sheet seems to hold them. */
export async function otherSheets(sheets: Sheet[], named: string[]): Promise<Sheet[]> {
  if (sheets.length < 2) return [];
  const surveys: Survey[] = [];
  for (const sheet of sheets) surveys.push(await survey(sheet));
  const columnNames = new Set(surveys.flatMap(({ columns }) => columns?.map(keyOf) ?? []));
  const evidence = surveys.map((own) => evidenceOf(own, columnNames, named));
  const opened = evidence.filter((_, at) => surveys[at].columns);
  const others: Evidence[] = opened.includes('certain') ? ['none', 'possible'] : ['none'];
  if (opened.every((own) => others.includes(own))) return [];
  return sheets.filter((_, at) => others.includes(evidence[at]));
}
