// Which notes are one person's, and the id that each person is shown by. The order of the notes makes no difference.
import { aliasesOf, fullId, ownIds, SOCIAL_SECURITY, type PatientId } from './patient-id.ts';

/** The ids that one note gives its patient. */
export type Identity = PatientId[];

export interface Person {
  /** Its main id's value, with the authority if somebody else has that value. */
  name: string;
  /** The id that the name stands for. */
  id: PatientId;
  identities: Identity[];
}

const compare = (a: string, b: string): number => +(a > b) - +(a < b);

function holdersOf(identities: Identity[], held: (ids: Identity) => PatientId[]): Map<string, Identity[]> {
  const holders = new Map<string, Identity[]>();
  for (const identity of identities)
    for (const key of new Set(held(identity).map(fullId))) holders.getOrInsert(key, []).push(identity);
  return holders;
}

/** Whether an authority has given these sides different numbers, with none in common. */
function disagree(sides: PatientId[][]): boolean {
  const common = new Map<string, Set<string>>();
  return sides.some((ids) =>
    Map.groupBy(ownIds(ids), ({ authority }) => authority)
      .entries()
      .some(([authority, own]) => {
        const values = new Set(own.map(({ value }) => value));
        common.set(authority, values.intersection(common.get(authority) ?? values));
        return common.get(authority)!.size === 0;
      }),
  );
}

class Groups {
  readonly #of: Map<Identity, Identity[]>;

  constructor(identities: Identity[]) {
    this.#of = new Map(identities.map((identity) => [identity, [identity]]));
  }

  among(identities: Identity[] = []): Identity[][] {
    return [...new Set(identities.map((identity) => this.#of.get(identity)!))];
  }

  join(identities: Identity[]): void {
    const [largest, ...others] = this.among(identities).sort((a, b) => b.length - a.length);
    for (const identity of others.flat()) {
      largest.push(identity);
      this.#of.set(identity, largest);
    }
  }
}

const isBare = (ids: Identity): boolean => ids.length === 1 && ids[0].authority === '';

/** The identity to name a person by: one with a record number, and of those the most frequent. */
function bestOf(identities: Identity[]): Identity {
  const counts = holdersOf(identities, (ids) => ids);
  const rank = ([{ authority, isAlias }]: Identity): number =>
    authority === SOCIAL_SECURITY ? 3 : authority ? 0 : isAlias ? 2 : 1;
  const count = (ids: Identity): number => counts.get(fullId(ids[0]))!.length;
  return identities.toSorted(
    (a, b) => rank(a) - rank(b) || count(b) - count(a) || compare(JSON.stringify(a), JSON.stringify(b)),
  )[0];
}

/**
 * `identities` must include every identity that shares a value with one of them. `takenValues` belonged to people who have
 * since been deleted.
 */
export function peopleAmong(identities: Identity[], takenValues: ReadonlySet<string> = new Set()): Person[] {
  const groups = new Groups(identities);
  const owners = holdersOf(identities, ownIds);
  const aliased = holdersOf(identities, aliasesOf);
  // An id that occurs beside different record numbers is a family's or a placeholder. It joins only those whose first id it
  // is.
  for (const [key, own] of owners)
    groups.join(disagree(own) ? own.filter((ids) => fullId(ownIds(ids)[0]) === key) : own);

  // An alias identifies a person only if nobody else has it. Values without an authority are weakest, so they come last.
  const hasNoAuthority = (key: string): number =>
    +ownIds(owners.get(key)![0]).some(({ value }) => value === key);
  const keys = [...aliased.keys().filter((key) => owners.has(key))];
  for (const key of keys.sort((a, b) => hasNoAuthority(a) - hasNoAuthority(b) || compare(a, b))) {
    const sides = [groups.among(owners.get(key)), groups.among(aliased.get(key))];
    if (takenValues.has(key) || sides.some(({ length }) => length > 1)) continue;
    if (!disagree(sides.map((side) => side.flat(2).filter(({ authority }) => authority))))
      groups.join(sides.flat(2));
  }

  const holders = holdersOf(identities, (ids) => [...ids, ...aliasesOf(ids)]);
  const sole = new Map(holders.entries().map(([key, own]) => [key, groups.among(own).length === 1]));
  return groups.among(identities).map((own) => {
    const best = bestOf(own);
    const { value } = best[0];
    const [id] = ownIds(best);
    const isEnough = isBare(best) || (sole.get(value) && !takenValues.has(value));
    const distinctive = best.find((one) => one.authority && one.value === id.value && sole.get(fullId(one)));
    return { name: isEnough ? value : fullId(distinctive ?? id), id, identities: own };
  });
}

/** The id that a person's name stands for. */
export const mainIdOf = (identities: Identity[]): PatientId => ownIds(bestOf(identities))[0];
