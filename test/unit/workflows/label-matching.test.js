import { beforeAll, expect, test } from 'vitest';
import { bratFolder, inventedNotes } from '../../support/notes.js';
import { newWorkspace, run, TINY } from '../../support/workspace.js';

const workspace = newWorkspace();
/** Too small to move a float, so that all that the model finds comes from its starting weights. */
const STILL = { learningRate: 1e-30, epochs: 1, averageWeights: false };

const spansOf = (text, pattern, label) =>
  Array.from(text.matchAll(pattern), ({ index, 0: words }) => ({
    start: index,
    end: index + words.length,
    label,
  }));
const relabelled = (notes, labelling) => notes.map((note) => ({ ...note, spans: labelling(note) }));

const headsOf = ({ text, spans }) =>
  spans.map((span) => ({ ...span, start: Math.max(span.start, text.lastIndexOf(' ', span.end - 1) + 1) }));

async function scoresOf(name, fields, settings) {
  await run(workspace, { kind: 'train', name, corpus: 'target', from: 'source', ...fields, settings });
  return (await run(workspace, { kind: 'evaluate', model: name, corpus: 'target' })).labels;
}

beforeAll(async () => {
  const bring = (corpus, notes) => run(workspace, { kind: 'import', corpus, paths: [bratFolder(notes)] });
  await bring('source', inventedNotes(60, 1));
  await bring(
    'days',
    relabelled(inventedNotes(40, 2), ({ text }) => spansOf(text, /Monday/g, 'day')),
  );
  await bring(
    'target',
    relabelled(inventedNotes(6, 3), ({ text, spans }) => [
      ...spans.map((span) => ({ ...span, label: span.label.replace('treatment', 'drug') })),
      ...spansOf(text, /Monday/g, 'onset'),
      ...spansOf(text, /ward/g, 'place'),
    ]),
  );
  await bring('heads', relabelled(inventedNotes(60, 4), headsOf));
  await bring('few heads', relabelled(inventedNotes(8, 5), headsOf));
  await bring('few phrases', inventedNotes(8, 5));
  const settings = { width: 16, minCount: 1, epochs: 30 };
  await run(workspace, { kind: 'embed-train', name: 'v', method: 'word2vec', corpora: ['source'], settings });
  await run(workspace, {
    ...{ kind: 'train', name: 'source', corpus: 'source', alongside: ['days', 'heads'] },
    ...{ from: 'none', embedding: 'v' },
    settings: { ...TINY, characterFilters: 8, epochs: 16, decoder: 'softmax' },
  });
});

test("a new label starts from the source's most similar one, even one that it learned alongside", async () => {
  const { drug, onset, place } = await scoresOf('matched', {}, STILL);
  expect(drug.f1).toBeGreaterThan(90);
  expect(onset.f1).toBeGreaterThan(90);
  expect(place.f1).toBe(0);
});

test.each(['few heads', 'few phrases'])(
  'labels of the same name come from the output that shares the convention of %s',
  async (corpus) => {
    await run(workspace, { kind: 'train', name: corpus, corpus, from: 'source', settings: STILL });
    expect((await run(workspace, { kind: 'evaluate', model: corpus, corpus })).f1).toBeGreaterThan(95);
  },
);

test.each([
  ['the setting is off', {}, { matchLabels: false }],
  ['only some layers are copied', { layers: 'bilstm' }, {}],
])('nothing is matched when %s', async (name, fields, settings) => {
  const { onset } = await scoresOf(name, fields, { ...STILL, ...settings });
  expect(onset.f1).toBeLessThan(50);
});
