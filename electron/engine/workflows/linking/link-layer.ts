import type { LinkSummary } from '../../../contract/concepts/links.ts';
import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { counted } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { LinkScorer } from '../../evaluation/link-scores.ts';
import { corpusId } from '../../store/corpora.ts';
import { isTestText } from '../../store/documents.ts';
import { annotationsOf, findLayer, isCovered, listLayers, unfinishedOf } from '../../store/layers.ts';
import { codedNotes } from '../../store/links/given-concepts.ts';
import { countLinks } from '../../store/links/layer-linking.ts';
import { entitiesOf } from '../../store/spans.ts';
import type { Workspace } from '../../store/workspace.ts';
import { runToRead } from '../extraction/earlier-runs.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { applyPresentRules } from '../pipeline/stored-notes.ts';
import {
  chooseLinking,
  codedNote,
  linkingOfLayer,
  namedVocabularies,
  openLinker,
  settingsOfLayer,
} from './open-linker.ts';

type Request = RequestOf<'link'>;

export function layerToLink(
  workspace: Workspace,
  { corpus, model }: Pick<Request, 'corpus' | 'model'>,
): number {
  if (model !== undefined) return runToRead(workspace, corpus, model).id;
  const layers = listLayers(workspace, corpusId(workspace, corpus));
  const annotations = layers.find(({ kind }) => kind === 'annotations');
  if (annotations) return annotations.id;
  const run = layers.find(({ kind }) => kind === 'run');
  const advice = run
    ? `Name a model whose run is to be linked, such as ${run.name}.`
    : 'Extract from it first.';
  throw new UserError('bad-input', `"${corpus}" has no annotations to link. ${advice}`);
}

function codedNotesOf(workspace: Workspace, corpus: string): ReturnType<typeof codedNotes> {
  return codedNotes(workspace, findLayer(workspace, annotationsOf(corpusId(workspace, corpus))) ?? 0);
}

export function checkLinking(request: Request, workspace: Workspace): void {
  layerToLink(workspace, request);
  namedVocabularies(workspace, request.vocabularies ?? []);
  if (request.matchTerms && request.model === undefined)
    throw new UserError(
      'usage',
      "Terms can be matched only in a model's run. Annotations stay as people made them.",
    );
  for (const corpus of request.learn) {
    const notes = codedNotesOf(workspace, corpus);
    if (notes.some(({ textHash }) => !isTestText(workspace, textHash))) continue;
    const where = notes.length > 0 ? ' outside a test split' : '';
    throw new UserError(
      'bad-input',
      `"${corpus}" has no annotations with codes${where}, so there is nothing to learn.`,
    );
  }
}

/** On the test split if that has codes, and otherwise on every note that has. */
async function scoreLayer(
  { workspace, monitor }: JobContext,
  request: Request,
  layerId: number,
): Promise<LinkScorer> {
  const annotations = findLayer(workspace, annotationsOf(corpusId(workspace, request.corpus)))!;
  const coded = codedNotesOf(workspace, request.corpus).filter(({ id }) => isCovered(workspace, layerId, id));
  const tests = coded.filter(({ split }) => split === 'test');
  const notes = tests.length > 0 ? tests : coded;
  const scorer = new LinkScorer();
  const linker = openLinker(workspace, linkingOfLayer(workspace, layerId));
  for (const [done, { id }] of notes.entries()) {
    await monitor.progress('Scoring', done, notes.length);
    const gold = codedNote(workspace, annotations, id);
    const spans = entitiesOf(workspace, layerId, id);
    scorer.add(gold, spans, linker.link(gold.text, spans, currentRulebook(workspace).kindOf));
  }
  const learned = new Set(
    request.learn.flatMap((name) => codedNotesOf(workspace, name).map(({ textHash }) => textHash)),
  );
  const seen = notes.filter(
    ({ textHash }) => learned.has(textHash) && !isTestText(workspace, textHash),
  ).length;
  if (seen > 0)
    monitor.warn(
      `Codes were learned from ${seen} of the ${counted(notes.length, 'document')} scored, so new notes will score lower.`,
    );
  return scorer;
}

/** The layer keeps the settings. Each note is marked as it is done, so a stopped job resumes. */
export async function linkLayer(context: JobContext, request: Request): Promise<LinkSummary> {
  const { workspace, monitor } = context;
  const layerId = layerToLink(workspace, request);
  const learn = [...new Set(request.learn.map((name) => corpusId(workspace, name)))];
  chooseLinking(workspace, layerId, { ...request, learn });
  await applyPresentRules(workspace, layerId, monitor, 'Linking');
  const unfinished = findLayer(workspace, unfinishedOf(corpusId(workspace, request.corpus)));
  if (request.model === undefined && unfinished)
    await applyPresentRules(workspace, unfinished, monitor, 'Linking');
  const score = (await scoreLayer(context, request, layerId)).result();
  return {
    layerId,
    ...settingsOfLayer(workspace, layerId),
    ...countLinks(workspace, layerId),
    accuracy: score?.accuracy ?? null,
    score: score ?? null,
  };
}
