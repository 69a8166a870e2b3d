// Saves a run's spans in a new layer, as an extraction does, and reports the processor time that it took.
// Takes the scratch folder of `mtsamples.js`, and the steps to run: `bare` stops before the link step,
// `linked` after it, and `all` runs the rest too.
import { writeSync } from 'node:fs';
import { join } from 'node:path';
import { noteOf } from '../../../electron/engine/store/documents.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { coveredDocuments, deleteLayer, ensureLayer } from '../../../electron/engine/store/layers.ts';
import { prepareIndexes } from '../../../electron/engine/store/queries/find-matches.ts';
import { entitiesOf } from '../../../electron/engine/store/spans.ts';
import { link } from '../../../electron/engine/workflows/pipeline/link-step.ts';
import { steps } from '../../../electron/engine/workflows/pipeline/pipeline.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';

const [scratch, way] = process.argv.slice(2);
const RUN = 1;
const GROUP = 50;

using workspace = unlockWorkspace(join(scratch, 'workspace'), 'public data only');
if (way !== 'all') steps.splice(steps.indexOf(link) + Number(way === 'linked'));
const notes = coveredDocuments(workspace, RUN).map((id) => ({
  ...noteOf(workspace, id),
  spans: entitiesOf(workspace, RUN, id)
    .filter(({ isTerm }) => !isTerm)
    .map(({ start, end, label, confidence, isDrug }) => ({
      start,
      end,
      label,
      confidence,
      isDrug,
    })),
}));
// Only a run of `starter` is searched for the tests that it missed.
const layerId = ensureLayer(workspace, {
  corpusId: 1,
  kind: 'run',
  name: way === 'all' ? 'starter' : way,
  version: way,
});

const before = process.cpuUsage();
while (notes.length > 0)
  workspace.write(() =>
    notes.splice(0, GROUP).forEach((note) => addSpans(workspace, layerId, note, note.spans)),
  );
prepareIndexes(workspace, layerId);
const { user, system } = process.cpuUsage(before);
writeSync(3, `${process.resourceUsage().maxRSS}:${user + system}`);
deleteLayer(workspace, layerId);
