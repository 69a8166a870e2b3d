// One sentence's drugs and fields, and which belongs to which by the words between them.
import type { LabelKind } from '../../contract/rules.ts';
import { isDrug, type KindOf } from './entry-fields.ts';
import type { Marked, Placed } from './placed.ts';

/** Each tests the words between two spans, joined by spaces, without those of other fields. */
export const GAPS = {
  /** "40 mg of furosemide", "a course of", "oral steroids". */
  leadsTo:
    /^(?:[)-] ?)*(?:(?!and |, |instead |in place |\( )(?:\S+ ){0,2}of(?: \S+)?|with|bolus|pulsed?|(?:treatment|therapy) with|containing)?$/,
  /** "aspirin 81 mg", "aspirin (81 mg)": both sides of the field together. */
  adjoins: /^(?:[:-]?\||\(\|\))/,
  joins: /^(?:,|,? ?(?:and|or|plus|with|\+|\/|&))$/,
  /** The sentence has turned to something else that can have a schedule or a length. */
  turns:
    /(?:^| )(?:follow|history|remain(?!der)|monitor|observ|hospitali|admi(?:tt|ss)|symptom|recurr|remission|surviv|improv|resol|radiother|dialys|check|review|discharged|develop|present|experienc)(?!ed by|ing by)/,
  /** "3 weeks later" is when, and not for how long. */
  dates:
    /^(?:later|ago|after|earlier|prior|before|previously|old|post|of (?:follow|age|life|gestation)|history|- (?:old|history))(?: |$)/,
  many: /(?:^| )(?:both|all|each|were|are|either)(?: |$)/,
};
const MOST_WORDS_AHEAD = 6;

export type Kinded = Placed & { kind: LabelKind | undefined };

export const isSchedule = ({ kind }: Kinded): boolean => kind === 'frequency' || kind === 'duration';

export class Statement {
  readonly words: string[];
  readonly drugs: Kinded[];
  readonly fields: Kinded[];
  readonly problems: Kinded[];
  readonly #isInField: boolean[];
  /** For each word, where the innermost brackets around it open. */
  readonly #opening: (number | undefined)[];

  constructor({ words, entities }: Marked, kindOf: KindOf) {
    const kinded = entities.map((entity): Kinded => ({
      ...entity,
      kind: isDrug(entity.span, kindOf) ? 'drug' : kindOf(entity.span.label),
    }));
    this.words = words;
    this.drugs = kinded.filter(({ kind }) => kind === 'drug');
    this.problems = kinded.filter(({ kind, span }) => kind === 'problem' && span.assertion !== 'absent');
    this.fields = kinded.filter(
      ({ kind }) => kind && !['drug', 'problem', 'treatment', 'test'].includes(kind),
    );
    // "IV ceftriaxone" is one entity, and is read as a route before a name.
    for (const drug of this.drugs)
      for (const field of this.fields)
        if (field.first === drug.first && field.end < drug.end) drug.first = field.end;
    this.#isInField = words.map(() => false);
    for (const { first, end } of this.fields) this.#isInField.fill(true, first, end);
    const open: number[] = [];
    this.#opening = words.map((word, at) => {
      if (word === '(') open.push(at);
      return word === ')' ? open.pop() : open.at(-1);
    });
  }

  gap(from: number, to: number): string {
    return this.words
      .slice(from, Math.max(from, to))
      .filter((_, at) => !this.#isInField[from + at])
      .join(' ');
  }

  /** Brackets after a name hold its other name or its parts. The first is the same drug, and so are the others once they close. */
  drugBefore(place: number): Kinded | undefined {
    const drug = this.drugs.findLast(({ first }) => first <= place);
    const opening = drug && this.#opening[drug.first];
    const outer =
      opening === undefined
        ? undefined
        : this.drugs.findLast(({ end }) => end <= opening && opening - end <= 1);
    if (!drug || !outer) return drug;
    const hasClosed = this.words.some(
      (word, at) => word === ')' && at < place && this.#opening[at] === opening,
    );
    const isAlone = !this.drugs.some((other) => other !== drug && this.#opening[other.first] === opening);
    return hasClosed || (isAlone && drug.first === opening! + 1 && /^[,;]$/.test(this.words[drug.end]))
      ? outer
      : drug;
  }

  /** The drug with those that are listed beside it, on one side. `bare` stops at one that has a field between. */
  listedWith(drug: Kinded, step: 1 | -1, bare: boolean): Kinded[] {
    const level = this.drugs.filter(({ first }) => this.#opening[first] === this.#opening[drug.first]);
    const listed = [drug];
    for (let at = level.indexOf(drug); level[at + step]; at += step) {
      const [left, right] = step > 0 ? [level[at], level[at + 1]] : [level[at - 1], level[at]];
      const between = bare
        ? this.words.slice(left.end, right.first).join(' ')
        : this.gap(left.end, right.first).replace(/\(.*\) ?/, '');
      if (!GAPS.joins.test(between) || (between === 'with' && !this.#isInField[left.end] && step < 0)) break;
      listed.push(level[at + step]);
    }
    return listed;
  }

  /** Whether a schedule here says when something happened. */
  isDate(field: Kinded): boolean {
    const isLength = this.words[field.first] === 'for' || this.words[field.first - 1] === 'for';
    return (
      field.kind === 'duration' &&
      !isLength &&
      GAPS.dates.test(this.words.slice(field.end, field.end + 2).join(' '))
    );
  }

  drugsOf(field: Kinded): Kinded[] {
    const inTurn = this.#inTurn(field);
    if (inTurn) return [inTurn];
    if (this.isDate(field)) return [];
    const [before, after] = [
      this.drugBefore(field.first),
      this.drugs.find(({ first }) => first > field.first),
    ];
    const [back, ahead] = [
      before && this.gap(before.end, field.first),
      after && this.gap(this.#endOfAlternatives(field), after.first),
    ];
    const leadsAhead = ahead !== undefined && GAPS.leadsTo.test(ahead) && !(ahead === 'with' && before);
    if (
      after &&
      leadsAhead &&
      (back === undefined || ahead.includes('of') || !GAPS.adjoins.test(`${back}|${ahead}`))
    )
      return field.kind === 'route' ? this.#sharing(field, after, 1) : [after];
    if (before && back !== undefined) {
      if (isSchedule(field) && GAPS.turns.test(back.replace(/\(.*\)/, ''))) return [];
      if (/(?:^| )(?:both|all|each)(?: |$)/.test(back)) return this.listedWith(before, -1, false);
      // A dose is one drug's own, and so is whatever is in its brackets.
      const isOwn = field.kind === 'dosage' || (this.#opening[field.first] ?? -1) > before.first;
      return isOwn ? [before] : this.#sharing(field, before, -1);
    }
    const isNear =
      ahead !== undefined &&
      ahead.split(' ').length <= MOST_WORDS_AHEAD &&
      !GAPS.turns.test(this.gap(0, after!.first));
    return after && (!isSchedule(field) || isNear) ? [after] : [];
  }

  /** "A and B by infusion", "oral A and B": the whole of a list that ends in "and", if the others have no such field of their own. */
  #sharing(field: Kinded, nearest: Kinded, step: 1 | -1): Kinded[] {
    const listed = this.listedWith(nearest, step, false);
    const [first, last] = step > 0 ? [nearest, listed.at(-1)!] : [listed.at(-1)!, nearest];
    const [from, to] =
      step > 0
        ? [first.end, this.drugs.find((drug) => drug.first > last.first)?.first ?? Infinity]
        : [first.first - 1, last.first];
    const hasOwn = this.fields.some(
      (other) => other.kind === field.kind && other.end > from && other.first < to,
    );
    const isDosed = this.fields.some(
      ({ kind, first: at }) => kind === 'dosage' && at >= first.end && at < last.first,
    );
    const isMeantForAll =
      !isDosed ||
      GAPS.many.test(step > 0 ? this.gap(last.end, last.end + 12) : this.gap(last.end, field.first)) ||
      (field.kind === 'frequency' &&
        !this.words.slice(first.end, last.first).some((word) => /^(?:day|d|daily|h)$/.test(word)));
    return listed.length > 1 && this.words[last.first - 1] !== ',' && !hasOwn && isMeantForAll
      ? listed
      : [nearest];
  }

  /** "A and B at 5 mg and 10 mg", with or without "respectively". */
  #inTurn(field: Kinded): Kinded | undefined {
    const lastBefore = this.drugBefore(field.first);
    const alike = this.fields.filter(
      (other) => other.kind === field.kind && this.drugBefore(other.first) === lastBefore,
    );
    const isSaid = this.words.includes('respectively');
    const drugs =
      lastBefore && alike.length > 1
        ? this.listedWith(lastBefore, -1, !isSaid).slice(0, alike.length).reverse()
        : [];
    const isPaired =
      isSaid ||
      alike
        .slice(1)
        .every((other, at) => /^,? ?and(?: the latter at)?$/.test(this.gap(alike[at].end, other.first)));
    const next = this.drugs.find(({ first }) => first > field.first);
    if (next && GAPS.leadsTo.test(this.gap(alike.at(-1)!.end, next.first))) return undefined;
    return isPaired && alike.length === drugs.length ? drugs[alike.indexOf(field)] : undefined;
  }

  /** Past the rest of "oral or intravenous", and of "intravenous (IV)". */
  #endOfAlternatives(field: Kinded): number {
    const next = this.fields.find(({ first, kind }) => kind === field.kind && first === field.end + 1);
    const isJoined = field.kind === 'route' && /^(?:and|or|\/|\()$/.test(this.words[field.end]);
    return next && isJoined && !this.drugs.some(({ end }) => end === field.first)
      ? this.#endOfAlternatives(next)
      : field.end;
  }
}
