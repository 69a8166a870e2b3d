// Fills a new workspace as an import and then an extraction would, and prints what each cost.
import { editAnnotations } from '../../../electron/engine/store/annotations.ts';
import { ensureCorpus } from '../../../electron/engine/store/corpora.ts';
import { headingsOf, textOf } from '../../../electron/engine/store/documents.ts';
import { ensureLabel } from '../../../electron/engine/store/labels.ts';
import { addSpans, ensureLayer, isCovered } from '../../../electron/engine/store/layers.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { RecordFiler } from '../../../electron/engine/workflows/record-filer.ts';
import { inventedNote } from './notes.js';
import { CORPUS, PASSPHRASE, timed } from './shared.js';

const [folder, notes] = [process.argv[2], Number(process.argv[3])];
/** As an import's transactions. */
const GROUP = 500;
const REPORT_EVERY = 50_000;
const FINISHED = 200;

const peakMegabytes = () => process.resourceUsage().maxRSS / 1024;

using workspace = Workspace.create(folder, PASSPHRASE);
const corpusId = ensureCorpus(workspace, CORPUS);

/** Inventing the notes is left out of the cost. */
async function inGroups(step, save) {
  const cost = { wall: 0, processor: 0 };
  for (let first = 0; first < notes; first += GROUP) {
    const group = Array.from({ length: Math.min(GROUP, notes - first) }, (_, at) =>
      inventedNote(first + at, notes),
    );
    const { wall, processor } = await timed(() => workspace.write(() => save(group)));
    cost.wall += wall;
    cost.processor += processor;
    if ((first + GROUP) % REPORT_EVERY === 0)
      console.error(
        `${step} ${first + GROUP}: ${(cost.processor / 1000).toFixed(0)} s on the processor, ${peakMegabytes().toFixed(0)} MB`,
      );
  }
  return cost;
}

const filer = new RecordFiler(workspace, corpusId, undefined);
const importing = await inGroups('Imported', (group) => {
  for (const note of group) filer.file({ ...note, spans: null }, 'notes.csv');
});

const layerId = ensureLayer(workspace, { corpusId, kind: 'run', name: 'model', version: '1' });
const waiting = headingsOf(workspace, corpusId).filter(({ id }) => !isCovered(workspace, layerId, id));
const extracting = await inGroups('Saved the spans of', (group) => {
  for (const { spans } of group) {
    const { id } = waiting.next().value;
    addSpans(workspace, layerId, { id, text: textOf(workspace, id) }, spans);
  }
});

// A person has annotated some notes, all over the corpus.
for (let count = 0; count < FINISHED; count++) {
  const number = Math.floor((count * notes) / FINISHED);
  const add = inventedNote(number, notes).spans.map(({ start, end, label }) => ({ start, end, label }));
  workspace.write(() => add.forEach(({ label }) => ensureLabel(workspace, corpusId, label)));
  editAnnotations(workspace, number + 1, { add, finished: true });
}

console.log(JSON.stringify({ importing, extracting, megabytes: peakMegabytes() }));
