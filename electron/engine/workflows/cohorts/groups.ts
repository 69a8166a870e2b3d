// Which patients satisfy a group, and how many each of a cohort's steps removes.
import type { AttritionStep } from '../../../contract/cohorts/cohorts.ts';
import {
  isCriterion,
  lists,
  type Criterion,
  type Group,
  type List,
  type Part,
} from '../../../contract/cohorts/definition.ts';
import { listText, partText } from '../../../contract/cohorts/wording.ts';

export interface Facts {
  /** By patient, 1 if the notes that were read meet it. */
  isMet(criterion: Criterion): Uint8Array;
  /** By patient, 1 if some note was not read, and so might meet anything. */
  hasUnread: Uint8Array;
}

/** An unread note could only add mentions, so a patient satisfies a part at least `surely` and at most `possibly`. */
type Reading = 'as-read' | 'surely' | 'possibly';
const OPPOSITE: Record<Reading, Reading> = { 'as-read': 'as-read', surely: 'possibly', possibly: 'surely' };

const both = (a: Uint8Array, b: Uint8Array): Uint8Array => a.map((own, at) => own & b[at]);
const either = (a: Uint8Array, b: Uint8Array): Uint8Array => a.map((own, at) => own | b[at]);
const everyone = ({ hasUnread }: Facts): Uint8Array => new Uint8Array(hasUnread.length).fill(1);
export const countOf = (marks: Uint8Array): number => marks.reduce((sum, own) => sum + own, 0);

function satisfyingList(list: List, parts: Part[], facts: Facts, reading: Reading): Uint8Array {
  const each = parts.map((part) => satisfying(part, facts, list === 'none' ? OPPOSITE[reading] : reading));
  if (list === 'all') return each.reduce(both);
  return list === 'any' ? each.reduce(either) : each.reduce(either).map((own) => 1 - own);
}

export function satisfying(part: Part, facts: Facts, reading: Reading): Uint8Array {
  if (isCriterion(part))
    return reading === 'possibly' ? either(facts.isMet(part), facts.hasUnread) : facts.isMet(part);
  return lists
    .filter((list) => part[list]?.length)
    .map((list) => satisfyingList(list, part[list]!, facts, reading))
    .reduce(both, everyone(facts));
}

/** Each part of `all` is a step, then `any` as a whole, then each part of `none`. */
export function attritionOf(
  { all = [], any = [], none = [] }: Group,
  facts: Facts,
  nameOf: (criterion: Criterion) => string,
): { attrition: AttritionStep[]; members: Uint8Array } {
  let members = everyone(facts);
  const attrition: AttritionStep[] = [
    { step: 'start', criterion: 'All patients', removed: 0, patients: members.length },
  ];
  function narrow(step: AttritionStep['step'], criterion: string, passing: Uint8Array): void {
    members = both(members, passing);
    const patients = countOf(members);
    const removed = attrition.at(-1)!.patients - patients;
    if (step !== 'unread' || removed > 0) attrition.push({ step, criterion, removed, patients });
  }
  const asRead = (list: List, parts: Part[]): Uint8Array => satisfyingList(list, parts, facts, 'as-read');
  for (const part of all) narrow('all', partText(part, nameOf), asRead('all', [part]));
  if (any.length > 0) narrow('any', listText('any', any, nameOf), asRead('any', any));
  for (const part of none) narrow('none', partText(part, nameOf), asRead('none', [part]));
  if (facts.hasUnread.includes(1))
    narrow(
      'unread',
      'With no unread note that could exclude them',
      satisfying({ all, any, none }, facts, 'surely'),
    );
  return { attrition, members };
}

/** The criteria whose being met counts against a patient. */
export function excludingCriteria(part: Part, isExcluding = false): Criterion[] {
  if (isCriterion(part)) return isExcluding ? [part] : [];
  return lists.flatMap((list) =>
    (part[list] ?? []).flatMap((own) => excludingCriteria(own, isExcluding !== (list === 'none'))),
  );
}
