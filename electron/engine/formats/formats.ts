// Every format that Chartmark reads or writes. Recognition, the command line and the window's menus all follow this table.
import type { CallOutput } from '../../contract/calls.ts';
import { UserError } from '../../contract/errors.ts';
import { biocJsonReader, biocJsonWriter, biocXmlReader, biocXmlWriter } from './bioc/format.ts';
import { bratReader, bratWriter } from './brat/format.ts';
import { cdaReader } from './cda/format.ts';
import { conllReader, conllWriter } from './conll/format.ts';
import { docxReader, htmlReader, rtfReader, textReader } from './documents/format.ts';
import { fhirReader, fhirWriter } from './fhir/format.ts';
import { hl7Reader } from './hl7/format.ts';
import { i2b2Of2009Writer, i2b2Of2010Writer, i2b2Of2012Reader, i2b2Reader } from './i2b2/format.ts';
import { jsonlReader, jsonlWriter } from './jsonl/format.ts';
import { omopWriter } from './omop/format.ts';
import { pdfReader } from './pdf/format.ts';
import { pubTatorReader, pubTatorWriter } from './pubtator/format.ts';
import type { Reader } from './reader.ts';
import { scanReader } from './scans/format.ts';
import { csvWriter, xlsxWriter } from './sheets/format.ts';
import { delimitedReader, jsonTableReader, xlsxReader } from './tables/format.ts';
import type { Writer } from './writer.ts';

/** The first reader that recognises a file gets it. `jsonTableReader` takes any JSON, so other JSON formats go above it. */
export const readers: Reader[] = [
  pdfReader,
  scanReader,
  docxReader,
  xlsxReader,
  textReader,
  bratReader,
  i2b2Reader,
  pubTatorReader,
  rtfReader,
  hl7Reader,
  fhirReader,
  biocJsonReader,
  jsonlReader,
  jsonTableReader,
  htmlReader,
  cdaReader,
  i2b2Of2012Reader,
  biocXmlReader,
  delimitedReader,
  conllReader,
];

/** In the order of the window's menu. */
export const writers: Writer[] = [
  csvWriter,
  xlsxWriter,
  jsonlWriter,
  omopWriter,
  fhirWriter,
  bratWriter,
  conllWriter,
  i2b2Of2009Writer,
  i2b2Of2010Writer,
  pubTatorWriter,
  biocXmlWriter,
  biocJsonWriter,
];

/** The readers that a user can choose in place of recognition. */
export const choosableReaders = readers.filter(({ label }) => label);

export const namesOf = (formats: { name: string }[]): string[] => formats.map(({ name }) => name);

export function formatNamed<Format extends Reader | Writer>(formats: Format[], name: string): Format {
  const found = formats.find((format) => format.name === name);
  if (found) return found;
  throw new UserError('usage', `The format must be one of: ${namesOf(formats).join(', ')}.`);
}

export const listFormats = (): CallOutput<'formats.list'> => ({
  imports: choosableReaders.map(({ name, label }) => ({ name, label: label! })),
  exports: writers.map(({ name, label, use, files, hasRows, holdsNotes, crosswalk }) => ({
    name,
    label,
    use,
    isFolder: files !== undefined,
    hasRows,
    holdsNotes,
    crosswalkColumn: crosswalk?.columns[0],
  })),
});
