// A table's rows as notes.
import {
  columnRoles,
  type DateOrder,
  type TableChoice,
  type TablePreview,
} from '../../../contract/importing.ts';
import type { Origin } from '../../text/origin.ts';
import { DateEvidence, plainDate, readingsOf } from '../dates.ts';
import { HTML_OPENING, RTF_OPENING } from '../documents/embedded.ts';
import { withoutMarkup } from '../documents/without-markup.ts';
import type { Details, Collector, Steps } from '../collector.ts';
import type { Reading } from '../reader.ts';
import { sampleOf } from '../sample.ts';
import { reasonOf, refuse } from '../wording.ts';
import { keyOf, listOfColumns, placesOf, roleOf, type Places } from './columns.ts';
import { fromDayNumber, mayBeDayNumbers } from './day-numbers.ts';
import { Parts } from './parts.ts';
import { joinedOrigin, rowOrigin } from './row-origin.ts';
import { widthOf, type Row, type Sheet, type Table } from './table.ts';
import { timeColumnOf, timeOfRow } from './time-column.ts';

const SAMPLE = { rows: 50, shown: 5, characters: 200, dates: 2000, surveyed: 5000 };
const NO_VALUE = /^(?:null|\\N|nan|n\/a|none|#(?:n\/a|ref!|value!|name\?|div\/0!|null!|num!)|)$/i;
/** How databases and pandas write a missing value. "None" may be all that a note says. */
const NO_TEXT = /^(?:NULL|null|\\N|NaN|nan)$/;
const SUMS_UP =
  /^(?:(?:grand|sub)[ -]?)?(?:totals?|sum|count|average|mean)(?: (?:rows|records|notes|count))?:?$/i;
const ENTITY_COLUMNS = ['start', 'end', 'text', 'label'];

type Heading = Details & { id: string; item: string; origin: Origin };

function choiceFor({ columns, firstColumns }: Table, choices: TableChoice[]): TableChoice {
  // A preview may not have read as far as the late ones.
  const keyFor = (names: string[]): string => names.slice(0, firstColumns).map(keyOf).join();
  const key = keyFor(columns);
  return (
    choices.find(({ header }) => header?.map(keyOf).join() === columns.map(keyOf).join()) ??
    choices.find(({ header }) => header && keyFor(header) === key) ??
    choices.find(({ header }) => !header) ??
    {}
  );
}

/** Excel's `="007"` is the text 007. */
function valueIn({ cells }: Row, column: number | undefined): string | undefined {
  const value = cells[column ?? -1]?.trim().replace(/^="(.*)"$/, '$1') ?? '';
  return NO_VALUE.test(value) ? undefined : value;
}

function textIn({ cells }: Row, column: number | undefined): string {
  const text = cells[column ?? -1] ?? '';
  return NO_TEXT.test(text) ? '' : text;
}

/** No offsets depend on a cell's line ends, and they change with the program that saved it. */
const withLineFeeds = (text: string): string => text.replace(/\r+\n?/g, '\n');

/** Why a worksheet's row shows no text of its own. */
function whyUnseen({ look }: Row, text: number | undefined): string | undefined {
  if (look?.isHidden) return 'A row that is hidden or filtered out was left out.';
  if (look?.isWhiteIn(text!)) return 'A row gave no note, because its text is white on white.';
  return look?.repeats?.(text!)
    ? 'A row gave no note, because its cell for the text is merged into another. A merged text is read once.'
    : undefined;
}

const firstRows = async (table: Table, count: number): Promise<Row[]> =>
  (await sampleOf(table.rows(), ({ length }) => length >= count)).filter(
    ({ fault, look }) => !fault && !look?.isHidden,
  );

const firstCells = async (table: Table): Promise<string[][]> =>
  (await firstRows(table, SAMPLE.rows)).map(({ cells }) => cells);

function problemWith({ columns, hiddenColumns }: Table, { text, id, line }: Places): string | null {
  if (ENTITY_COLUMNS.every((name) => columns.includes(name)))
    return 'It is a list of entities, not of notes. JSON Lines holds both.';
  if (text === undefined && columns.some((name, at) => hiddenColumns?.has(at) && roleOf(name) === 'text'))
    return 'Its column of notes is hidden. Unhide it, or choose it (--text-column).';
  if (text === undefined)
    return `None of its columns is known to hold the notes. Choose one (--text-column) of: ${listOfColumns(columns)}.`;
  return line !== undefined && id === undefined
    ? 'Its numbered rows cannot be joined without a column of note ids.'
    : null;
}

class TableReader {
  readonly #table: Table;
  readonly #places: Places;
  readonly #timePlace: number | undefined;
  readonly #collector: Collector;
  readonly #parts = new Parts<Heading>();
  #order: DateOrder | undefined;
  /** Whether each date shows its own order, so that none depends on the column's. */
  #isEitherOrder = false;
  #hasDayNumbers = false;

  constructor(table: Table, places: Places, order: DateOrder | undefined, collector: Collector) {
    this.#table = table;
    this.#places = places;
    this.#timePlace = timeColumnOf(table.columns, places.date);
    this.#order = order;
    this.#collector = collector;
  }

  /** `sample` has the cells of its first rows. */
  async *read(tableId: string, sample: string[][]): Steps {
    const { text, id, line, date } = this.#places;
    const dates = sample.map((cells) => cells[date ?? -1]?.trim() ?? '');
    this.#hasDayNumbers = mayBeDayNumbers(dates, this.#table.firstDay);
    if (line !== undefined) yield* this.#survey();
    let [count, hasRows] = [0, false];
    for await (const row of this.#table.rows()) {
      const item = this.#table.sheet ? `${this.#table.sheet}, ${row.item}` : row.item;
      const fault = this.#faultOf(row);
      const stored = row.look?.stored ?? row.cells;
      // A note keeps its number when a row above it is hidden.
      if (!row.look || widthOf(stored) > 0) count++;
      hasRows = true;
      if (fault) this.#collector.dropRecord(item, fault);
      else if (this.#isAboutColumns(row))
        this.#collector.remarkOften('A row that holds only totals or units gave no note.', item);
      else if (this.#showsNote(row, item)) {
        const dated = this.#dateIn(row);
        if (!this.#order && dated && !plainDate(dated)) yield* this.#survey(false);
        const heading = {
          ...this.#detailsOf(row, item),
          id: valueIn(row, id) ?? `${tableId}/${count}`,
          item,
          origin: rowOrigin(stored, this.#table.columns[id ?? -1]),
        };
        const own = textIn(row, text);
        if (!this.#isPart(row))
          Object.assign(heading.origin, this.#formerly(row, stored[text!] ?? '', heading.date));
        const note = this.#isPart(row)
          ? this.#parts.add(this.#noteOf(row), { number: Number(valueIn(row, line)), text: own, heading })
          : { text: own, headings: [heading], remark: undefined };
        if (note?.remark) this.#collector.remarkOften(note.remark, item);
        if (note) await this.#add(note.text, { ...note.headings[0], origin: joinedOrigin(note.headings) });
      }
      yield;
    }
    if (!hasRows) refuse('It has a header and no rows.');
  }

  /** A row of totals, or one with no text and nothing that says whose note it would be, or of when. */
  #isAboutColumns(row: Row): boolean {
    const { text, id, patient, date } = this.#places;
    const own = (row.look?.stored ?? row.cells)[text!] ?? '';
    if (/\p{L}/u.test(own) || row.look?.isHidden) return false;
    const label = row.cells.findIndex((cell) => cell.trim() !== '');
    const isFiled =
      [id, patient].some((column) => column !== label && valueIn(row, column)) ||
      /\d/.test(valueIn(row, date) ?? '');
    if (isFiled || label < 0) return false;
    if (SUMS_UP.test(row.cells[label].trim())) return true;
    const couldBeFiled = [id, patient, date].some((column) => column !== undefined);
    return (
      couldBeFiled &&
      own.trim() === '' &&
      label !== id &&
      label !== patient &&
      !/\d{2}/.test(row.cells.join(' '))
    );
  }

  /** Reports whatever the row's formatting takes from its note. */
  #showsNote(row: Row, item: string): boolean {
    const { look, cells } = row;
    if (!look) return true;
    const { text } = this.#places;
    const unseen = whyUnseen(row, text);
    const losses = unseen ? [unseen] : Object.values(this.#places).flatMap((column) => look.lossesIn(column));
    for (const loss of new Set(losses)) this.#collector.remarkOften(loss, item);
    // The rows of a note are counted, so each must be added.
    return !unseen && (this.#isPart(row) || Boolean(cells[text!]) || losses.length === 0);
  }

  /** Workspace formats before 9 read a cell as it is stored, unless it held a whole document, and read no day numbers. */
  #formerly(row: Row, cell: string, date: string | undefined): Origin {
    const opening = cell.slice(0, 500);
    if (RTF_OPENING.test(opening) || HTML_OPENING.test(opening)) return { isFormatted: true };
    const hasDayNumber = this.#dateIn(row) !== valueIn(row, this.#places.date);
    const isPlain = !hasDayNumber && cell === row.cells[this.#places.text!] && !/[<&]/.test(cell);
    return isPlain ? {} : { former: { text: withLineFeeds(cell), date: hasDayNumber ? undefined : date } };
  }

  #dateIn(row: Row): string | undefined {
    const value = valueIn(row, this.#places.date);
    return (value && this.#hasDayNumbers && fromDayNumber(value, this.#table.firstDay)) || value;
  }

  #faultOf(row: Row): string | undefined {
    const number = valueIn(row, this.#places.line);
    if (row.fault) return row.fault;
    if (!this.#table.isSheet && row.cells[this.#places.text!] === undefined)
      return 'It has no cell for the text.';
    return number !== undefined && Number.isNaN(Number(number))
      ? 'Its line number is not a number.'
      : undefined;
  }

  #isPart(row: Row): boolean {
    return valueIn(row, this.#places.line) !== undefined && valueIn(row, this.#places.id) !== undefined;
  }

  /** Two patients' rows are never joined, even under one id. */
  #noteOf(row: Row): string {
    return `${valueIn(row, this.#places.id)}\n${valueIn(row, this.#places.patient) ?? ''}`;
  }

  /** Reads the whole table for what one row cannot tell: the order of its dates, and how many rows a note has. */
  async *#survey(countsParts = true): Steps {
    const { date, text } = this.#places;
    const evidence = new DateEvidence();
    for await (const row of this.#table.rows()) {
      if (this.#faultOf(row) || whyUnseen(row, text)) continue;
      evidence.add(valueIn(row, date) ?? '');
      if (countsParts && this.#isPart(row)) this.#parts.count(this.#noteOf(row), textIn(row, text));
      yield;
    }
    const { verdict } = evidence;
    if (this.#order) return;
    const ask = 'Say which they are (--date-order), or leave the column out (--date-column none).';
    if (verdict === 'ambiguous')
      refuse(`The dates in "${this.#table.columns[date!]}" could be day-first or month-first. ${ask}`);
    if (verdict === 'mixed')
      refuse(
        `Some dates in "${this.#table.columns[date!]}" are day-first and some month-first, and others could be either. ${ask}`,
      );
    this.#order = verdict === 'plain' ? 'day-first' : verdict;
    this.#isEitherOrder = verdict === 'plain';
  }

  #detailsOf(row: Row, item: string): Details {
    const dated = this.#dateIn(row);
    const [id, patient, type, title] = (['id', 'patient', 'type', 'title'] as const).map((role) =>
      valueIn(row, this.#places[role]),
    );
    const readings = dated ? readingsOf(dated) : {};
    const date =
      readings[this.#order ?? 'day-first'] ?? (this.#isEitherOrder ? readings['month-first'] : undefined);
    if (dated && !date)
      this.#collector.remarkOften(
        /^\d{5}(?:[.,]\d+)?$/.test(dated)
          ? 'A note was kept without its date, which is a number that does not seem to be one of Excel’s day numbers.'
          : 'A note was kept without its date, which is not a day that Chartmark can read.',
        item,
      );
    if ([id, patient].some((value) => /^\d[.,]\d+E\+\d+$/.test(value ?? '')))
      this.#collector.remarkOften(
        'An id is written like 1.2E+11: a spreadsheet has cut its digits. Export that column as text.',
        item,
      );
    return { patient, date, time: timeOfRow(date, dated, valueIn(row, this.#timePlace)), type, title };
  }

  #add(text: string, { id, item, ...details }: Heading): Promise<void> {
    const remark = (reason: string): void => this.#collector.remarkOften(reason, item);
    return this.#collector.attempt(item, async () =>
      this.#collector.addDocument(id, await withoutMarkup(withLineFeeds(text), remark), null, details),
    );
  }
}

function hiddenColumnLines({ columns, hiddenColumns }: Table, places: Places): string[] {
  const used = Object.values(places);
  const hidden = [...columns.keys()].filter((column) => hiddenColumns?.has(column));
  return [...Map.groupBy(hidden, (column) => used.includes(column))].map(
    ([isUsed, own]) =>
      `Hidden columns that were ${isUsed ? 'read all the same' : 'left out'}: ${listOfColumns(own.map((at) => columns[at]))}.`,
  );
}

async function* readTable(
  table: Table,
  tableId: string,
  choices: TableChoice[],
  collector: Collector,
): Steps {
  const choice = choiceFor(table, choices);
  const sample = await firstCells(table);
  const { isGuess, ...places } = placesOf(table.columns, sample, choice, table.hiddenColumns);
  const problem = problemWith(table, places);
  if (problem) refuse(problem);
  const used = columnRoles.flatMap((role) =>
    places[role] === undefined ? [] : `${role} from "${table.columns[places[role]]}"`,
  );
  const guess = isGuess ? ' The text column was chosen by what it holds, not by its name.' : '';
  collector.remark(`Columns: ${used.join(', ')}.${guess}`, table.sheet ?? null, isGuess);
  for (const remark of [...(table.remarks ?? []), ...hiddenColumnLines(table, places)])
    collector.remark(remark, table.sheet ?? null, true);
  yield* new TableReader(table, places, choice.dateOrder, collector).read(tableId, sample);
}

export async function* readSheets(sheets: Sheet[], { source, options, collector }: Reading): Steps {
  for (const { name, open } of sheets) {
    try {
      const tableId = name ? `${source.id}/${name}` : source.id;
      yield* readTable(await open(), tableId, options.tables ?? [], collector);
    } catch (error) {
      if (!name) throw error;
      if (reasonOf(error) !== 'It is empty.') collector.dropRecord(`sheet ${name}`, reasonOf(error));
    }
  }
}

export async function previewTable(
  table: Table,
  choices: TableChoice[],
): Promise<Omit<TablePreview, 'path' | 'alike'>> {
  if (table.survey) await sampleOf(table.survey(), ({ length }) => length >= SAMPLE.surveyed);
  const sample = await firstCells(table);
  const places = placesOf(table.columns, sample, choiceFor(table, choices), table.hiddenColumns);
  const evidence = new DateEvidence();
  for (const row of places.date === undefined ? [] : await firstRows(table, SAMPLE.dates))
    evidence.add(valueIn(row, places.date) ?? '');
  return {
    sheet: table.sheet ?? null,
    header: table.columns,
    roles: Object.fromEntries(
      columnRoles.map((role) => [role, table.columns[places[role] ?? -1] ?? null]),
    ) as TablePreview['roles'],
    rows: sample
      .slice(0, SAMPLE.shown)
      .map((cells) =>
        table.columns.map((_, column) => (cells[column] ?? '').slice(0, SAMPLE.characters).toWellFormed()),
      ),
    dates: evidence.verdict,
    problem: problemWith(table, places),
  };
}
