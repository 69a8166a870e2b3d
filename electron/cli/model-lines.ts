// A model and its scores, as lines for the terminal.
import type { Estimate, ModelSummary, Score, Scores, UnknownWords } from '../contract/learning/settings.ts';
import { settingFacts, trainingFacts, unknownWordRows } from '../contract/learning/model-facts.ts';
import { settingGroups } from '../contract/learning/setting-names.ts';
import { count, table } from './terminal.ts';

export function scoreTable(title: string, scores: Scores): string[] {
  const row = ([label, { precision, recall, f1, gold, predicted }]: [string, Score]): (string | number)[] => [
    label,
    ...[precision, recall, f1].map((share) => share.toFixed(2)),
    gold,
    predicted,
  ];
  return table([
    [title, 'Precision', 'Recall', 'F1', 'Annotated', 'Found'],
    ...Object.entries(scores.labels).map(row),
    row(['All labels', scores]),
  ]);
}

export function unknownWordLines(words: UnknownWords | null): string[] {
  return words ? ['', ...table(unknownWordRows(words))] : [];
}

export function estimateLines(estimate: Estimate | null): string[] {
  if (!estimate) return [];
  const curve = estimate.curve.map(({ notes, f1 }) => `${f1.toFixed(2)} from ${count(notes, 'note')}`);
  return [
    '',
    `Estimate for new notes, by ${estimate.folds}-fold cross-validation:`,
    ...scoreTable('Exact span', estimate.scores),
    `Learning curve, in F1: ${curve.join(', ')}.`,
  ];
}

export function mixtureText({ mixture }: ModelSummary): string {
  return mixture.map(({ part, weight }) => `${part} ${weight.toFixed(2)}`).join(', ');
}

function factLines(facts: Record<string, string | number | null>): string[] {
  return table(Object.entries(facts).flatMap(([name, value]) => (value === null ? [] : [[name, value]])));
}

export function modelLines(model: ModelSummary, warnings: string[]): string[] {
  return [
    ...factLines({
      Model: `${model.name}${model.builtIn ? ' (built in)' : ''}`,
      Labels: model.labels.join(', '),
      ...trainingFacts(model),
      'Mixture weights': mixtureText(model) || null,
      'Documents trained on': model.trainingDocuments,
      'Best epoch': model.bestEpoch,
      'Validation F1': model.validationF1?.toFixed(2) ?? 'Not measured',
      Made: model.createdAt,
    }),
    ...(warnings.length > 0 ? ['', ...warnings.map((warning) => `Warning: ${warning}`)] : []),
    ...(model.card ? ['', model.card] : []),
    ...estimateLines(model.estimate),
    ...unknownWordLines(model.unknownWords),
    ...settingGroups.flatMap((group) => [
      '',
      group,
      ...factLines(settingFacts(model.settings, group)).map((line) => `  ${line}`),
    ]),
  ];
}
