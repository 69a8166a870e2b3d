// One step of filling a workspace, in a process of its own as a job has. Prints what it cost.
import { ensureLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { ensureCorpus } from '../../../electron/engine/store/corpora.ts';
import { textOf } from '../../../electron/engine/store/documents.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { prepareIndexes } from '../../../electron/engine/store/queries/find-matches.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { RecordFiler } from '../../../electron/engine/workflows/import/record-filer.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { inventedNote } from './notes.js';
import { CORPUS, PASSPHRASE } from './shared.js';

const [step, folder, notes] = [process.argv[2], process.argv[3], Number(process.argv[4])];
/** As an import's transactions. */
const GROUP = 500;
const REPORT_EVERY = 50_000;
const FINISHED = 200;

using workspace =
  step === 'notes' ? Workspace.create(folder, PASSPHRASE) : unlockWorkspace(folder, PASSPHRASE);
const corpusId = ensureCorpus(workspace, CORPUS);
const peakMegabytes = () => process.resourceUsage().maxRSS / 1024;

/** In seconds. Inventing the notes is left out of the cost. */
function inGroups(save) {
  const cost = { wall: 0, processor: 0 };
  for (let first = 0; first < notes; first += GROUP) {
    const group = Array.from({ length: Math.min(GROUP, notes - first) }, (_, at) =>
      inventedNote(first + at, notes),
    );
    const [started, used] = [performance.now(), process.cpuUsage()];
    workspace.write(() => group.forEach((note, at) => save(note, first + at + 1)));
    const { user, system } = process.cpuUsage(used);
    cost.wall += (performance.now() - started) / 1000;
    cost.processor += (user + system) / 1e6;
    if ((first + GROUP) % REPORT_EVERY === 0)
      console.error(
        `Saved the ${step} of ${first + GROUP} records: ${cost.processor.toFixed(0)} s on the processor, ${peakMegabytes().toFixed(0)} MB`,
      );
  }
  return cost;
}

function saveNotes() {
  const filer = new RecordFiler(workspace, corpusId, undefined);
  return inGroups((note) =>
    filer.file({ document: { ...note, spans: null }, origin: {}, path: 'notes.csv' }),
  );
}

function saveSpans() {
  const layerId = ensureLayer(workspace, { corpusId, kind: 'run', name: 'model', version: '1' });
  const cost = inGroups(({ spans }, id) =>
    addSpans(workspace, layerId, { id, text: textOf(workspace, id) }, spans),
  );
  prepareIndexes(workspace, layerId);
  // A person has annotated some notes, all over the corpus.
  for (let count = 0; count < FINISHED; count++) {
    const number = Math.floor((count * notes) / FINISHED);
    const add = inventedNote(number, notes).spans.map(({ start, end, label }) => ({ start, end, label }));
    workspace.write(() => add.forEach(({ label }) => ensureLabel(workspace, corpusId, label)));
    editAnnotations(workspace, number + 1, { add, finished: true });
  }
  return cost;
}

const cost = step === 'notes' ? saveNotes() : saveSpans();
console.log(JSON.stringify({ ...cost, megabytes: peakMegabytes() }));
