// Expands a plan into a design: the full list of its arms. A refusal names the plan's field.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { UserError } from '../../../contract/errors.ts';
import {
  arm as armSchema,
  experimentPlan,
  MOST_ARMS,
  MOST_RUNS,
  MOST_SEEDS,
  type Arm,
  type Design,
  type ExperimentPlan,
  type Grid,
  type TrainingStrategy,
} from '../../../contract/learning/experiment-plan.ts';
import { NO_SOURCE, taggerSettings } from '../../../contract/learning/settings.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';

const USUAL_SEEDS = 3;
const VARIED_FIELDS = ['embedding', 'recipe', 'from', 'layers', 'pretrain', 'alongside', 'notes'];

/** An item of a plan, with the path of its field for messages. */
export type WithField<Item> = [field: string, item: Item];

export function refuse(field: string, reason: string): never {
  throw new UserError('bad-input', `${field}: ${reason}`);
}

export function atField<Result>(field: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(error.code, `${field}: ${error.message}`);
  }
}

function parsed<Shape>(
  schema: z.ZodType<Shape>,
  value: unknown,
  fieldOf: (path: PropertyKey[]) => string,
): Shape {
  const { data, error } = schema.safeParse(value, { reportInput: true });
  if (!error) return data;
  const [issue] = error.issues;
  if (issue.code === 'unrecognized_keys')
    refuse(fieldOf([...issue.path, issue.keys[0]]), 'There is no such field.');
  return refuse(fieldOf(issue.path), issue.input === undefined ? 'It is missing.' : `${issue.message}.`);
}

/** Fields that are there but undefined are dropped, so that two spellings of one plan are equal. */
export function parsePlan(value: unknown): ExperimentPlan {
  const plan = parsed(experimentPlan, value, (path) => z.core.toDotPath(path) || 'The plan');
  return JSON.parse(JSON.stringify(plan));
}

export function withFields<Item>(list: string, items: Item[] = []): WithField<Item>[] {
  return items.map((item, index) => [`${list}[${index}]`, item]);
}

/** An arm that starts from a model uses that model's embedding, and not the default one. */
function withDefaults<Own extends TrainingStrategy>(
  own: Own,
  defaults: ExperimentPlan['defaults'] = {},
): Own {
  const { embedding, settings, ...others } = defaults;
  const hasSource = own.from !== undefined && !isSameName(own.from, NO_SOURCE);
  return {
    ...others,
    ...(embedding && !hasSource && { embedding }),
    ...own,
    settings: { ...settings, ...own.settings },
  };
}

function valueText(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return Array.isArray(value) ? value.join(' + ') || 'none' : String(value);
}

function countArmsOfGrid([field, { vary }]: WithField<Grid>): number {
  const count = Object.values(vary).reduce((product, values) => product * values.length, 1);
  return count <= MOST_ARMS
    ? count
    : refuse(`${field}.vary`, `It makes more than the limit of ${MOST_ARMS} arms.`);
}

function checkArmCount(count: number): void {
  if (count > MOST_ARMS)
    refuse('arms', `An experiment has at most ${MOST_ARMS} arms, and this has ${count}.`);
}

function armsOfGrid([field, { vary, ...base }]: WithField<Grid>): WithField<Arm>[] {
  const factors = Object.entries(vary);
  if (factors.length === 0) refuse(`${field}.vary`, 'It must name something to vary.');
  let arms: Arm[] = [base];
  for (const [key, values] of factors) {
    const isSetting = Object.hasOwn(taggerSettings.shape, key);
    if (!isSetting && !VARIED_FIELDS.includes(key))
      refuse(`${field}.vary.${key}`, `A grid can vary a setting, or one of: ${VARIED_FIELDS.join(', ')}.`);
    arms = arms.flatMap((arm) =>
      values.map((value) => {
        const change = isSetting ? { settings: { ...arm.settings, [key]: value } } : { [key]: value };
        const varied = { ...arm.varied, [key]: valueText(value) };
        return parsed(armSchema, { ...arm, ...change, varied }, () => `${field}.vary.${key}`);
      }),
    );
  }
  const distinguishing = factors.filter(([, values]) => values.length > 1).map(([key]) => key);
  return arms.map((arm) => {
    const values = distinguishing.map((key) => `${key} ${arm.varied![key]}`);
    const name = values.length > 0 ? `${arm.name}: ${values.join(', ')}` : arm.name;
    return [field, parsed(armSchema, { ...arm, name }, () => `${field}.name`)];
  });
}

export function armsOf(plan: ExperimentPlan): WithField<Arm>[] {
  const arms = withFields('arms', plan.arms);
  const grids = withFields('grids', plan.grids);
  checkArmCount(grids.reduce((count, grid) => count + countArmsOfGrid(grid), arms.length));
  return [...arms, ...grids.flatMap(armsOfGrid)].map(([field, arm]) => [
    field,
    withDefaults(arm, plan.defaults),
  ]);
}

export function sourcesOf({ sources, defaults }: ExperimentPlan): WithField<Design['sources'][number]>[] {
  return withFields('sources', sources).map(([field, source]) => [field, withDefaults(source, defaults)]);
}

/** An earlier item may be listed again but not changed, or its finished runs would no longer match it. */
function extended<Item extends { name: string }>(earlier: Item[] = [], given: WithField<Item>[]): Item[] {
  const all = [...earlier];
  const listed: Item[] = [];
  for (const [field, item] of given) {
    if (findNamed(listed, item.name)) refuse(`${field}.name`, `"${item.name}" is listed twice.`);
    listed.push(item);
    const known = findNamed(earlier, item.name);
    if (!known) all.push(item);
    else if (!isDeepStrictEqual(known, { ...item, name: known.name }))
      refuse(field, `The experiment already has a different "${known.name}". Give this one a new name.`);
  }
  return all;
}

function seedsOf({ seeds }: ExperimentPlan, earlier?: Design): number[] {
  const given = seeds ?? earlier?.seeds ?? USUAL_SEEDS;
  const all = [
    ...new Set([...(earlier?.seeds ?? []), ...(Array.isArray(given) ? given : Array(given).keys())]),
  ];
  return all.length <= MOST_SEEDS ? all : refuse('seeds', `An experiment has at most ${MOST_SEEDS} seeds.`);
}

/** The plan, added to the earlier design of the same name if there is one. */
export function designOf(plan: ExperimentPlan, earlier?: Design): Design {
  const another = 'Give this plan another name.';
  if (earlier && !isSameName(plan.corpus, earlier.corpus))
    refuse('corpus', `The experiment "${earlier.name}" is on the corpus "${earlier.corpus}". ${another}`);
  if (earlier && plan.folds !== undefined && plan.folds !== earlier.folds)
    refuse('folds', `The experiment "${earlier.name}" has ${earlier.folds ?? 'no'} folds. ${another}`);
  const arms = extended(earlier?.arms, armsOf(plan));
  if (arms.length === 0) refuse('arms', 'A plan needs at least one arm or grid.');
  checkArmCount(arms.length);
  const seeds = seedsOf(plan, earlier);
  const folds = earlier?.folds ?? plan.folds;
  const runs = arms.length * seeds.length * (folds ?? 1);
  if (runs > MOST_RUNS)
    refuse(
      'seeds',
      `An experiment has at most ${MOST_RUNS.toLocaleString('en')} runs, and this has ${runs.toLocaleString('en')}. Use fewer arms, seeds or folds.`,
    );
  const byName = new Map(arms.map(({ name }) => [name.toLowerCase(), name]));
  const armNamed = (field: string, name: string): string =>
    byName.get(name.toLowerCase()) ?? refuse(field, `There is no arm named "${name}".`);

  const tables = withFields('tables', plan.tables).map(([field, { rows, ...table }]) => ({
    ...table,
    rows: withFields(`${field}.rows`, rows).map(([rowField, row]) => {
      if (row.arms.length > table.columns.length)
        refuse(`${rowField}.arms`, 'It has more arms than the table has columns.');
      return {
        ...row,
        arms: withFields(`${rowField}.arms`, row.arms).map(([at, name]) => name && armNamed(at, name)),
      };
    }),
  }));
  const byTitle = new Map([...(earlier?.tables ?? []), ...tables].map((table) => [table.title, table]));
  return {
    name: earlier?.name ?? plan.name,
    description: plan.description ?? earlier?.description,
    corpus: earlier?.corpus ?? plan.corpus,
    folds,
    seeds,
    embeddings: extended(earlier?.embeddings, withFields('embeddings', plan.embeddings)),
    sources: extended(earlier?.sources, sourcesOf(plan)),
    arms,
    baseline: armNamed('baseline', plan.baseline ?? earlier?.baseline ?? arms[0].name),
    tables: [...byTitle.values()],
    ladder: plan.ladder
      ? withFields('ladder', plan.ladder).map(([field, name]) => armNamed(field, name))
      : earlier?.ladder,
  };
}
