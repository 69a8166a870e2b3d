// Finds data leakage: test notes that an arm's tagger, source model or embeddings have already seen.
import type { Leak } from '../../../contract/learning/experiments.ts';
import { findNamed } from '../../../contract/names.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import { counted } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { findBundle } from '../../store/bundles.ts';
import { documentsWithText, headingOf, textOf } from '../../store/documents.ts';
import type { Experiment } from '../../store/experiments/experiments.ts';
import { learnedTexts } from '../../store/safekeeping/learned-texts.ts';
import type { Workspace } from '../../store/workspace.ts';
import { NearCopies } from '../../text/near-copies.ts';
import { listModels, textsLearnedBy } from '../models/catalogue.ts';
import { learnableDocuments, trainingDocuments } from '../selection.ts';
import { PlanResolver } from './plan-resolver.ts';

/** Something that learned from texts. `test` narrows the test notes that matter, to those of one fold. */
interface Learner {
  arms: Set<string>;
  textsSeen(): { hashes: string[]; test?: number[] }[];
}

/** Keyed by the words that start its warning. Anything that failed to train is left out. */
function learnersOf(workspace: Workspace, { design, division }: Experiment): Map<string, Learner> {
  const learners = new Map<string, Learner>();
  const resolver = new PlanResolver(workspace, design);
  const models = listModels(workspace);
  const hashOf = (id: number): string => headingOf(workspace, id).textHash;
  const divided = new Set(Object.values(division.folds[0]).flat().map(hashOf));
  for (const arm of design.arms) {
    const add = (who: string, textsSeen: Learner['textsSeen']): unknown =>
      learners.getOrInsert(who, { arms: new Set(), textsSeen }).arms.add(arm.name);
    const { from, embedding, settings } = resolver.tagger(arm);
    add('The tagger was trained or validated on', () =>
      division.folds.map(({ training, validation, test }) => ({
        hashes: [...training, ...validation].map(hashOf),
        test,
      })),
    );
    if (settings.selfTraining > 0)
      add('Self-training could read', () => {
        const hashes = learnableDocuments(workspace, [design.corpus]).map(({ textHash }) => textHash);
        return [{ hashes: hashes.filter((hash) => !divided.has(hash)).toArray() }];
      });
    for (const corpus of [...(arm.pretrain ?? []), ...(arm.alongside ?? [])])
      add(`The corpus "${corpus}", which is trained on too, holds`, () => {
        const { training, dev } = trainingDocuments(workspace, corpus);
        return [{ hashes: [...training, ...dev].map(({ textHash }) => textHash) }];
      });
    const source = findNamed(models, from);
    if (source)
      add(`The source model "${source.name}" learned from`, () => [
        { hashes: textsLearnedBy(workspace, source.name) },
      ]);
    for (const name of parseStrategy(embedding).parts) {
      const stored = findBundle(workspace, 'embedding', name);
      // An embedding that is newer than the source model only shares its name with the one inside that model.
      if (stored && !(source && source.createdAt < stored.summary.createdAt))
        add(`The embedding "${stored.name}" learned from the text of`, () => [
          { hashes: learnedTexts(workspace, stored.id) },
        ]);
    }
  }
  return learners;
}

function sharedPatients(workspace: Workspace, { design, division }: Experiment): Leak[] {
  const patientOf = (id: number): string | null => headingOf(workspace, id).patient;
  const documentIds = division.folds.flatMap(({ training, validation, test }) => {
    const known = new Set([...training, ...validation].map(patientOf).filter(Boolean));
    return test.filter((id) => known.has(patientOf(id)));
  });
  if (documentIds.length === 0) return [];
  const message = `The tagger learned from other notes of the patients of ${counted(documentIds.length, 'test note')}, so new patients may score lower.`;
  return [{ message, documentIds, arms: design.arms.map(({ name }) => name) }];
}

export async function findLeaks({ workspace, monitor }: JobContext, experiment: Experiment): Promise<Leak[]> {
  const testIds = experiment.division.units.flat();
  const byHash = Map.groupBy(testIds, (id) => headingOf(workspace, id).textHash);
  const nearCopies = new NearCopies(testIds.values().map((id) => textOf(workspace, id)));
  const repeated = new Map<string, number[]>();
  /** A text that has left the workspace can be matched only exactly. */
  const repeatedIn = (hash: string): number[] =>
    repeated.getOrInsertComputed(hash, () => {
      const document = documentsWithText(workspace, hash).at(0);
      return document
        ? nearCopies.repeatedIn(textOf(workspace, document.id)).map((place) => testIds[place])
        : [];
    });

  const leaks: Leak[] = [];
  for (const [who, { arms, textsSeen }] of learnersOf(workspace, experiment)) {
    const same = new Set<number>();
    const near = new Set<number>();
    for (const { hashes, test = testIds } of textsSeen()) {
      const matters = new Set(test);
      for (const hash of hashes) {
        await monitor.progress('Looking for test notes among the training texts', 0, null);
        for (const id of byHash.get(hash) ?? []) if (matters.has(id)) same.add(id);
        for (const id of repeatedIn(hash)) if (matters.has(id)) near.add(id);
      }
    }
    const copies = near.difference(same).size;
    const what = [
      same.size > 0 && counted(same.size, 'test note'),
      copies > 0 && `a near copy of ${counted(copies, 'test note')}`,
    ];
    if (same.size + copies === 0) continue;
    const message = `${who} ${what.filter(Boolean).join(' and ')}, out of ${testIds.length}, so new notes may score lower.`;
    leaks.push({ message, arms: [...arms], documentIds: [...same.union(near)] });
  }
  return [...leaks, ...sharedPatients(workspace, experiment)];
}
