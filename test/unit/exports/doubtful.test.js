import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { runCommand } from '../../support/command.js';
import { annotatedScan, fileNotes } from '../../support/scanned-notes.js';
import { scratchFolder } from '../../support/shared.js';
import { exported, newWorkspace, parseLines, run } from '../../support/workspace.js';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { writeDocuments } from '../../../electron/engine/formats/write.ts';
import { runSteps } from '../../../electron/engine/workflows/pipeline/pipeline.ts';
import { folderWith } from '../formats/support.js';

const note = () =>
  annotatedScan(
    'fax',
    [
      '𝓐 {Denies} [[fever]]. Has [[{asthma}]] and [[gout]].',
      'Takes [[warfarin|drug]] [[{5} mg|dosage]] [[daily|frequency]].\nTakes [[aspirin|drug]] [[81 mg|dosage]].',
    ],
    { patient: '17', date: '2024-03-01' },
  );

let workspace;
beforeAll(() => fileNotes((workspace = newWorkspace()), 'faxes', [note()]));

async function written(format, request = {}) {
  const out = join(scratchFolder(), format === 'csv' ? 'out.csv' : 'out');
  const { losses } = await run(workspace, { kind: 'export', corpus: 'faxes', format, out, ...request });
  return { losses, read: (name = '') => readFileSync(join(out, name), 'utf8') };
}
const rowsOf = (csv) => parse(csv, { columns: true, bom: true });
const sheet = async (request) => rowsOf((await written('csv', request)).read());
const flagged = ({ entities }) => entities.filter(({ doubtful }) => doubtful).map(({ text }) => text);
const FLAGGED = ['fever', 'asthma', '5 mg'];

describe('what rests on a doubtful word', () => {
  it('is flagged in JSON Lines, and stays so through an import', async () => {
    const [line] = await exported(workspace, { corpus: 'faxes' });
    expect(flagged(line)).toEqual(FLAGGED);
    expect(line.medications.map(({ dosage }) => dosage[0].doubtful)).toEqual([true, undefined]);
    expect(line.doubtfulWords.map(({ start, end }) => [...line.text].slice(start, end).join(''))).toEqual([
      'Denies',
      'asthma',
      '5',
    ]);

    const other = newWorkspace();
    await run(other, {
      kind: 'import',
      corpus: 'copy',
      paths: [folderWith({ 'a.jsonl': JSON.stringify(line) })],
    });
    expect(await exported(other, { corpus: 'copy' })).toEqual([line]);
  });

  it('is flagged straight from a file’s pages, as `tag` writes it', async () => {
    const document = note();
    const { spans } = runSteps(new Rulebook(builtInRules), document);
    const out = join(scratchFolder(), 'out.jsonl');
    await writeDocuments('jsonl', [{ ...document, spans }], out);
    expect(flagged(parseLines(readFileSync(out, 'utf8'))[0])).toEqual(FLAGGED);
  });

  it('has a column in every sheet', async () => {
    expect((await sheet()).filter(({ doubtful }) => doubtful === 'true').map(({ text }) => text)).toEqual(
      FLAGGED,
    );
    expect(await sheet({ rows: 'medications' })).toMatchObject([
      { drug: 'warfarin', doubtful: 'dosage' },
      { drug: 'aspirin', doubtful: '' },
    ]);
    expect(await sheet({ rows: 'patients' })).toMatchObject([
      { doubtful: '3', evidence: expect.stringContaining('absent, doubtful: ') },
    ]);
  });

  it('can be exported alone, and brings a drug whose dose is doubtful', async () => {
    const filter = { doubtful: true };
    expect((await sheet({ filter })).map(({ text }) => text)).toEqual(FLAGGED);
    expect((await sheet({ filter, rows: 'medications' })).map(({ drug }) => drug)).toEqual(['warfarin']);
  });

  it('is a modifier in OMOP', async () => {
    const terms = rowsOf((await written('omop')).read('NOTE_NLP.csv'));
    const doubtful = terms.filter(({ term_modifiers: own }) => own.split(';').includes('doubtful=true'));
    expect(doubtful.map((term) => term.lexical_variant)).toEqual(FLAGGED);
  });

  it('is a tag and a sentence in FHIR', async () => {
    const { read } = await written('fhir');
    const doubts = (type) =>
      parseLines(read(`${type}.ndjson`)).map(({ meta, note: [{ text }] }) => [
        meta.tag.some(({ code }) => code === 'doubtful'),
        /with doubt: (.*)\./.exec(text)?.[1],
      ]);
    expect(doubts('Condition')).toEqual([
      [true, 'name'],
      [false, undefined],
    ]);
    expect(doubts('MedicationStatement')).toEqual([
      [true, 'dosage'],
      [false, undefined],
    ]);
  });

  it('is an attribute in brat', async () => {
    expect((await written('brat')).read('fax.ann').match(/^A.*/gm)).toEqual([
      'A1\tDoubtful T1',
      'A2\tDoubtful T2',
      'A3\tDoubtful T5',
    ]);
  });

  it.each([
    ['conll', '3 spans'],
    ['i2b2-2010', '2 spans'],
    ['i2b2-2009', '1 span'],
  ])('is among the losses of %s', async (format, spans) => {
    expect((await written(format)).losses).toContain(
      `The format cannot flag ${spans} as resting on a doubtful word of a scan.`,
    );
  });
});

describe('record scan', () => {
  it('lists and saves a note’s pages and doubtful words', async () => {
    const out = join(scratchFolder(), 'pages');
    const { stdout } = await runCommand([
      '--workspace',
      workspace.access.path,
      '--json',
      'record',
      'scan',
      'fax',
      '--corpus',
      'faxes',
      '--out',
      out,
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      pages: [
        { page: 1, state: 'read' },
        { page: 2, state: 'read' },
      ],
      doubtfulWords: [
        { page: 1, start: 2, text: 'Denies' },
        { text: 'asthma' },
        { page: 2, text: '5', box: [150, 0, 10, 20] },
      ],
    });
    expect(readFileSync(join(out, 'fax-page-2.png'))).toEqual(note().pages[1].page.image);
    expect(rowsOf(readFileSync(join(out, 'fax-doubtful-words.csv'))).at(-1)).toMatchObject({
      page: '2',
      text: '5',
      left: '150',
    });
  });
});
