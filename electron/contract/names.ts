import { z } from 'zod';

export const name = z.string().trim().min(1, 'must not be empty').max(100);
/** Embedding names appear inside `concat(a,b)`. */
export const embeddingName = name.regex(/^[^(),]+$/, 'must not hold commas or brackets');

/** As everywhere in a workspace, letter case does not matter. */
export function isSameName(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}

export function findNamed<Item extends { name: string }>(items: Item[], wanted?: string): Item | undefined {
  return items.find((item) => isSameName(item.name, wanted));
}
