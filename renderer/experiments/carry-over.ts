// A person's changes to a template's plan, carried over when the template is filled in another way.
import type { ExperimentPlan } from '../../electron/contract/learning/experiment-plan.ts';
import { findNamed } from '../../electron/contract/names.ts';
import { withItem, withoutItem, type PlanList } from './draft.ts';

export interface EditedPlan {
  /** What the person started from. */
  base: ExperimentPlan;
  plan: ExperimentPlan;
}

type Item = NonNullable<ExperimentPlan[PlanList]>[number];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const itemsOf = (plan: ExperimentPlan, list: PlanList): Item[] => plan[list] ?? [];
const lacking = (items: Item[], others: Item[]): Item[] =>
  items.filter((item) => !others.some((other) => isSame(item, other)));

/** The fields of `edited` that differ from `base`, an emptied one as undefined. */
function changesTo<Fields extends object>(base: Fields, edited: Fields): Partial<Fields> {
  const keys = Object.keys({ ...base, ...edited }) as (keyof Fields)[];
  const changed = keys.filter((key) => !isSame(base[key], edited[key]));
  return Object.fromEntries(changed.map((key) => [key, edited[key]])) as Partial<Fields>;
}

/** A template names its embeddings after their corpora, so those are known by their place and method. */
function counterpart({ base }: EditedPlan, next: ExperimentPlan, list: PlanList, item: Item): string {
  if (!('method' in item)) return item.name;
  const other = next.embeddings?.[itemsOf(base, list).indexOf(item)];
  return other?.method === item.method ? other.name : item.name;
}

function reads(item: Item, name: string): boolean {
  const varied = 'vary' in item ? [item.vary.embedding, item.vary.from].flat() : [];
  const named = 'method' in item ? [item.tune] : [item.embedding, item.from, ...varied];
  return named.some((text) => typeof text === 'string' && text.split(/\s*[(),]\s*/).includes(name));
}

export function carriedOver(edited: EditedPlan, next: ExperimentPlan): ExperimentPlan {
  const { base, plan } = edited;
  if (isSame(base, next)) return plan;
  const own = ({ name, seeds, folds }: ExperimentPlan): Partial<ExperimentPlan> => ({ name, seeds, folds });
  const settings = changesTo(base.defaults?.settings ?? {}, plan.defaults?.settings ?? {});
  let result: ExperimentPlan = {
    ...next,
    ...changesTo(own(base), own(plan)),
    defaults: { ...next.defaults, settings: { ...next.defaults?.settings, ...settings } },
  };
  const carried: Item[] = [];
  // Arms and grids come first, so that the sources and embeddings which they use are known to be needed.
  for (const list of ['arms', 'grids', 'sources', 'embeddings'] as const) {
    const before = itemsOf(base, list);
    const after = itemsOf(plan, list);
    const added = lacking(after, before);
    carried.push(...added);
    const dropped = [
      ...lacking(before, after).map((item) => counterpart(edited, next, list, item)),
      ...added.map(({ name }) => name),
    ];
    for (const name of dropped) {
      const at = itemsOf(result, list).findIndex((item) => item.name === name);
      if (at >= 0) result = withoutItem(result, list, at);
    }
    // Sources and embeddings that the person's own arms use are kept, even if the template no longer lists them.
    const needed = lacking(after, added).filter(
      ({ name }) => !findNamed(itemsOf(result, list), name) && carried.some((item) => reads(item, name)),
    );
    carried.push(...needed);
    for (const item of [...needed, ...added]) result = withItem(result, list, item);
  }
  return result;
}
