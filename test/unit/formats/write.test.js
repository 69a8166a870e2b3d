import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeDocuments } from '../../../electron/engine/formats/write.ts';
import { flattenSpans } from '../../../electron/engine/text/flatten.ts';
import { scratchFolder } from '../../support/shared.js';
import { documentsOf, folderWith, readAll } from './support.js';

const note = {
  id: 'n',
  patient: '007',
  text: '🤒 left and right knee',
  spans: [
    { start: 12, end: 22, label: 'body site', confidence: 0.987654 },
    {
      start: 3,
      end: 22,
      label: 'site',
      fragments: [
        [3, 7],
        [18, 22],
      ],
    },
  ],
};
const blank = { id: 'blank', text: '', spans: [] };

async function exported(format, documents) {
  const path = join(scratchFolder(), 'new', `out.${format}`);
  const summary = await writeDocuments(format, documents, path);
  return { ...summary, content: format === 'brat' ? null : readFileSync(path, 'utf8') };
}

/** Notes whose spans may overlap, have fragments, cut tokens and cross lines. */
const notes = fc
  .array(
    fc.tuple(
      fc.constantFrom('pain', '81mg', '🤒', 'é', 'µg', '.', '#', '"', 'No', 'O', '漢'),
      fc.constantFrom('', ' ', '\t', '\n', '\r\n', '\r', ' \n\n'),
    ),
    { minLength: 1, maxLength: 12 },
  )
  .chain((parts) => {
    let text = '';
    const words = parts.map(([word, gap]) => [text.length, (text += word + gap).length - gap.length]);
    const index = fc.nat(words.length - 1);
    const span = fc
      .tuple(index, index, fc.boolean(), fc.constantFrom('a', 'b-c'))
      .map(([i, j, split, label]) => {
        const [first, last] = [words[Math.min(i, j)], words[Math.max(i, j)]];
        const whole = { start: first[0], end: last[1], label };
        return split && Math.abs(i - j) > 1 ? { ...whole, fragments: [first, last] } : whole;
      });
    const spans = fc.uniqueArray(span, { selector: (value) => JSON.stringify(value), maxLength: 5 });
    return fc.record({ text: fc.constant(text), spans });
  });
const corpora = fc
  .array(notes, { minLength: 1, maxLength: 3 })
  .map((list) => list.map((one, i) => ({ id: `ward é/${i}`, ...one })));

it('writes JSON Lines in code points, with a line for every document', async () => {
  const { content, ...summary } = await exported('jsonl', [note, blank]);
  expect(summary).toMatchObject({ documents: 2, spans: 2, losses: [] });
  expect(
    content
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    {
      id: 'n',
      patient: '007',
      text: note.text,
      entities: [
        {
          start: 2,
          end: 21,
          text: 'left knee',
          label: 'site',
          fragments: [
            [2, 6],
            [17, 21],
          ],
        },
        { start: 11, end: 21, text: 'right knee', label: 'body site', confidence: 0.9877 },
      ],
    },
    { id: 'blank', text: '', entities: [], annotated: true },
  ]);
});

it('writes CSV in which no cell is a formula', async () => {
  const risky = { id: '=1+1', text: ' -2,\n"x"', spans: [{ start: 0, end: 8, label: '@a' }] };
  const { content, losses } = await exported('csv', [note, blank, risky]);
  expect(
    content.startsWith(
      '\uFEFFid,patient,date,type,start,end,text,label,confidence,fragments,assertion,asserted_by,cue,section,context,',
    ),
  ).toBe(true);
  expect(
    parse(content, { bom: true })
      .slice(1)
      .map((row) => row.slice(0, 10)),
  ).toEqual([
    ['n', '007', '', '', '2', '21', 'left knee', 'site', '', '2 6;17 21'],
    ['n', '007', '', '', '11', '21', 'right knee', 'body site', '0.9877', ''],
    ["'=1+1", '', '', '', '0', '8', '\' -2, "x"', "'@a", '', ''],
  ]);
  expect(parse(content, { bom: true, columns: true }).at(-1).context).toBe('\'-2, "x"');
  expect(losses).toEqual([
    expect.stringContaining('1 document without entities'),
    expect.stringContaining('1 row'),
  ]);
});

describe('brat', () => {
  it('gives the same documents back', async () => {
    const property = fc.asyncProperty(corpora, async (documents) => {
      const { path, losses } = await exported('brat', documents);
      const items = await readAll(path);
      const unordered = (document) => ({ ...document, spans: new Set(document.spans) });
      expect(documentsOf(items).map(unordered)).toEqual(documents.map(unordered));
      expect([...losses, ...items.flatMap((item) => item.lines)]).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  }, 60_000);

  it('says what it could not hold', async () => {
    const { path, losses } = await exported('brat', [note]);
    expect(readFileSync(join(path, 'n.ann'), 'utf8')).toBe(
      'T1\tsite 2 6;17 21\tleft knee\nT2\tbody_site 11 21\tright knee\n',
    );
    expect(losses.join()).toMatch(/confidence of 1 span.*patient of 1 document.*no space in a label/);
  });

  it('keeps every document inside the folder and apart, whatever its id', async () => {
    const ids = [
      '../up',
      '/abs',
      'C:\\x',
      'CON',
      'a',
      'A',
      'a',
      'a~2',
      'a.txt/b',
      '',
      '.git/x',
      '~$x',
      'é'.repeat(300),
    ];
    const { path, losses } = await exported(
      'brat',
      ids.map((id, i) => ({ id, text: `note ${i}`, spans: null })),
    );
    expect(readdirSync(join(path, '..'))).toEqual(['out.brat']);
    const back = documentsOf(await readAll(path));
    expect(new Set(back.map(({ text }) => text)).size).toBe(ids.length);
    expect(new Set(back.map(({ id }) => id.toLowerCase())).size).toBe(ids.length);
    expect(losses).toEqual([expect.stringContaining('12 documents')]);
  });

  it('adds to a folder, but changes nothing in it', async () => {
    const folder = folderWith({ 'n.ann': 'mine' });
    await expect(writeDocuments('brat', [blank, note], folder)).rejects.toMatchObject({
      code: 'already-exists',
    });
    expect(readdirSync(folder)).toEqual(['n.ann']);
    await writeDocuments('brat', [blank], folder);
    await writeDocuments('brat', [blank], folder);
    expect(readdirSync(folder).sort()).toEqual(['blank.ann', 'blank.txt', 'n.ann']);
    expect(readFileSync(join(folder, 'n.ann'), 'utf8')).toBe('mine');
  });
});

describe('CoNLL', () => {
  it('cuts tokens at span edges and ends no sentence inside a span', async () => {
    const spans = [
      { start: 4, end: 16, label: 'x' },
      { start: 5, end: 6, label: 'y' },
    ];
    const { content, losses } = await exported('conll', [
      { id: 'a b', text: 'postfall. Injury. Well', spans },
    ]);
    expect(content).toBe(
      '-DOCSTART-\tid=a%20b\tO\n\npost\tO\nfall\tB-x\n.\tI-x\nInjury\tI-x\n.\tO\n\nWell\tO\n\n',
    );
    expect(losses[0]).toContain('1 span overlapping');
  });

  it('loses only overlaps and fragments', async () => {
    const bare = (text) => text.replace(/\s/g, '');
    const essence = ({ id, text, spans }) => [
      id,
      bare(text),
      flattenSpans(spans).kept.map(({ start, end, label }) => [
        bare(text.slice(0, start)),
        bare(text.slice(start, end)),
        label,
      ]),
    ];
    const property = fc.asyncProperty(corpora, async (documents) => {
      const { path } = await exported('conll', [...documents, blank]);
      expect(documentsOf(await readAll(path)).map(essence)).toEqual([...documents, blank].map(essence));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  }, 60_000);
});

describe('output', () => {
  function* cancelled() {
    yield note;
    throw new Error('cancelled');
  }

  it('leaves nothing half-made, and an earlier file whole', async () => {
    const folder = folderWith({ out: 'earlier' });
    await expect(
      writeDocuments('jsonl', cancelled(), join(folder, 'out'), { overwrite: true }),
    ).rejects.toThrow('cancelled');
    await expect(writeDocuments('brat', cancelled(), join(folder, 'brat'))).rejects.toThrow('cancelled');
    expect(readdirSync(folder)).toEqual(['out']);
    expect(readFileSync(join(folder, 'out'), 'utf8')).toBe('earlier');
  });

  it.skipIf(!existsSync('/dev/full'))('names a full disk', async () => {
    await expect(writeDocuments('jsonl', [note], '/dev/full')).rejects.toMatchObject({ code: 'disk-full' });
  });

  it('refuses the wrong kind of destination', async () => {
    const folder = folderWith({ file: '' });
    for (const [format, out] of [
      ['brat', new Writable()],
      ['brat', join(folder, 'file')],
      ['csv', folder],
      ['csv', join(folder, 'file/x')],
    ]) {
      await expect(writeDocuments(format, [note], out)).rejects.toMatchObject({ code: 'usage' });
    }
  });

  it('waits for a slow stream, and leaves it open', async () => {
    let made = 0;
    const ahead = [];
    const out = new Writable({
      highWaterMark: 1,
      write(chunk, encoding, done) {
        ahead.push(made - ahead.length);
        setImmediate(done);
      },
    });
    function* documents() {
      while (made++ < 50) yield note;
    }
    await writeDocuments('jsonl', documents(), out);
    expect(ahead).toHaveLength(50);
    expect(Math.max(...ahead)).toBeLessThan(4);
    expect(out.writableEnded).toBe(false);
  });
});
