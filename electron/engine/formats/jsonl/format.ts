import { opensWith } from '../output/file-opening.ts';
import type { Reader } from '../reader.ts';
import type { Writer } from '../writer.ts';
import { jsonLine } from './write.ts';

/** A line begins with its whole note. */
const LINE_BYTES = 2 ** 23;

export const jsonlReader: Reader = {
  name: 'annotated-json',
  description: 'annotated JSON',
  patientIds: 'bare',
  async recognise({ file, source, isJson, records }) {
    if (!isJson || source.format === 'table') return false;
    const { isAnnotatedRecord, readAnnotated } = await import('./read.ts');
    return (
      (await records()).some(isAnnotatedRecord) && { read: async (reading) => readAnnotated(file, reading) }
    );
  },
};

export const jsonlWriter: Writer = {
  name: 'jsonl',
  label: 'JSON Lines',
  use: 'One line for each record, with its text and entities.',
  holdsNotes: true,
  async *chunks(documents, writing) {
    for await (const document of documents) yield jsonLine(document, writing);
  },
  wrote: opensWith(
    /^\{"id":".*?","entities":\[(?:\],"annotated":|\{"start":\d+,"end":\d+,"text":"[^{}]*?","(?:confidence|assertedBy)":)/,
    LINE_BYTES,
  ),
};
