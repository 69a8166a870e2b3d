import type { LabelKind } from '../../../contract/rules.ts';
import type { Placed } from '../placed.ts';

export type Kinded = Placed & { kind: LabelKind | undefined };

export const isSchedule = ({ kind }: Kinded): boolean => kind === 'frequency' || kind === 'duration';

/** For each of a sentence's words, whether one of the spans holds it. */
export function coverOf(length: number, spans: Pick<Placed, 'first' | 'end'>[]): boolean[] {
  const covered = new Array<boolean>(length).fill(false);
  for (const { first, end } of spans) covered.fill(true, first, end);
  return covered;
}
