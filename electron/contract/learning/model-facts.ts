// How a model was made, in the words that both the window and `model show` use.
import type { Job } from '../jobs.ts';
import type {
  Evaluation,
  Score,
  ModelSummary,
  TaggerSettings,
  TransferMode,
  UnknownWords,
} from './settings.ts';
import { settingsIn, settingText, type SettingGroup } from './setting-names.ts';

export const transferNames: Record<TransferMode, string> = {
  all: 'All layers',
  bilstm: 'The BiLSTM only',
  'all-but-bilstm': 'All but the BiLSTM',
};

/** Null where a fact does not apply. */
export function trainingFacts(model: ModelSummary): Record<string, string | null> {
  const { from, pretrain, alongside } = model;
  return {
    Corpus: model.corpus,
    Recipe: model.recipe,
    'Started from': from?.model ?? 'Nothing',
    'Layers copied': from && transferNames[from.layers],
    'Trained first on': pretrain.join(', then ') || null,
    'Trained alongside': alongside.join(', ') || null,
    Embedding: model.embedding,
  };
}

/** A name can be given again, so the last loss tells which job made this model. */
export function trainingWarnings({ name, curve }: ModelSummary, newestFirst: Job[]): string[] {
  const madeIt = (job: Job): boolean =>
    job.kind === 'train' && job.result?.name === name && job.curve.at(-1)?.loss === curve.at(-1)?.loss;
  return newestFirst.find(madeIt)?.warnings ?? [];
}

export function settingFacts(settings: TaggerSettings, group: SettingGroup): Record<string, string> {
  return Object.fromEntries(settingsIn(group).map(({ key, label }) => [label, settingText(settings[key])]));
}

/** A row of headings, and then the counts. */
export function unknownWordRows(words: UnknownWords): string[][] {
  const cells = (unknown: UnknownWords['before']): string[] =>
    (['tokens', 'types'] as const).map((unit) => {
      const [part, whole] = [unknown[unit], words[unit]].map((amount) => amount.toLocaleString('en'));
      return `${part} of ${whole} (${((100 * unknown[unit]) / words[unit]).toFixed(1)}%)`;
    });
  return [
    ['Unknown words', 'Tokens', 'Distinct words'],
    ['Before clean-up', ...cells(words.before)],
    ['After clean-up', ...cells(words.after)],
  ];
}

/** The scores that take no account of labels, by name. */
export function otherScores({ anyLabel, i2b2Inexact }: Evaluation): [name: string, score: Score][] {
  const scores = { 'Exact span, any label': anyLabel, "i2b2 2010's own inexact, any label": i2b2Inexact };
  return Object.entries(scores).filter((entry): entry is [string, Score] => entry[1] !== undefined);
}
