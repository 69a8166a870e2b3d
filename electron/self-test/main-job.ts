// The checks that the window and the command line share: the main job, from notes to a spreadsheet.
import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import type { JobKind, jobRequest, JobResults } from '../contract/jobs.ts';
import { faxBytes } from './fax.ts';
import { filesWithMarker } from './marker.ts';
import { ENTITY_COUNT, MARKER, NOTE_COUNT, writeNotes } from './notes.ts';
import { demand, type Check } from './report.ts';

type JobFields<Kind extends JobKind> = Omit<Extract<z.input<typeof jobRequest>, { kind: Kind }>, 'kind'>;

/** One way into the engine. */
export interface Driver {
  createWorkspace(path: string, passphrase: string): Promise<void>;
  run<Kind extends JobKind>(kind: Kind, fields: JobFields<Kind>): Promise<JobResults[Kind]>;
}

const corpus = 'self-test';
const model = 'self-test';
const deviceNames = { cpu: 'native TensorFlow', gpu: 'the graphics card', wasm: 'WebAssembly' };

/** Everything is written below `folder`, which the caller removes. */
export function mainJobChecks(driver: Driver, folder: string): Check[] {
  const [notes, workspace, backups, out] = ['notes', 'workspace', 'backups', 'entities.csv'].map((name) =>
    join(folder, name),
  );
  return [
    {
      name: 'Workspace',
      async run() {
        await driver.createWorkspace(workspace, randomBytes(16).toString('hex'));
        return 'made an encrypted one, to be thrown away';
      },
    },
    {
      name: 'Import',
      async run() {
        writeNotes(notes);
        const { imported, spans } = await driver.run('import', { corpus, paths: [notes] });
        const found = `${imported} invented notes with ${spans.kept} annotations`;
        return demand(imported === NOTE_COUNT && spans.kept === ENTITY_COUNT, found);
      },
    },
    {
      name: 'Training',
      async run() {
        const { device } = await driver.run('train', {
          corpus,
          name: model,
          recipe: 'stacked-crf',
          embedding: 'starter',
          settings: { depth: 1, units: 16, batchSize: 8, learningRate: 0.03, epochs: 6, seed: 1 },
          threads: 1,
        });
        return `a small tagger over the built-in vectors, on ${deviceNames[device]}`;
      },
    },
    {
      name: 'Extraction',
      async run() {
        const { entities } = await driver.run('extract', { corpus, model, threads: 1 });
        return demand(entities === ENTITY_COUNT, `${entities} entities found, of ${ENTITY_COUNT}`);
      },
    },
    {
      name: 'Export',
      async run() {
        await driver.run('export', { corpus, model, format: 'csv', out });
        const rows = readFileSync(out, 'utf8').match(/,(problem|treatment),/g)?.length ?? 0;
        return demand(rows === ENTITY_COUNT, `${rows} rows in a CSV file`);
      },
    },
    {
      name: 'Scan',
      async run() {
        const [fax, faxOut] = ['fax.tif', 'fax-entities.csv'].map((name) => join(folder, name));
        writeFileSync(fax, faxBytes());
        await driver.run('import', { corpus: 'fax', paths: [fax] });
        await driver.run('extract', { corpus: 'fax', model, threads: 1 });
        await driver.run('export', { corpus: 'fax', model, format: 'csv', out: faxOut });
        const rows = readFileSync(faxOut, 'utf8');
        const isRead = rows.includes(',aspirin,treatment,') && rows.includes(MARKER);
        return demand(isRead, `${isRead ? 'read' : 'misread'} an invented fax`);
      },
    },
    {
      name: 'Backup',
      async run() {
        mkdirSync(backups);
        const { encrypted } = await driver.run('backup', { out: backups });
        return demand(encrypted, `wrote ${encrypted ? 'an encrypted' : 'a readable'} one, and read it back`);
      },
    },
    {
      name: 'Encryption',
      async run() {
        const readable = [workspace, backups].flatMap(filesWithMarker).length;
        return demand(
          readable === 0,
          `note text can be read in ${readable || 'none'} of the files of the workspace and its backup`,
        );
      },
    },
  ];
}
