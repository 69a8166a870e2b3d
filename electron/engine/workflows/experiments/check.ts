// Refuses a plan that could not run to its end, before any of it starts.
import { isDeepStrictEqual } from 'node:util';
import type {
  Design,
  ExperimentPlan,
  PlannedEmbedding,
  PlannedSource,
  TrainingStrategy,
} from '../../../contract/learning/experiment-plan.ts';
import { kindFacts, kindsThatAre, methodFacts } from '../../../contract/learning/embedding-kinds.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import { findBundle } from '../../store/bundles.ts';
import { findExperiment, type Division } from '../../store/experiments/experiments.ts';
import type { Workspace } from '../../store/workspace.ts';
import { autoEmbedding, withoutNotesHash } from '../training/auto-embedding.ts';
import { checkNewName } from '../models/catalogue.ts';
import { checkLearnable, requestText } from '../embeddings/embedding-plan.ts';
import { trainingDocuments } from '../selection.ts';
import {
  armsOf,
  atField,
  designOf,
  parsePlan,
  withFields,
  refuse,
  sourcesOf,
  type WithField,
} from './design.ts';
import { divisionOf } from './division.ts';
import { embeddingRequest, trainRequest } from './requests.ts';
import { PlanResolver, type ResolvedTagger } from './plan-resolver.ts';

const madeOtherwise = (kind: string, name: string): string =>
  `The workspace has ${kind} named "${name}" that was made another way. Choose another name, or delete that one.`;

/** Requiring this order rules out circular dependencies. */
function checkListedEarlier(field: string, list: { name: string }[], own: string, needed?: string): void {
  const place = (name?: string): number => list.findIndex((item) => isSameName(item.name, name));
  if (place(needed) >= place(own)) refuse(field, `"${needed}" must be listed before what is made from it.`);
}

function checkEmbedding(
  workspace: Workspace,
  design: Design,
  [field, planned]: WithField<PlannedEmbedding>,
): void {
  const { name, method, tune, preset, corpora, settings = {} } = planned;
  if (tune !== undefined) {
    if (!kindFacts[methodFacts[method].kind].tunable)
      refuse(`${field}.tune`, `Only ${kindsThatAre('tunable', 'noun')} can be tuned.`);
    if (preset !== undefined || Object.keys(settings).some((key) => key !== 'epochs' && key !== 'seed'))
      refuse(
        `${field}.${preset === undefined ? 'settings' : 'preset'}`,
        'Tuning takes only epochs and a seed.',
      );
    checkListedEarlier(`${field}.tune`, design.embeddings, name, tune);
  }
  atField(tune === undefined ? field : `${field}.tune`, () =>
    new PlanResolver(workspace, design).embedding(name),
  );
  const made = findBundle(workspace, 'embedding', name);
  if (made && made.summary.request !== requestText(embeddingRequest(planned)))
    refuse(`${field}.name`, madeOtherwise('an embedding', name));
  if (made) return;
  atField(`${field}.name`, () => checkNewName(workspace, 'embedding', name));
  atField(`${field}.corpora`, () => checkLearnable(workspace, corpora));
}

function checkTagger(
  workspace: Workspace,
  design: Design,
  [field, strategy]: WithField<TrainingStrategy & { name: string }>,
): ResolvedTagger {
  for (const role of ['pretrain', 'alongside'] as const)
    for (const [at, corpus] of withFields(`${field}.${role}`, strategy[role]))
      atField(at, () => trainingDocuments(workspace, corpus));
  return new PlanResolver(workspace, design).tagger(strategy, field);
}

function checkSource(workspace: Workspace, design: Design, [field, source]: WithField<PlannedSource>): void {
  const { name, corpus, layers = 'all', pretrain = [], alongside = [] } = source;
  checkListedEarlier(`${field}.from`, design.sources, name, source.from);
  const { settings, embedding, from } = checkTagger(workspace, design, [field, source]);
  const made = findBundle(workspace, 'model', name)?.summary;
  if (!made) {
    atField(`${field}.name`, () => checkNewName(workspace, 'model', name));
    return void atField(`${field}.corpus`, () => trainingDocuments(workspace, corpus));
  }
  const chosen = autoEmbedding(
    workspace,
    trainRequest(source, corpus),
    atField(`${field}.corpus`, () => trainingDocuments(workspace, corpus)),
  );
  const wanted = [
    corpus,
    source.embedding ? embedding : withoutNotesHash(chosen.embedding ?? embedding),
    from && [from, layers],
    pretrain,
    alongside,
  ];
  const found = [
    made.corpus,
    source.embedding ? made.embedding : withoutNotesHash(made.embedding),
    made.from && [made.from.model, made.from.layers],
    made.pretrain,
    made.alongside,
  ];
  if (
    !isDeepStrictEqual(made.settings, settings) ||
    !isSameName(JSON.stringify(wanted), JSON.stringify(found))
  )
    refuse(`${field}.name`, madeOtherwise('a model', name));
}

export function checkedDesign(workspace: Workspace, given: unknown): { design: Design; division: Division } {
  const plan: ExperimentPlan = parsePlan(given);
  const earlier = findExperiment(workspace, plan.name);
  const design = designOf(plan, earlier?.design);
  const division = divisionOf(workspace, design, earlier);
  /** Items of the earlier design are checked too, since what they depend on may have been deleted. */
  const withEarlier = <Item extends { name: string }>(
    all: Item[],
    listed: WithField<Item>[],
  ): WithField<Item>[] =>
    all.map((item) => listed.find(([, other]) => findNamed([other], item.name)) ?? [`"${item.name}"`, item]);

  for (const embedding of withEarlier(design.embeddings, withFields('embeddings', plan.embeddings)))
    checkEmbedding(workspace, design, embedding);
  for (const source of withEarlier(design.sources, sourcesOf(plan))) checkSource(workspace, design, source);
  const fewest = Math.min(...division.folds.map(({ training }) => training.length));
  for (const [field, arm] of withEarlier(design.arms, armsOf(plan))) {
    checkTagger(workspace, design, [field, arm]);
    if ((arm.notes ?? 0) > fewest)
      refuse(`${field}.notes`, `It asks for ${arm.notes} notes, and there are ${fewest} to train on.`);
  }
  return { design, division };
}
