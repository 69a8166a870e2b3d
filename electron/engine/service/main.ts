// The engine as the window sees it: a child process that answers the contract's calls over a private pipe.
import type { EngineEvent } from '../../contract/calls.ts';
import type { Request } from '../../contract/channel.ts';
import { keepMemoryOutOfCoreDumps } from '../../contract/core-dumps.ts';
import { compute } from '../../contract/jobs.ts';
import { takePassphrase } from '../../contract/offline-node.ts';
import { flagDoubtful } from '../clinical/doubt.ts';
import { failureOf, KEY_CHANGED } from '../common/failures.ts';
import { sendToParent } from '../common/processes.ts';
import { listFormats } from '../formats/formats.ts';
import { noteOf } from '../store/documents.ts';
import { listExperiments } from '../store/experiments/experiments.ts';
import { listImportLines } from '../store/import/import-lines.ts';
import { dismissJob, requestCancel } from '../store/jobs.ts';
import { listDocuments } from '../store/queries/search.ts';
import { doubtfulPlacesIn } from '../store/scans/doubtful-words.ts';
import type { Workspace } from '../store/workspace.ts';
import { deleteNamed, deleteRun } from '../workflows/deletion/deletion.ts';
import { describeCorpora, describeDocument } from '../workflows/extraction/earlier-runs.ts';
import { listEmbeddings, listModels } from '../workflows/models/catalogue.ts';
import { currentEntities } from '../workflows/pipeline/stored-notes.ts';
import { searchVocabulary, viewConcept } from '../workflows/vocabularies/browse.ts';
import { listVocabularies } from '../workflows/vocabularies/open.ts';
import { AnalysisProcess } from './analysis.ts';
import { audited } from './call-events.ts';
import { annotationHandlers } from './handlers/annotation.ts';
import { cohortHandlers } from './handlers/cohort.ts';
import { reviewHandlers } from './handlers/review.ts';
import { conceptHandlers } from './handlers/concept.ts';
import { correctionHandlers } from './handlers/correction.ts';
import { entityHandlers } from './handlers/entity.ts';
import { scanHandlers } from './handlers/scan.ts';
import { teachingHandlers } from './handlers/teaching.ts';
import { versionHandlers } from './handlers/version.ts';
import { workspaceHandlers } from './handlers/workspace.ts';
import { KeyChanges } from './key-changes.ts';
import { recall, remember } from './preferences.ts';
import { underPresentRules } from './present-rules.ts';
import { answer, type Handlers } from './serve.ts';
import { SessionManager } from './session-manager.ts';
import type { Session } from './session.ts';

/** Jobs report through the workspace, those of the command line too, so it is read again this often. */
const POLL_MS = 300;

keepMemoryOutOfCoreDumps();

// The window asks for the passphrase. One that is set for commands must not reach the engine's processes.
takePassphrase(process.env);

const analysis = new AnalysisProcess();
let announced = '';
const sessions = new SessionManager(() => {
  announced = '';
  analysis.stop();
});

const keyChanges = new KeyChanges(sessions);

const session = (): Session => sessions.session();
const workspace = (): Workspace => session().workspace;

const analysisHandlers = analysis.handlers(() => ({
  access: sessions.unlocked?.workspace.access ?? null,
  compute: compute.parse(recall().preferences),
}));

const handlers: Handlers = {
  ...analysisHandlers,
  'preferences.get': () => recall().preferences,
  'preferences.set'(preferences) {
    const before = recall().preferences;
    remember({ preferences });
    if (before.device !== preferences.device || before.threads !== preferences.threads) analysis.stop();
    return preferences;
  },

  ...workspaceHandlers(sessions, keyChanges),
  'samples.add': () => session().addSamples(),

  'corpora.list': () => describeCorpora(workspace()),
  'runs.delete': ({ corpus, run }) => deleteRun(workspace(), corpus, run),
  'documents.list': (query) => listDocuments(workspace(), query),
  'documents.get': ({ id }) => describeDocument(workspace(), id),
  'documents.spans': ({ layerId, documentId: id }) =>
    flagDoubtful(
      currentEntities(workspace(), layerId, noteOf(workspace(), id)),
      doubtfulPlacesIn(workspace(), id),
    ),
  'imports.report': (query) => listImportLines(workspace(), query),
  ...annotationHandlers(workspace, () => session().trainer.wake()),
  ...teachingHandlers(session, analysisHandlers['teaching.suggest']),
  ...underPresentRules(workspace, entityHandlers(workspace)),
  ...cohortHandlers(workspace),
  ...reviewHandlers(workspace),
  ...correctionHandlers(workspace),
  ...conceptHandlers(workspace, () => session().noteStaleNotes()),
  ...versionHandlers(workspace),
  ...scanHandlers(workspace),

  'embeddings.list': () => listEmbeddings(workspace()),
  'embeddings.delete': ({ name }) => deleteNamed(workspace(), 'embedding', name),
  'formats.list': listFormats,
  'models.list': () => listModels(workspace()),
  'vocabularies.list': () => listVocabularies(workspace()),
  'vocabularies.search': (request) => searchVocabulary(workspace(), request),
  'vocabularies.concept': (request) => viewConcept(workspace(), request),
  'models.delete': ({ name }) => deleteNamed(workspace(), 'model', name),

  'experiments.list': () => listExperiments(workspace()),
  'experiments.delete': ({ name }) => deleteNamed(workspace(), 'experiment', name),

  'jobs.start': ({ request }) => session().start(request),
  'jobs.list': () => session().queue.jobs(),
  'jobs.cancel': ({ id }) => requestCancel(workspace(), id),
  'jobs.resume': ({ id }) => session().resume(id),
  'jobs.dismiss': ({ id }) => dismissJob(workspace(), id),
};

const loggedHandlers = audited(handlers, () => sessions.unlocked);

async function poll(): Promise<void> {
  const { current } = sessions;
  if (!current || keyChanges.running) return;
  try {
    const event: EngineEvent = { event: 'jobs', jobs: current.advance() };
    const latest = JSON.stringify(event);
    if (latest !== announced && sessions.unlocked) sendToParent(event);
    announced = latest;
    await Promise.all([current.watcher.poll(), sessions.releaseIfIdle()]);
  } catch (error) {
    if (failureOf(error).code === KEY_CHANGED.code && sessions.current === current && !keyChanges.running) {
      sendToParent({ event: 'key-changed' } satisfies EngineEvent);
      await sessions.switchTo(null);
    }
    // A damaged or missing workspace also fails the window's next call, which is where the user hears of it.
    if (failureOf(error).code === 'internal') throw error;
  }
}

process.on('message', async (request: Request) => {
  if (!/^workspace\.(keyChange|cancelKeyChange)$/.test(request.name)) await keyChanges.running?.ended;
  sendToParent({ id: request.id, ...(await answer(loggedHandlers, request)) });
  if (/^(jobs|watches)\./.test(request.name) || request.name === 'teaching.train') await poll();
});
process.on('disconnect', async () => {
  keyChanges.running?.stop.abort();
  await keyChanges.running?.ended;
  await sessions.closeAll();
  process.exit();
});
setInterval(poll, POLL_MS);
setInterval(() => sessions.advanceBackground(), POLL_MS);
