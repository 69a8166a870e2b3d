// Which notes an experiment trains, validates and tests on.
import type { Design } from '../../../contract/learning/experiment-plan.ts';
import { Random } from '../../common/random.ts';
import type { Division, Experiment, Fold } from '../../store/experiments/experiments.ts';
import type { Workspace } from '../../store/workspace.ts';
import { HELD_OUT_SHARE, MIN_DOCUMENTS_TO_HOLD_OUT } from '../../taggers/examples.ts';
import { annotationHash, annotationsNamedAt, type Annotations } from '../scoring/scored-annotations.ts';
import { annotatedIn, trainingDocuments, type Annotated } from '../selection.ts';
import { atField, refuse } from './design.ts';

const idsOf = (groups: Annotated[][]): number[] =>
  groups.flatMap((group) => group.map(({ id }) => id)).sort((a, b) => a - b);

/** A patient's notes resemble each other, so they stay together, as do copies of a note whose patient is unknown. */
function grouped(documents: Annotated[]): Annotated[][] {
  const groups = Map.groupBy(documents, ({ patient, textHash }) =>
    patient ? `patient ${patient}` : textHash,
  );
  return new Random(0).shuffled([...groups.values()]);
}

function withValidation(groups: Annotated[][], test: number[]): Fold {
  const count = groups.length > 1 ? Math.max(1, Math.round(groups.length * HELD_OUT_SHARE)) : 0;
  return { training: idsOf(groups.slice(count)), validation: idsOf(groups.slice(0, count)), test };
}

/** The test split takes no part, so that it stays unseen. */
function crossValidation(annotated: Annotated[], count: number): Pick<Division, 'folds' | 'units'> {
  const groups = grouped(annotated.filter(({ split }) => split !== 'test'));
  if (groups.length < count)
    refuse(
      'folds',
      `${count} folds need as many annotated notes or patients outside the test split, and there are ${groups.length}.`,
    );
  const parts = Array.from({ length: count }, (): Annotated[][] => []);
  const sizes = parts.map(() => 0);
  for (const group of groups.toSorted((a, b) => b.length - a.length)) {
    const least = sizes.indexOf(Math.min(...sizes));
    parts[least].push(group);
    sizes[least] += group.length;
  }
  const random = new Random(0);
  return {
    folds: parts.map((part) =>
      withValidation(random.shuffled(parts.filter((other) => other !== part).flat()), idsOf(part)),
    ),
    units: groups.map((group) => idsOf([group])),
  };
}

function ownSplits(
  workspace: Workspace,
  corpus: string,
  annotated: Annotated[],
): Pick<Division, 'folds' | 'units'> {
  const test = grouped(annotated.filter(({ split }) => split === 'test'));
  if (test.length === 0)
    refuse(
      'folds',
      `"${corpus}" has no annotated test split, so the plan needs a number of folds for cross-validation.`,
    );
  const { training, dev } = atField('corpus', () => trainingDocuments(workspace, corpus));
  const fold =
    dev.length > 0
      ? { training: idsOf([training]), validation: idsOf([dev]), test: idsOf(test) }
      : withValidation(grouped(training), idsOf(test));
  return { folds: [fold], units: test.map((group) => idsOf([group])) };
}

const notesOf = ([fold]: Fold[]): number[] => Object.values(fold).flat();

/** All of an experiment's runs use the names that labels had when it began. */
export function annotationsFor(
  workspace: Workspace,
  { design, division, createdAt }: Experiment,
): Annotations {
  return annotationsNamedAt(workspace, design.corpus, notesOf(division.folds), createdAt);
}

export function haveAnnotationsChanged(workspace: Workspace, experiment: Experiment): boolean {
  return annotationHash(annotationsFor(workspace, experiment)) !== experiment.division.annotations;
}

/** An earlier division is reused, unless its notes' annotations have changed. */
export function divisionOf(
  workspace: Workspace,
  { name, corpus, folds: count }: Pick<Design, 'name' | 'corpus' | 'folds'>,
  earlier?: Experiment,
): Division {
  const annotated = atField('corpus', () => annotatedIn(workspace, corpus));
  if (earlier) {
    if (!haveAnnotationsChanged(workspace, earlier)) return earlier.division;
    refuse(
      'name',
      `Annotations have changed, or notes were deleted, since "${name}" began, so new runs would not compare with its others. Give the plan another name.`,
    );
  }
  const { folds, units } = count
    ? crossValidation(annotated, count)
    : ownSplits(workspace, corpus, annotated);
  const hasDev = !count && annotated.some(({ split }) => split === 'dev');
  const hasMany = folds.every(
    ({ training, validation }) => training.length + validation.length >= MIN_DOCUMENTS_TO_HOLD_OUT,
  );
  return {
    folds,
    units,
    stopsOnValidation: hasDev || hasMany,
    annotations: annotationHash(
      annotationsNamedAt(workspace, corpus, notesOf(folds), new Date().toISOString()),
    ),
  };
}

/** A random subset of the training notes. For one seed, a smaller subset is part of every larger one. */
export function drawnNotes({ training }: Fold, notes: number | undefined, seed: number): number[] {
  return notes === undefined
    ? training
    : new Random(seed)
        .shuffled(training)
        .slice(0, notes)
        .sort((a, b) => a - b);
}
