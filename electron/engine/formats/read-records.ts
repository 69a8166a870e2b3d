// Hands a recognised file to the reader of its format. Each is loaded when it is needed, so that one note starts fast.
import { basename } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import { allBytes, type Content } from './containers/content.ts';
import type { TextFile } from './containers/text-file.ts';
import { decode } from './decode.ts';
import { embeddedIn, markupNarrative, officeNarrative } from './documents/narrative.ts';
import { notText } from './file-kinds.ts';
import type { Collector, Steps } from './collector.ts';
import { MAX_FILE_BYTES, MAX_NOTE_BYTES, MAX_WHOLE_BYTES } from './limits.ts';
import { readBrat } from './brat/read.ts';
import { readConll } from './conll/read.ts';
import { readPubTator } from './pubtator/read.ts';
import type { ReadOptions, Recognised, Sheet } from './recognise.ts';
import type { Source } from './sources.ts';
import { reasonOf, refuse } from './wording.ts';

export interface Reading {
  source: Source;
  /** Finds a file beside it, in the same folder tree or archive. */
  contentOf(path: string): Content;
  options: ReadOptions;
  collector: Collector;
}

export async function annotationText(
  path: string,
  { contentOf, options }: Omit<Reading, 'collector'>,
): Promise<string> {
  try {
    const { text } = decode(
      await allBytes(contentOf(path), MAX_FILE_BYTES, 'an annotation file'),
      options.encoding,
    );
    const reason = notText(text);
    return reason ? refuse(reason) : text;
  } catch (error) {
    throw new UserError('bad-input', `${basename(path)} cannot be used. ${reasonOf(error)}`);
  }
}

async function* readSheets(sheets: Sheet[], { source, options, collector }: Reading): Steps {
  const { readTable } = await import('./tables/read-table.ts');
  for (const { name, open } of sheets) {
    try {
      yield* readTable(
        await open(),
        name ? `${source.id}/${name}` : source.id,
        options.tables ?? [],
        collector,
      );
    } catch (error) {
      if (!name) throw error;
      if (reasonOf(error) !== 'It is empty.') collector.dropRecord(`sheet ${name}`, reasonOf(error));
    }
  }
}

async function* readJson(
  format: Recognised['format'],
  file: TextFile,
  { source, options, collector }: Reading,
): Steps {
  const [{ isObject, jsonRecords }, { NOT_A_RECORD }] = [
    await import('./json.ts'),
    await import('./tables/json-table.ts'),
  ];
  const [{ readFhir }, { readBiocDocument }] = [
    await import('./fhir/read.ts'),
    await import('./bioc/read.ts'),
  ];
  const { readAnnotatedRecord } = await import('./jsonl/read.ts');
  const dateOrder = options.tables?.find(({ header }) => !header)?.dateOrder;
  let count = 0;
  for await (const { item, value } of jsonRecords(file)) {
    const id = `${source.id}/${++count}`;
    if (!isObject(value)) collector.dropRecord(item, NOT_A_RECORD);
    else if (format === 'fhir')
      yield* readFhir(
        value,
        item,
        id,
        embeddedIn(file.content, (remark) => collector.remarkOften(remark, item)),
        collector,
      );
    else if (format === 'bioc-json')
      await collector.attempt(item, () => readBiocDocument(value, item, id, collector));
    else await collector.attempt(item, () => readAnnotatedRecord(value, item, id, collector, dateOrder));
    yield;
  }
}

/** Only its last record may show what fields it has, and whether its notes are annotated. */
async function* readJsonTable(found: Extract<Recognised, { format: 'json-table' }>, reading: Reading): Steps {
  const { isAnnotatedRecord } = await import('./jsonl/read.ts');
  const withoutEmptyLists = (record: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(record).filter(([, own]) => !Array.isArray(own) || own.length > 0));
  for await (const record of found.table.survey()) {
    if (
      reading.source.format !== 'table' &&
      isAnnotatedRecord(record) &&
      isAnnotatedRecord(withoutEmptyLists(record))
    )
      return yield* readJson('annotated-json', found.file, reading);
    yield;
  }
  yield* readSheets(found.sheets, reading);
}

async function* readBiocXml(file: TextFile, { source, collector }: Reading): Steps {
  const [{ streamXml }, { asJson, readBiocDocument }] = [
    await import('./documents/xml.ts'),
    await import('./bioc/read.ts'),
  ];
  let count = 0;
  for await (const element of streamXml(file.chunks(), 'document')) {
    const item = `document ${++count}`;
    await collector.attempt(item, () =>
      readBiocDocument(asJson(element), item, `${source.id}/${count}`, collector),
    );
    yield;
  }
}

async function readNote(format: Recognised['format'], file: TextFile, reading: Reading): Promise<void> {
  const { source, options, collector } = reading;
  const note = await file.whole(MAX_NOTE_BYTES, 'one note');
  if (format === 'text' || options.annotations === false)
    return collector.addDocument(source.id, note.text, null);
  if (format === 'brat')
    return readBrat(source.id, note, await annotationText(source.annotationPath!, reading), collector);
  const files = await Array.fromAsync(source.i2b2Paths!, async (path) => ({
    path,
    text: await annotationText(path, reading),
  }));
  (await import('./i2b2/read.ts')).readI2b2(source.id, note.text, files, collector);
}

export async function* readRecords(found: Exclude<Recognised, { format: 'zip' }>, reading: Reading): Steps {
  const [{ id }, { collector }] = [reading.source, reading];
  const remark = (reason: string): void => collector.remark(reason, null, true);
  switch (found.format) {
    case 'text':
    case 'brat':
    case 'i2b2':
      return await readNote(found.format, found.file, reading);
    case 'conll':
      return readConll(id, (await found.file.whole(MAX_FILE_BYTES, 'CoNLL')).text, found.layout, collector);
    case 'pubtator':
      return readPubTator((await found.file.whole(MAX_FILE_BYTES, 'PubTator')).text, collector);
    case 'i2b2-2012':
      return (await import('./i2b2/read-2012.ts')).readI2b2Of2012(
        id,
        (await found.file.whole(MAX_WHOLE_BYTES, 'a document')).text,
        collector,
      );
    case 'pdf':
    case 'docx':
      return collector.addDocument(
        id,
        (await officeNarrative(found.content, found.format, remark)).text,
        null,
      );
    case 'rtf':
    case 'html':
    case 'cda': {
      const { text, ...details } = await markupNarrative(found.file, found.format, remark);
      return collector.addDocument(id, text, null, details);
    }
    case 'hl7':
      return yield* (await import('./hl7/read.ts')).readHl7(
        found.file,
        id,
        embeddedIn(found.file.content, remark),
        collector,
      );
    case 'bioc':
      return yield* readBiocXml(found.file, reading);
    case 'fhir':
    case 'bioc-json':
    case 'annotated-json':
      return yield* readJson(found.format, found.file, reading);
    case 'json-table':
      return yield* readJsonTable(found, reading);
    case 'table':
    case 'xlsx':
      return yield* readSheets(found.sheets, reading);
  }
}
