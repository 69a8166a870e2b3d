// CSV, and the same with semicolons, tabs or bars.
import { pipeline, Readable } from 'node:stream';
import { parse, type CsvError, type Options } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import type { TextFile } from '../containers/text-file.ts';
import { MAX_NOTE_CHARACTERS } from '../limits.ts';
import { counted, refuseAsDamaged } from '../wording.ts';
import { hasTextColumn } from './columns.ts';
import { quotationFault, QuotationGuard } from './quotation-marks.ts';
import { headerAmong, MOST_ROWS_ABOVE_HEADER, widthOf, type Grid } from './table.ts';

const SEPARATORS = [',', '\t', ';', '|'];
/** Cannot be in a text, for a table of one column. */
const NO_SEPARATOR = '\uFFFF';
/** Room for the other cells, so that a note just past the limit costs only its own row. */
const LONGEST_ROW = 2 * MAX_NOTE_CHARACTERS;
const OPTIONS: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
  max_record_size: LONGEST_ROW,
};

export interface Dialect {
  separator: string;
  /** Whether its header has a known name for the text and for something else, and its rows fit that header. */
  isCertain: boolean;
}

function openingRows(opening: string, delimiter: string): string[][] {
  const rows: string[][] = parseWhole(new QuotationGuard(delimiter, LONGEST_ROW).take(opening, true), {
    ...OPTIONS,
    delimiter,
    skip_records_with_error: true,
    to: 4 * MOST_ROWS_ABOVE_HEADER,
  });
  return rows.filter((cells) => widthOf(cells) > 0 && !quotationFault(cells));
}

/** The separator under which the header has the most known names, and then the most columns. */
export function dialectOf(opening: string, named: string[]): Dialect {
  const tried = SEPARATORS.filter((separator) => opening.includes(separator)).map((separator) => {
    const rows = openingRows(opening, separator);
    const { at, score } = headerAmong(rows, named) ?? { at: -1, score: -1 };
    const [header = [], ...body] = at < 0 ? [] : rows.slice(at);
    const fitting = body.filter(({ length }) => length === header.length).length;
    const isCertain = score > 1 && (hasTextColumn(header) || named.length > 0) && fitting > 0.6 * body.length;
    return {
      separator,
      isCertain,
      merit: header.length > 1 ? 1000 * score + header.length + (fitting > body.length / 2 ? 500 : 0) : -1,
    };
  });
  const best = tried.sort((a, b) => b.merit - a.merit).at(0);
  return best && best.merit >= 0 ? best : { separator: NO_SEPARATOR, isCertain: false };
}

async function* guarded(file: TextFile, separator: string): AsyncGenerator<string> {
  const guard = new QuotationGuard(separator, LONGEST_ROW);
  for await (const chunk of file.chunks()) yield guard.take(chunk);
  yield guard.take('', true);
}

export function delimitedGrid(file: TextFile, { separator }: Dialect): Grid {
  return async function* () {
    let number = 0;
    // A stream that fails throws away the rows that it has ready, so the failure is kept until they are taken.
    let failure: CsvError | undefined;
    const parser = parse({ ...OPTIONS, delimiter: separator, skip_records_with_error: true });
    let soundRows = Infinity;
    parser.on('skip', (error: CsvError) => {
      if (!failure) {
        failure = error;
        soundRows = parser.info.records;
      }
      if (!parser.writableEnded) parser.push(null);
    });
    try {
      for await (const cells of pipeline(Readable.from(guarded(file, separator)), parser, () => {})) {
        if (++number > soundRows) break;
        if (widthOf(cells) > 0) yield { number, cells, fault: quotationFault(cells) };
      }
    } catch (error) {
      if (!failure) refuseAsDamaged(error, `It is damaged after row ${number}.`);
    }
    if (failure)
      refuseAsDamaged(
        failure,
        failure.code === 'CSV_MAX_RECORD_SIZE'
          ? `Row ${soundRows + 1} is longer than the limit of ${counted(MAX_NOTE_CHARACTERS, 'character')}, or has a quotation mark that is never closed.`
          : `Row ${soundRows + 1} has a quotation mark that is never closed.`,
      );
  };
}
