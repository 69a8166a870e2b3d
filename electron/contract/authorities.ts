// The authorities that issue patients' ids, one of which may go by several names.
import { z } from 'zod';
import { nothing, returns } from './call.ts';

export interface Authority {
  name: string;
  /** How many of the workspace's patients have an id from it. */
  patients: number;
  sameAs: string | null;
}

/** A null `sameAs` makes it an authority of its own. */
const authorityChoices = z.array(z.object({ name: z.string(), sameAs: z.string().nullable() }));
export type AuthorityChoices = z.infer<typeof authorityChoices>;

export const authorityCalls = {
  'authorities.list': returns<Authority[]>()(nothing),
  /** Gives the number of notes whose patient is now shown by another id. */
  'authorities.set': returns<number>()(z.object({ choices: authorityChoices })),
};
