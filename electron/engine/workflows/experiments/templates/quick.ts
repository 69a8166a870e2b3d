// A comparison that is cut to the size of the corpus, so that it ends within a quarter of an hour on two cores.
import type { Arm, ExperimentPlan } from '../../../../contract/learning/experiment-plan.ts';
import { NO_SOURCE } from '../../../../contract/learning/settings.ts';
import { STARTER } from '../../models/built-in.ts';
import { nameFrom } from './names.ts';

const SEEDS = 3;
/** Characters read in all epochs of all taggers, and of one set of vectors. */
const BUDGET = { taggers: 25e6, vectors: 60e6 };
const EPOCHS = { least: 6, most: 24 };
const MOST_VECTOR_EPOCHS = 10;
const LEAST_TEXT_FOR_VECTORS = 100_000;

export interface Sizes {
  folds: number;
  /** Of the smallest fold's training notes. */
  notes: number;
  noteCharacters: number;
  textCharacters: number;
}

export function quick(
  text: string,
  { folds, notes, noteCharacters, textCharacters }: Sizes,
): Partial<ExperimentPlan> {
  const hasVectors = textCharacters >= LEAST_TEXT_FOR_VECTORS && textCharacters <= BUDGET.vectors;
  const settings = {
    width: 100,
    epochs: Math.min(MOST_VECTOR_EPOCHS, Math.floor(BUDGET.vectors / textCharacters)),
  };
  const methods = hasVectors ? (['word2vec', 'fasttext'] as const) : [];
  const embeddings = methods.map((method) => ({
    name: nameFrom(text, method, 100, settings.epochs),
    method,
    corpora: [text],
    settings,
  }));
  const fromNothing = (name: string, embedding: string): Arm => ({ name, from: NO_SOURCE, embedding });
  const arms: Arm[] = [
    { name: 'From the built-in model', embedding: STARTER },
    fromNothing('Built-in vectors', STARTER),
  ];
  if (hasVectors) {
    const [word2vec, fastText] = embeddings.map(({ name }) => name);
    arms.push(
      fromNothing('Own word2vec', word2vec),
      fromNothing('Own fastText', fastText),
      fromNothing('Built-in + own fastText', `concat(${STARTER},${fastText})`),
    );
  }
  const notePasses = BUDGET.taggers / (arms.length * SEEDS * folds) / noteCharacters;
  const used = Math.max(1, Math.min(notes, Math.floor(notePasses / EPOCHS.least)));
  const epochs = Math.max(1, Math.min(EPOCHS.most, Math.floor(notePasses / used)));
  return {
    seeds: SEEDS,
    defaults: { settings: { epochs, selfTraining: 0, refit: false } },
    embeddings,
    arms: used < notes ? arms.map((arm) => ({ ...arm, notes: used })) : arms,
  };
}
