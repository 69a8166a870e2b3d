// Changes to a plan that is being put together. Each returns a new plan.
import { methodFacts } from '../../electron/contract/learning/embedding-kinds.ts';
import type {
  Design,
  ExperimentPlan,
  TrainingStrategy,
} from '../../electron/contract/learning/experiment-plan.ts';
import { NO_SOURCE } from '../../electron/contract/learning/settings.ts';
import { findNamed } from '../../electron/contract/names.ts';
import { settingText } from '../../electron/contract/learning/setting-names.ts';
import { defaultSource } from '../../electron/contract/learning/training-defaults.ts';
import { fieldName } from '../../electron/contract/window-wording.ts';
import type { Choices } from '../models/StrategyFields.svelte';
import type { App } from '../state/app.svelte.ts';

export type PlanList = 'arms' | 'grids' | 'embeddings' | 'sources';

export function withItem<List extends PlanList>(
  plan: ExperimentPlan,
  list: List,
  item: NonNullable<ExperimentPlan[List]>[number],
): ExperimentPlan {
  return { ...plan, [list]: [...(plan[list] ?? []), item] };
}

/** An arm leaves the tables and the ladder too. */
export function withoutItem(plan: ExperimentPlan, list: PlanList, index: number): ExperimentPlan {
  const rest = { ...plan, [list]: plan[list]!.filter((_, at) => at !== index) };
  if (list !== 'arms') return rest;
  const { name } = plan.arms![index];
  const ladder = plan.ladder?.filter((step) => step !== name) ?? [];
  return {
    ...rest,
    baseline: plan.baseline === name ? undefined : plan.baseline,
    ladder: ladder.length > 1 ? ladder : undefined,
    tables: plan.tables?.map((table) => ({
      ...table,
      rows: table.rows.map((row) => ({ ...row, arms: row.arms.map((arm) => (arm === name ? null : arm)) })),
    })),
  };
}

/** An empty plan that adds to an experiment, whose new arms start with what all of the old ones share. */
export function additionTo({ name, corpus, folds, seeds, arms: [first, ...others] }: Design): ExperimentPlan {
  const shared = Object.entries(first.settings ?? {}).filter(([key, value]) =>
    others.every(({ settings }) => settings?.[key as keyof typeof settings] === value),
  );
  const recipe = others.every((arm) => arm.recipe === first.recipe) ? first.recipe : undefined;
  return {
    name,
    corpus,
    folds,
    seeds: seeds.length,
    defaults: { recipe, settings: Object.fromEntries(shared) },
  };
}

export function choicesFor(
  { models, embeddings, corpora }: App,
  plan: ExperimentPlan,
  earlier?: Design,
): Choices {
  const planned = [...(earlier?.embeddings ?? []), ...(plan.embeddings ?? [])].filter(
    ({ name }) => !findNamed(embeddings, name),
  );
  const sources = [...(earlier?.sources ?? []), ...(plan.sources ?? [])].filter(
    ({ name }) => !findNamed(models, name),
  );
  return {
    models: [...sources.map(({ name, embedding }) => ({ name, embedding })), ...models],
    embeddings: [
      ...planned.map(({ name, method }) => ({ name, kind: methodFacts[method].kind })),
      ...embeddings,
    ],
    corpora: corpora
      .filter(({ name, annotated }) => annotated > 0 && name !== plan.corpus)
      .map(({ name }) => name),
  };
}

export function strategyText(
  strategy: TrainingStrategy & { notes?: number },
  defaults: ExperimentPlan['defaults'] = {},
): string {
  const {
    recipe = defaults.recipe ?? 'auto',
    from = defaultSource(recipe),
    embedding,
    layers,
    notes,
    settings = {},
  } = strategy;
  const changed = Object.entries(settings).filter(([, value]) => value !== undefined);
  return [
    recipe,
    from !== NO_SOURCE && `from ${from}`,
    layers && layers !== 'all' && layers,
    embedding,
    ...[...(strategy.pretrain ?? []), ...(strategy.alongside ?? [])].map((corpus) => `with ${corpus}`),
    notes && `${notes} notes`,
    ...changed.map(([key, value]) => `${fieldName(key)} ${settingText(value)}`.toLowerCase()),
  ]
    .filter(Boolean)
    .join(', ');
}
