// Which column holds what, by the names that warehouses, MIMIC and OMOP use.
import { columnRoles, type ColumnChoice, type ColumnRole } from '../../../contract/importing.ts';
import { counted, refuse } from '../wording.ts';

/** For each role, the likeliest first. */
const NAMES: Record<ColumnRole, string> = {
  text: 'notetext text notetxt reporttext documenttext doctext notebody notecontent clinicalnote clinicalnotes narrative freetext fulltext transcription note notes body content contents report letter',
  id: 'noteid documentid docid reportid rowid recordid notecsnid notekey letterid id accession accessionnumber encounterid',
  patient:
    'patientid subjectid personid patid mrn patmrnid patientmrn medicalrecordnumber patientnumber patientnum patientkey nhsnumber hospitalnumber patient',
  date: 'notedate chartdate documentdate reportdate servicedate dateofservice date notedatetime charttime contactdate encounterdate visitdate datetime notedttm created createdat timestamp',
  type: 'notetype category documenttype doctype reporttype notecategory noteclass type noteclassconceptid',
  title: 'notetitle title documenttitle reporttitle description',
  line: 'line linenum linenumber lineno linenbr noteline notelinenumber seq seqno seqnum sequence sequencenumber part partnumber segment chunk',
};
const LEAST_MEAN_LENGTH = 25;
const MOST_LISTED = 50;

/** For a message. */
export const listOfColumns = (columns: string[]): string =>
  columns.slice(0, MOST_LISTED).join(', ') +
  (columns.length > MOST_LISTED ? `, and ${counted(columns.length - MOST_LISTED, 'other')}` : '');

export const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

const ranks = new Map(
  columnRoles.flatMap((role) => NAMES[role].split(' ').map((name, rank) => [name, { role, rank }])),
);

/** A name such as `meta.patient` or `n.note_id` counts by its last part too. */
const knownAs = (name: string): { role: ColumnRole; rank: number } | undefined =>
  name.length > 100
    ? undefined
    : (ranks.get(keyOf(name)) ?? ranks.get(keyOf(name.slice(name.lastIndexOf('.') + 1))));

export const roleOf = (name: string): ColumnRole | undefined => knownAs(name)?.role;

export const looksLikeName = (cell: string): boolean =>
  /^\s*[\p{L}_#][^\n.!?]{0,39}$|^[\w.]{1,60}$/u.test(cell) && /\p{L}/u.test(cell);

export const namedIn = (choice: ColumnChoice): string[] => columnRoles.flatMap((role) => choice[role] ?? []);

export function headerScore(cells: string[], named: string[]): number {
  const short = cells.filter(({ length }) => length <= 100);
  const roles = new Set(short.flatMap((cell) => knownAs(cell)?.role ?? []));
  return roles.size + 2 * named.filter((name) => short.some((cell) => keyOf(cell) === keyOf(name))).length;
}

export const hasTextColumn = (cells: string[]): boolean =>
  cells.some((cell) => knownAs(cell)?.role === 'text');

export type Places = Partial<Record<ColumnRole, number>>;

/** The one column of running text, if only one looks like that. */
function proseColumn(columns: string[], sample: string[][], taken: Set<number>): number | undefined {
  const prose = [...columns.keys()].filter((column) => {
    const values = sample.map((cells) => cells[column] ?? '').filter((value) => value !== '');
    return (
      !taken.has(column) &&
      values.join('').length > LEAST_MEAN_LENGTH * values.length &&
      values.some((value) => /\S \S+ \S/.test(value))
    );
  });
  return prose.length === 1 ? prose[0] : undefined;
}

/** Label Studio adds these to a note's own fields. Its `created_at` is when the note was annotated. */
export function isFromLabelStudio(columns: string[]): boolean {
  return (
    columns.includes('annotation_id') && (columns.includes('annotator') || columns.includes('lead_time'))
  );
}

/**
 * `isGuess` where the text column is known only by what it holds. A `hidden` column can file a note where no other
 * does, but gives its words only if it is chosen.
 */
export function placesOf(
  columns: string[],
  sample: string[][],
  choice: ColumnChoice,
  hidden = new Set<number>(),
): Places & { isGuess: boolean } {
  const places: Places = {};
  for (const role of columnRoles) {
    const name = choice[role];
    if (!name) continue;
    places[role] = columns.includes(name)
      ? columns.indexOf(name)
      : columns.findIndex((own) => keyOf(own) === keyOf(name));
    if (places[role] < 0)
      refuse(`It has no column named "${name}". Its columns are: ${listOfColumns(columns)}.`);
  }
  const isAnnotation = isFromLabelStudio(columns) || columns.includes('total_annotations');
  const known = columns.map((name) => (isAnnotation && name === 'created_at' ? undefined : knownAs(name)));
  for (const role of columnRoles.filter((own) => choice[own] === undefined)) {
    const fitting = [...columns.keys()].filter(
      (column) => known[column]?.role === role && !Object.values(places).includes(column),
    );
    fitting.sort((a, b) => known[a]!.rank - known[b]!.rank);
    const isWorded = role === 'text' || role === 'title';
    places[role] = fitting.find((column) => !hidden.has(column)) ?? (isWorded ? undefined : fitting.at(0));
  }
  // Numbered rows can be joined only by their note's id.
  if (places.id === undefined && !choice.line) places.line = undefined;
  if (places.text !== undefined || choice.text === null) return { ...places, isGuess: false };
  const text = proseColumn(columns, sample, new Set([...Object.values(places), ...hidden]));
  return { ...places, text, isGuess: true };
}
