// What one workstation found, for another to take in: gzipped JSON Lines of hashes, offsets and labels, with no text.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline, Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import type { Output } from '../../contract/call.ts';
import { UserError } from '../../contract/errors.ts';
import { writeWholeFile } from './output/output.ts';

const KIND = 'chartmark-results';
const VERSION = 2;

const heading = z.object({
  kind: z.literal(KIND),
  version: z.number(),
  model: z.string(),
  /** Tells a model from another of the same name, and finds it under another name. */
  modelMadeAt: z.string(),
});
const offset = z.number().int().min(0);
const note = z.object({
  /** Of its text. */
  hash: z.string(),
  /** Offsets count UTF-16 units. */
  spans: z.array(z.tuple([offset, offset, z.string(), z.number().nullable()])),
  /** The places among `spans` of the treatments that are drugs. Version 1 has neither these nor `fields`. */
  drugs: z.array(offset).default([]),
  /** Dosages, routes, frequencies and durations. */
  fields: z.array(z.tuple([offset, offset, z.string()])).default([]),
});
export type ResultsHeading = Pick<z.infer<typeof heading>, 'model' | 'modelMadeAt'>;
export type NoteResults = z.infer<typeof note>;

export async function writeResults(
  output: Output,
  about: ResultsHeading,
  notes: AsyncIterable<NoteResults>,
): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify({ kind: KIND, version: VERSION, ...about })}\n`;
    for await (const one of notes) yield `${JSON.stringify(one)}\n`;
  }
  const packed = pipeline(Readable.from(lines()), createGzip(), () => {});
  await writeWholeFile({ ...output, format: 'results' }, packed);
}

/** The heading, then each note. Only at the end does the checksum show whether they were right. */
export async function* readResults(path: string): AsyncGenerator<ResultsHeading | NoteResults> {
  const input = pipeline(createReadStream(path), createGunzip(), () => {});
  let isRecognised = false;
  try {
    for await (const line of createInterface({ input })) {
      if (isRecognised) {
        yield note.parse(JSON.parse(line));
        continue;
      }
      const about = heading.parse(JSON.parse(line));
      if (about.version > VERSION)
        throw new UserError('newer-format', `${path} was written by a newer Chartmark. Upgrade to merge it.`);
      isRecognised = true;
      yield about;
    }
    if (!isRecognised) throw new Error('It is empty.');
  } catch (error) {
    if (error instanceof UserError || 'syscall' in (error as Error)) throw error;
    throw new UserError(
      'damaged',
      `${path} is ${isRecognised ? '' : 'not a file of Chartmark results, or is '}damaged or cut short. Nothing was merged.`,
    );
  } finally {
    input.destroy();
  }
}
