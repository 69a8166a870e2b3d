// Linking in a workspace: a layer's vocabularies, learning, matched terms, and finding spans by concept.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { conceptKey } from '../../../electron/contract/concepts/links.ts';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { addLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { readIndexes } from '../../../electron/engine/store/block-index/block-index.ts';
import { noteOf } from '../../../electron/engine/store/documents.ts';
import { saveGivenConcepts } from '../../../electron/engine/store/links/given-concepts.ts';
import { findMatches, prepareIndexes } from '../../../electron/engine/store/queries/find-matches.ts';
import { entitiesOf } from '../../../electron/engine/store/spans.ts';
import { DocumentTagger } from '../../../electron/engine/taggers/document-tagger.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { deleteNamed, erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { countStale, rerunInEveryLayer } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { notesFile } from '../../support/ward-notes.js';
import { exported, newWorkspace, parseLines, run } from '../../support/workspace.js';

const fileOf = (name, content) => join(writeFiles({ [name]: content }), name);
let workspace;

const importList = (rows) =>
  run(workspace, { kind: 'vocabulary-import', name: 'Own', path: fileOf('own.csv', `code,term\n${rows}`) });

/** Each mention is `[[words|code]]`. */
function importCoded(corpus, marked, split) {
  const { text, spans } = fromBrackets(marked);
  const lines = spans.map(
    ({ start, end, label }) => `10001\t${start}\t${end}\t${text.slice(start, end)}\tproblem\t${label}`,
  );
  const paths = [fileOf('coded.pubtator', [`10001|t|${text}`, ...lines].join('\n'))];
  return run(workspace, { kind: 'import', corpus, split, paths });
}

const codesOf = async (request) =>
  (await exported(workspace, request)).flatMap(({ entities }) =>
    entities.map(({ concept }) => concept?.code),
  );

beforeEach(async () => {
  workspace = newWorkspace();
  await importList('H1,Heart failure\nG1,Gout\nZ1,ward round');
});
afterEach(() => vi.restoreAllMocks());

it('links a run again when its vocabulary is chosen, replaced or deleted, and tags only once', async () => {
  const tag = vi.spyOn(DocumentTagger.prototype, 'tag');
  const request = { corpus: 'c', model: 'starter' };
  await run(workspace, { kind: 'import', corpus: 'c', paths: [fileOf('a.txt', 'She has heart failure.')] });
  await run(workspace, { kind: 'extract', ...request });
  expect(await codesOf(request)).toEqual(['heart-failure']);
  await run(workspace, { kind: 'link', ...request, vocabularies: ['own'] });
  expect(await codesOf(request)).toEqual(['H1']);
  deleteNamed(workspace, 'vocabulary', 'own');
  expect(countStale(workspace)).toBe(1);
  expect(await codesOf(request)).toEqual(['heart-failure']);
  await importList('H2,Cardiac failure');
  expect(await codesOf(request)).toEqual(['H2']);
  expect(tag).toHaveBeenCalledOnce();

  await run(workspace, { kind: 'ingest', corpus: 'c', paths: [notesFile([['b', '2', 'He has CHF.']])] });
  expect(new Set(await codesOf(request))).toEqual(new Set(['H2']));
});

it('adds matched terms to a run with their assertions, and takes them away again', async () => {
  const request = { corpus: 'c', model: 'starter' };
  const paths = [fileOf('a.txt', 'She has gout. There was no ward round.')];
  await run(workspace, { kind: 'import', corpus: 'c', paths });
  await run(workspace, { kind: 'extract', ...request, vocabularies: ['own'], matchTerms: true });
  const [{ entities }] = await exported(workspace, request);
  expect(entities.at(-1)).toMatchObject({
    text: 'ward round',
    isTerm: true,
    assertion: 'absent',
    concept: { code: 'Z1' },
  });

  const words = [
    'tag',
    ...paths,
    '--vocabulary',
    'own',
    '--match-terms',
    '--workspace',
    workspace.access.path,
  ];
  expect(parseLines((await runCommand(words)).stdout)[0].entities).toEqual(entities);

  expect(await run(workspace, { kind: 'link', ...request })).toMatchObject({
    vocabularies: ['Own'],
    matched: 0,
  });
  expect(await codesOf(request)).toEqual(['G1']);
});

it("scores the linker against a file's codes, keeps them, and forgets what a deleted corpus taught", async () => {
  await importCoded('gold', 'Has [[gout|G1]], [[dropsy|H1]] and [[heart failure|G1]].');
  await importCoded('lessons', 'The [[dropsy|MESH:H1]] is worse.');
  await run(workspace, {
    kind: 'import',
    corpus: 'plain',
    paths: [notesFile([['a', '1', 'Some [[dropsy]].']])],
  });
  const link = (corpus, learn) => run(workspace, { kind: 'link', corpus, vocabularies: ['own'], learn });
  expect((await link('gold')).score).toMatchObject({ mentions: 3, linked: 2, right: 1 });
  expect(await link('gold', ['lessons'])).toMatchObject({ given: 3, accuracy: 200 / 3, warnings: [] });
  expect((await link('gold', ['gold'])).warnings).toEqual([
    expect.stringContaining('learned from 1 of the 1'),
  ]);
  const [{ entities }] = await exported(workspace, { corpus: 'gold' });
  expect(entities[2]).toMatchObject({
    linkedBy: 'file',
    concept: { vocabulary: 'Own', code: 'G1', name: 'Gout' },
  });

  await link('plain', ['lessons']);
  expect(await codesOf({ corpus: 'plain' })).toEqual(['H1']);
  erase(workspace, { kind: 'corpus', name: 'lessons' });
  expect(await codesOf({ corpus: 'plain' })).not.toEqual(['H1']);
});

it("scores a model's links when it is evaluated", async () => {
  await importCoded('gold', 'She has [[gout|G1]].');
  await run(workspace, { kind: 'link', corpus: 'gold', vocabularies: ['own'] });
  const { links } = await run(workspace, { kind: 'evaluate', corpus: 'gold', model: 'starter' });
  expect(links).toEqual({ mentions: 1, linked: 1, right: 1, accuracy: 100 });
});

it('refuses what cannot be linked or learned, and says why', async () => {
  await importCoded('held', 'Has [[gout|G1]].', 'test');
  await run(workspace, { kind: 'import', corpus: 'bare', paths: [fileOf('a.txt', 'Gout.')] });
  const link = (request) => expect(run(workspace, { kind: 'link', corpus: 'held', ...request })).rejects;
  await link({ corpus: 'bare' }).toThrow('has no annotations to link');
  await link({ vocabularies: ['snomed'] }).toThrow('Choose from: core, Own');
  await link({ learn: ['held'] }).toThrow('outside a test split');
  await link({ matchTerms: true }).toThrow("only in a model's run");
});

it("keeps a file's code when the label changes, and puts a person's before it", async () => {
  await importCoded('gold', '[[Gout|X9]] again.');
  const span = { start: 0, end: 4, label: 'problem' };
  addLabel(workspace, 1, 'finding');
  editAnnotations(workspace, 1, { remove: [span], add: [{ ...span, label: 'finding' }] });
  expect(await codesOf({ corpus: 'gold' })).toEqual(['X9']);
  workspace.write(() => {
    saveGivenConcepts(workspace, 1, { pieces: [[0, 4]], giver: 'person', label: 'finding', concepts: [] });
    rerunInEveryLayer(workspace, noteOf(workspace, 1));
  });
  expect(entitiesOf(workspace, 1, 1).map(({ concept, linkedBy }) => [concept, linkedBy])).toEqual([
    [undefined, 'person'],
  ]);
});

it('finds the same spans by concept in the index as in the rows, each once', async () => {
  const notes = [
    '[[Fever and vomiting]].',
    'No [[vomiting]]. Has [[gout]].',
    '[[Emesis]], then [[vomiting]].',
    '[[Gout]].',
  ];
  await run(workspace, {
    kind: 'import',
    corpus: 'c',
    paths: [notesFile(notes.map((text, at) => [`n${at}`, '1', text]))],
  });
  prepareIndexes(workspace, 1);
  const concepts = ['fever', 'vomiting', 'unheard-of'].map((code) =>
    conceptKey({ vocabulary: 'Core', code }),
  );
  for (const [filter, counts] of [
    [{ concepts }, [1, 1, 2, 0]],
    [{ concepts, affirmed: true }, [1, 0, 2, 0]],
    [{ concepts: [concepts[1]], text: 'vomiting' }, [1, 1, 1, 0]],
  ]) {
    const indexed = readIndexes(workspace, () => findMatches(workspace, 1, filter).inBlock(0)[0].bySlot());
    expect([...indexed.slice(1, 5)]).toEqual(counts);
    expect([1, 2, 3, 4].map((id) => entitiesOf(workspace, 1, id, filter).length)).toEqual(counts);
  }
});

const PUBTATOR = `10001|t|Gout & 😀 <acne>
10001|a|Breast and ovarian cancer, with dropsy.
10001\t0\t4\tGout\tDisease\tMESH:D006073
10001\t10\t14\tacne\tDisease\tOMIM:604324+X1
10001\t16\t41\tBreast and ovarian cancer\tDisease\tD001943|D010051
10001\t48\t54\tdropsy\tDisease\t

`;

it.each([
  ['pubtator', 'out.pubtator'],
  ['bioc', 'out.xml'],
  ['bioc-json', 'out.json'],
  ['brat', 'out'],
  ['jsonl', 'out.jsonl'],
])("carries a file's codes through %s, and adds none of its own", async (format, name) => {
  const out = join(scratchFolder(), name);
  await run(workspace, { kind: 'import', corpus: 'a', paths: [fileOf('in.pubtator', PUBTATOR)] });
  expect((await run(workspace, { kind: 'export', corpus: 'a', format, out })).losses).toEqual([]);
  if (format === 'pubtator') expect(readFileSync(out, 'utf8')).toBe(PUBTATOR);
  await run(workspace, { kind: 'import', corpus: 'b', paths: [out] });
  const given = async (corpus) =>
    (await exported(workspace, { corpus }))[0].entities
      .filter(({ linkedBy }) => linkedBy === 'file')
      .map(({ text, concept, otherConcepts = [] }) => [
        text,
        concept.vocabulary,
        concept.code,
        ...otherConcepts.map(({ code }) => code),
      ]);
  expect(await given('b')).toEqual([
    ['Gout', 'MESH', 'D006073'],
    ['acne', 'OMIM', '604324', 'X1'],
    ['Breast and ovarian cancer', '', 'D001943', 'D010051'],
  ]);
});

it('writes the links that were asked for, and says when a format has no place for them', async () => {
  await run(workspace, {
    kind: 'import',
    corpus: 'c',
    paths: [notesFile([['a', '1', 'Round\r\nHas [[gout]].']])],
  });
  await run(workspace, { kind: 'link', corpus: 'c', vocabularies: ['own'] });
  const folder = scratchFolder();
  const write = (format) =>
    run(workspace, { kind: 'export', corpus: 'c', format, out: join(folder, format) });
  const written = async (format, name = format) => (
    await write(format),
    readFileSync(join(folder, name), 'utf8')
  );
  expect(await written('brat', 'brat/a.ann')).toContain('N1\tReference T1 Own:G1\tGout\n');
  expect(await written('pubtator')).toBe('a|t|Round \na|a|Has gout.\na\t11\t15\tgout\tproblem\tG1\n\n');
  expect(await written('bioc')).toContain('<text>Round&#13;\nHas gout.</text>');
  expect(await written('csv')).toContain(',Own,G1,Gout,1,,,linker,');
  expect((await write('conll')).losses).toContain(
    'The format has no codes, so the concept of 1 span is left out.',
  );
});
