import { describe, expect, it } from 'vitest';
import { segment } from '../../../electron/engine/text/segment.ts';
import { documentsOf, mentionsOf, readFiles } from './support.js';

const brat = (text, annotations, options) => readFiles({ 'a.txt': text, 'a.ann': annotations }, options);
const placesOf = (item) => item.documents[0].document.spans.map(({ start, end }) => [start, end]);

describe('brat', () => {
  it.each([
    ['UTF-16 units', '🤒 gout', '3 7'],
    ['UTF-8 bytes', 'é🤒 gout', '7 11'],
    ['a CRLF line end as one', 'a\r\nb\r\ngout', '4 8'],
    ['each line end as two', 'a\nb\ngout', '6 10'],
    ['byte-order mark', '\uFEFFa gout', '3 7'],
    ['accent as one', 'e\u0301e\u0301 gout', '3 7'],
    ['UTF-16 units and a CRLF', '🤒🤒\r\ngout', '5 9'],
  ])('repairs offsets that count %s', async (reason, text, offsets) => {
    const item = await brat(text, `T1\tproblem ${offsets}\tgout\n`);
    expect(mentionsOf(item)).toEqual(['problem:gout']);
    expect(item.lines).toMatchObject([
      { item: 'T1', outcome: 'repaired', reason: expect.stringContaining(reason) },
    ]);
  });

  it('counts by the whole file, so that a repeated word is not matched by luck', async () => {
    const item = await brat('\r\n\r\n\r\nno no gout', 'T1\tx 6 8\tno\nT2\tx 9 13\tgout\n');
    expect(placesOf(item)).toEqual([
      [9, 11],
      [12, 16],
    ]);
  });

  it('drops a span that two conventions put in different places', async () => {
    const item = await brat('🤒🤒\r\n\r\n\r\nab   ab', 'T1\tx 10 12\tab\n');
    expect(item.lines).toMatchObject([{ outcome: 'dropped', reason: expect.stringContaining('Two ways') }]);
  });

  it('accounts for every span and quotes none', async () => {
    const lines = [
      'T1\tx 0 4\tgout',
      'T2\tx 0 4\tgout',
      'T3\tx 6 10\tflare',
      'T4\tx 90 94\tgout',
      'T5\tx 4 4\t',
      'T6\tgout',
      'T7\tx 4 10\tflare',
      'T8\tx 0 4',
      'R1\tr Arg1:T1 Arg2:T7',
    ];
    const item = await brat('gout flare', lines.join('\r\n'));
    expect(item.spans).toEqual({ read: 8, kept: 1, repaired: 1, dropped: 6 });
    expect(placesOf(item)).toEqual([
      [0, 4],
      [5, 10],
    ]);
    expect(item.lines.map((line) => line.item)).toEqual(['T2', 'T3', 'T4', 'T5', 'T6', 'T7', 'T8', null]);
    expect(item.lines.at(-1).reason).toContain('1 relation');
    expect(JSON.stringify(item.lines)).not.toMatch(/gout|flare/);
  });

  it.each(['T1\tx 0 5;6 10\tchest pain', 'T1\tx 0 10\tchest\npain', 'T1 x 0 10 chest pain'])(
    'reads a span across a line break from %j',
    async (line) => {
      expect((await brat('chest\npain', line)).documents[0].document.spans).toEqual([
        { start: 0, end: 10, label: 'x' },
      ]);
    },
  );

  it('tells an empty annotation file from none, and from one that is not read', async () => {
    const spansOf = (item) => item.documents[0].document.spans;
    expect(spansOf(await brat('gout', ''))).toEqual([]);
    expect(spansOf(await brat('gout', 'T1\tx 0 4\tgout', { annotations: false }))).toBeNull();
    expect((await brat('gout', '', { format: 'text' })).lines[0].reason).toContain('was not read');
    expect((await brat('gout', 'some words')).kind).toBe('skipped');
  });

  it('counts the spans of an annotation file with no text', async () => {
    const item = await readFiles({ 'a.ann': 'T1\tx 0 4\tgout\n' });
    expect(item).toMatchObject({ kind: 'skipped', spans: { read: 1, kept: 0, repaired: 0, dropped: 1 } });
  });
});

describe('CoNLL', () => {
  const rows = (tags, row = (word, tag) => `${word}\t${tag}`) =>
    ['#', 'gout', 'chest', 'pain', '.'].map((word, i) => row(word, tags.split(' ')[i], i)).join('\n');
  const bio = 'O B-x B-x I-x O';

  it.each([
    ['IOB1', 'a.iob', rows('O I-x B-x I-x O')],
    ['BIOES', 'a.conll', rows('O S-x B-x E-x O')],
    ['BILOU in lower case', 'a.bio', rows('o u-x b-x l-x o')],
    ['a .txt by its content', 'a.txt', rows(bio, (word, tag) => `${word} ${tag}`)],
    ['a column of chunks', 'a.conll', rows(bio, (word, tag) => `${word} NN B-NP ${tag}`)],
    ['numbered rows and a last column', 'a.tsv', rows(bio, (word, tag, i) => `${i + 1}\t${word}\t${tag}\t_`)],
    [
      'a title, a header and CRLF',
      'a.tsv',
      `Ward list\n\nToken\tTag\n${rows(bio)}\n\t\n`.replaceAll('\n', '\r\n'),
    ],
    ['comments', 'a.conll', `# text = group O\n${rows(bio)}`],
    ['quotes and semicolons', 'a.tsv', rows(bio, (word, tag) => `"${word}";"${tag}"`)],
  ])('reads %s', async (_, name, content) => {
    const item = await readFiles({ [name]: content });
    expect(documentsOf([item])).toMatchObject([{ id: 'a', text: '# gout chest pain .' }]);
    expect(mentionsOf(item)).toEqual(['x:gout', 'x:chest pain']);
    expect(item.spans).toEqual({ read: 2, kept: 2, repaired: 0, dropped: 0 });
  });

  it('keeps documents and sentences apart', async () => {
    const item = await readFiles({
      'a.conll': '-DOCSTART- O\n\nof I-x\n\nthe I-x\n-DOCSTART- O\nend O\n-DOCSTART- O\n',
    });
    const documents = documentsOf([item]);
    expect(documents.map(({ id }) => id)).toEqual(['a/1', 'a/2']);
    expect([...segment(documents[0].text)]).toHaveLength(2);
    expect(mentionsOf(item)).toEqual(['x:of', 'x:the']);
  });

  it('reports slips in the tags', async () => {
    const item = await readFiles({ 'a.conll': 'a B-x\nb O\nc B-x\nd I-y\ne Q-x\nf O\n' });
    expect(item.spans).toEqual({ read: 4, kept: 2, repaired: 1, dropped: 1 });
    expect(item.lines.map((line) => [line.item, line.outcome])).toEqual([
      ['line 4', 'repaired'],
      ['line 5', 'dropped'],
    ]);
  });

  it('reports a slip in the very first tag, and keeps its token', async () => {
    const item = await readFiles({ 'a.conll': 'gout Q-x\nb O\nc B-x\nd O\n' });
    expect(item.documents[0].document.text).toBe('gout b c d');
    expect(item.spans).toEqual({ read: 2, kept: 1, repaired: 0, dropped: 1 });
  });
});

describe('PubTator', () => {
  const record =
    '71|t|Gout |t| flare\n71|a|Colchicine helped.\n71\t0\t4\tGout\tDisease\tD1\n71\t15\t25\tColchicine\tChemical\t\n';

  it.each([
    ['added later', record.replaceAll('\n', '  \n'), 'Gout |t| flare\nColchicine helped.'],
    [
      'counted by the offsets',
      record.replace('flare', 'flare ').replace('15\t25', '16\t26'),
      'Gout |t| flare \nColchicine helped.',
    ],
  ])('keeps every span when spaces after the title were %s', async (_, content, text) => {
    const item = await readFiles({ 'a.txt': content });
    expect(documentsOf([item])).toMatchObject([{ text }]);
    expect(mentionsOf(item)).toEqual(['Disease:Gout', 'Chemical:Colchicine']);
  });

  it('returns both records with one id, and accounts for stray mentions', async () => {
    const item = await readFiles({
      'a.txt': `\n${record}71\tCID\tD1\tD2\n\n${record}99\t0\t4\tGout\tDisease\tD1\n`,
    });
    const expected = { id: '71', text: 'Gout |t| flare\nColchicine helped.' };
    expect(documentsOf([item])).toMatchObject([expected, expected]);
    expect(mentionsOf(item).slice(2)).toEqual(['Disease:Gout', 'Chemical:Colchicine']);
    expect(item.spans).toEqual({ read: 5, kept: 4, repaired: 0, dropped: 1 });
    expect(item.lines.at(-1).reason).toContain('Left out: 1 relation.');
  });

  it('gives the text alone when asked', async () => {
    const item = await readFiles({ 'a.txt': record }, { annotations: false });
    expect(item).toMatchObject({
      format: 'pubtator',
      spans: { read: 0 },
      documents: [{ document: { spans: null } }],
    });
  });
});
