// Sorts a drug's fields into current ones, those that a change has replaced, and those that are not doses at all.
import type { LabelKind } from '../../../contract/rules.ts';
import type { MedicationEntry, Span } from '../../text/document.ts';
import type { KindOf } from '../entry-fields.ts';

const CONTEXT_CHARACTERS = 80;

const QUANTITY_BEFORE =
  /(?:#|\b(?:disp(?:ensed?|ense quantity)?|qty|quantity|mitte|refills?|supply(?: of)?|(?:pack|box|bottle) of))[\s.:=x×]*$/i;
const QUANTITY_AFTER =
  /^['’s -]{0,3}(?:refills?|repeats|supply|dispensed|prescription(?! (?:of|for)))\b(?!\s*[:#]|\s+(?:x\s*)?\d)/i;

/** These patterns match the words just before a field. */
const DENIED =
  /\b(?:not|instead of|rather than|in place of)(?: (?:the|his|her|their|a|at|on|usual|prescribed|listed))* $/;
const LIMIT =
  /\b(?:max(?:imum)?\.?(?: daily| total)*(?: dose| amount)?(?: of| is|:)?|exceed(?:ing)?|more than) $/;
const FORMER =
  /(?:\b(?:previous|former)ly(?: (?:on|at|taking))?|\( ?was(?: on)?|\b(?:previous|prior|old) dose(?: of| was|:)?) $/;
const FROM = /\bfrom(?: (?:around|about|approximately|his|her|the|an?|usual|current|home|dose|of))* $/;
const TO = /(?:\bto|→|->)(?: (?:around|about|approximately|an?|dose|of))* ?$/;

export const CHANGE =
  /\b(?:increas|decreas|reduc|rais|lower(?:ed|ing)?\b|chang|(?:up-?)?titrat|taper|wean|halv|doubl|escalat|adjust|switch|bump|drop(?:ped|ping)?\b|cut\b|(?:up|down)\b)/;
/** A change that is still to come, or that is one of a series. */
const LATER =
  /\b(?:then|may|might|can|could|if|eventually|gradually|after|until|target|goal|in (?:\w+ )?(?:days?|weeks?|months?))\b/;

export const wordsBetween = (text: string, from: number, to: number): string =>
  text.slice(Math.max(0, from), to).toLowerCase().replace(/\s+/g, ' ');

/** Fields with no word between them, but for a form or a preposition: "40 mg tablet by mouth daily for 3 days". */
function runsOf(text: string, fields: Span[]): Span[][] {
  const runs: Span[][] = [];
  fields.forEach((field, at) => {
    const isJoined =
      at > 0 &&
      /^ ?(?:tab\w* |cap\w* )?(?:for |x ?)?$/.test(wordsBetween(text, fields[at - 1].end, field.start));
    if (isJoined) runs.at(-1)!.push(field);
    else runs.push([field]);
  });
  return runs;
}

/** Whether the "from" before a field tells of a change that is made, and not of a range, a wish or a gradual one. */
function isChange(text: string, start: number, end: number): boolean {
  const lead = wordsBetween(text, start - CONTEXT_CHARACTERS, start)
    .split(/[.;] /)
    .at(-1)!;
  const [rest] = wordsBetween(text, end, end + CONTEXT_CHARACTERS).split(/[.;] /);
  return (
    CHANGE.test(`${lead} ${rest}`) &&
    !/\bover\b/.test(rest) &&
    !/\b(?:rang|var[iy]|request|inquir|consider|may\b|might|could)/.test(lead)
  );
}

const isChangedTo = (lead: string): boolean => TO.test(lead) && CHANGE.test(lead.replace(/\bup to $/, ''));

/** A dose replaces only one of the same measure: a count does not replace a strength. A bare number fits any. */
function measureOf(dose: string): 'concentration' | 'count' | 'amount' | undefined {
  if (/%|\/ ?[\d.]* ?ml\b/.test(dose)) return 'concentration';
  if (/tab|cap|pill|puff|spray|drop|patch/.test(dose)) return 'count';
  return /\p{L}/u.test(dose) ? 'amount' : undefined;
}

/** "from 9 to 6 mg", which a model takes for a range. */
function partsOfChange(text: string, field: Span): Span[] {
  const lead = wordsBetween(text, field.start - CONTEXT_CHARACTERS, field.start);
  const parts = /^(.*?\S)\s+to\s+(?=\d)/s.exec(text.slice(field.start, field.end));
  if (!parts || !FROM.test(lead) || !isChange(text, field.start, field.end)) return [field];
  return [
    { ...field, end: field.start + parts[1].length },
    { ...field, start: field.start + parts[0].length },
  ];
}

/** Whether the span is a quantity to dispense or a number of refills. */
export function isQuantity(text: string, { start, end }: Span, kind: LabelKind | undefined): boolean {
  if (kind === 'route' || kind === 'reason') return false;
  const own = text.slice(start, end);
  // "Refill 20 mg daily" and "dispense 20 mg tablets" give a strength.
  if (/^[\d.,/]+\s*(?:mg|mcg|meq)\b/i.test(own) || (kind === 'frequency' && !/^\W*(?:x\s*)?\d+$/i.test(own)))
    return false;
  return (
    /^(?:#|disp|qty|quantity)|\b(?:refills?|supply)\b/i.test(own) ||
    QUANTITY_BEFORE.test(text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start)) ||
    QUANTITY_AFTER.test(text.slice(end, end + CONTEXT_CHARACTERS))
  );
}

/** `tied` is in order. A field is replaced only by another of its kind, so that a drug's only dose is never lost. */
export function splitCurrentFields(
  text: string,
  tied: Span[],
  kindOf: KindOf,
): Pick<MedicationEntry, 'fields' | 'previous'> {
  const isOfOrder = ({ label }: Span): boolean => !['problem', 'reason'].includes(kindOf(label) ?? '');
  const all = tied.flatMap((field) =>
    kindOf(field.label) === 'dosage' ? partsOfChange(text, field) : field,
  );
  const runs = runsOf(text, all.filter(isOfOrder));
  const leads = runs.map(([{ start }], at) =>
    wordsBetween(text, Math.max(start - CONTEXT_CHARACTERS, runs[at - 1]?.at(-1)!.end ?? 0), start),
  );
  const has = (some: Span[], kind: LabelKind | undefined): boolean =>
    some.some(({ label }) => kindOf(label) === kind);
  const dropped = new Set<Span>();
  const previous = new Set<Span>();
  const canReplace = (one: Span, other: Span): boolean => {
    const kind = kindOf(one.label);
    const measures = [one, other].map(({ start, end }) => measureOf(wordsBetween(text, start, end)));
    return (
      kind === kindOf(other.label) &&
      kind !== 'duration' &&
      (kind !== 'dosage' || measures.includes(undefined) || measures[0] === measures[1])
    );
  };
  const replace = (old: Span[], by: Span[]): void => {
    for (const field of old) if (by.some((other) => canReplace(other, field))) previous.add(field);
  };

  runs.forEach((run, at) => {
    const lead = leads[at];
    const earlier = runs.slice(0, at).flat();
    const later = runs.slice(at + 1).flat();
    const others = [...earlier, ...later].filter((field) => !dropped.has(field));
    const isIncrement =
      /\bby $/.test(lead) &&
      CHANGE.test(wordsBetween(text, run[0].start - CONTEXT_CHARACTERS, run[0].start)) &&
      !/followed by $/.test(lead);
    if (DENIED.test(lead) || LIMIT.test(lead) || (isIncrement && TO.test(leads[at + 1] ?? ''))) {
      if (!has(others, kindOf(run[0].label))) return;
      // The "daily" of "10 mg, not 20 mg daily" stays, and that of "at most 3 g daily" does not.
      for (const field of run) if (!DENIED.test(lead) || has(others, kindOf(field.label))) dropped.add(field);
    } else if (FORMER.test(lead)) replace(run, others);
    else if (FROM.test(lead)) {
      if (!isChange(text, run[0].start, run.at(-1)!.end)) return;
      if (TO.test(leads[at + 1] ?? '')) replace([...earlier, ...run], later);
      else if (isChangedTo(leads[at - 1] ?? '') || /\b(?:up|down|creased|reduced) from/.test(lead))
        replace(run, earlier);
    } else if (/^ ?(?:to|→|->) ?$/.test(lead) && at === 1 && runs.length === 2) {
      // "Increase it 5 mg to 10 mg" is a change, and "increase it to 5 mg to 10 mg" a range.
      const isSaid =
        !lead.includes('to') || (CHANGE.test(leads[0]) && !TO.test(leads[0]) && !FROM.test(leads[0]));
      if (isSaid && !has(all, 'duration')) replace(earlier, run);
    } else if (isChangedTo(lead) && !LATER.test(lead) && !has(earlier, 'duration')) {
      const after = wordsBetween(text, run.at(-1)!.end, run.at(-1)!.end + CONTEXT_CHARACTERS).split(
        /[.;]/,
      )[0];
      if (!/^,? (?:if|after|as tolerated|as needed|over)\b/.test(after)) replace(earlier, run);
    }
  });

  const replaced = all.filter((field) => previous.has(field) && !dropped.has(field));
  return {
    fields: all.filter((field) => !previous.has(field) && !dropped.has(field)),
    ...(replaced.length > 0 && { previous: replaced }),
  };
}
