// One sentence's drugs and fields, and which belongs to which by the words between them.
import { fieldKinds } from '../../../contract/rules.ts';
import { isDrug, type KindOf } from '../entry-fields.ts';
import type { SentenceSpans } from '../sentence-spans.ts';
import { wordMaskOf, isSchedule, lineStartsOf, type TypedSpan } from './typed-spans.ts';
import { missedDrugs } from './missed-drugs.ts';
import { namedDrugs, type NamedDrug } from './other-names.ts';
import { areDirections } from './words.ts';

/** Each tests the words between two spans, joined by spaces, without those of other fields. */
export const GAPS = {
  /** "40 mg of furosemide", "a course of", "oral steroids". */
  leadsTo:
    /^(?:[)-] ?)*(?:(?!and |, |instead |in place |\( )(?:\S+ ){0,2}of(?: (?:his|her|the))?(?: \S+(?: 's)?)?|with|bolus|pulsed?|(?:treatment|therapy) with|containing)?$/,
  /** "aspirin 81 mg", "aspirin (81 mg)": both sides of the field together. */
  adjoins: /^(?:(?:[:-]|x|for)?\||\(\|\))/,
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

export class OrderSentence {
  readonly words: string[];
  /** The drugs that have an entry. */
  readonly marked: NamedDrug[];
  /** Those, and the names that the model seems to have missed, in order. */
  readonly drugs: TypedSpan[];
  readonly fields: TypedSpan[];
  readonly problems: TypedSpan[];
  readonly #startsLine: boolean[];
  readonly #isInField: boolean[];
  /** The words of fields and of second names, which no gap counts. */
  readonly #isPassedOver: boolean[];
  /** For each word, where the innermost brackets around it open. */
  readonly #opening: (number | undefined)[];

  constructor(text: string, sentence: SentenceSpans, kindOf: KindOf) {
    const { words, entities } = sentence;
    const typed = entities.map((entity): TypedSpan => ({
      ...entity,
      kind: isDrug(entity.span, kindOf) ? 'drug' : kindOf(entity.span.label),
    }));
    this.words = words;
    this.#startsLine = lineStartsOf(text, sentence);
    this.problems = typed.filter(({ kind, span }) => kind === 'problem' && span.assertion !== 'absent');
    this.fields = typed.filter(({ kind }) => fieldKinds.some((own) => own === kind));
    const names = typed.filter(
      ({ kind, first, end }) => kind === 'drug' && !areDirections(words.slice(first, end)),
    );
    // "IV ceftriaxone" is one entity, and is read as a route before a name.
    for (const name of names)
      for (const field of this.fields)
        if (field.first === name.first && field.end < name.end) name.first = field.end;
    // A model may take one of the brackets around a name for a part of it.
    for (const name of names.filter(({ first, end }) => end - first > 1)) {
      const own = words.slice(name.first, name.end);
      if (own[0] === '(') name.first++;
      if (own.at(-1) === ')' && !own.slice(1).includes('(') && name.end - name.first > 1) name.end--;
    }
    this.marked = namedDrugs(sentence, names, this.fields);
    const otherNames = this.marked.flatMap((drug) => drug.otherNames);
    const interventions = typed.filter(({ kind }) => kind === 'treatment' || kind === 'test');
    const missed = missedDrugs(sentence, this.#startsLine, {
      drugs: [...this.marked, ...otherNames],
      fields: this.fields,
      problems: this.problems,
      interventions,
    });
    this.drugs = [...this.marked, ...missed].sort((a, b) => a.first - b.first);
    this.#isInField = wordMaskOf(words.length, this.fields);
    this.#isPassedOver = wordMaskOf(words.length, [...this.fields, ...otherNames]);
    const open: number[] = [];
    this.#opening = words.map((word, at) => {
      if (word === '(') open.push(at);
      return word === ')' ? open.pop() : open.at(-1);
    });
  }

  gap(from: number, to: number): string {
    return this.words
      .slice(from, Math.max(from, to))
      .filter((_, at) => !this.#isPassedOver[from + at])
      .join(' ');
  }

  /**
   * The drug that the word at `place` follows. Drugs in brackets after a name count as that name once the brackets close,
   * and a lone second name does so at once.
   */
  drugBefore(place: number): TypedSpan | undefined {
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

  /**
   * The drug and those listed with it, in one direction. With `bare`, a field between two drugs ends the list. An unmarked
   * name is never in a list, since it may not be a drug.
   */
  listedWith(drug: TypedSpan, step: 1 | -1, bare: boolean): TypedSpan[] {
    const level = this.drugs.filter(({ first }) => this.#opening[first] === this.#opening[drug.first]);
    const listed = [drug];
    if (!this.marked.some(({ span }) => span === drug.span)) return listed;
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
  isDate(field: TypedSpan): boolean {
    const isLength = [field.first - 1, field.first].some((at) => /^(?:for|x)$/.test(this.words[at] ?? ''));
    return (
      field.kind === 'duration' &&
      !isLength &&
      GAPS.dates.test(this.words.slice(field.end, field.end + 2).join(' '))
    );
  }

  drugsOf(field: TypedSpan): TypedSpan[] {
    const holder = this.drugs.find(({ first, end }) => first <= field.first && field.end <= end);
    if (holder) return [holder];
    const inTurn = this.#inTurn(field);
    if (inTurn) return [inTurn];
    if (this.isDate(field)) return [];
    const before = this.drugBefore(field.first);
    const after = this.drugs.find(({ first }) => first > field.first);
    const back = before && this.gap(before.end, field.first);
    const ahead = after && this.gap(this.#endOfAlternatives(field), after.first);
    const leadsAhead =
      after &&
      GAPS.leadsTo.test(ahead!) &&
      !(
        before &&
        (ahead === 'with' || this.#isAnotherOrderBetween(field, after) || this.#startsAnItem(after))
      );
    if (
      after &&
      leadsAhead &&
      (back === undefined || ahead!.includes('of') || !GAPS.adjoins.test(`${back}|${ahead}`))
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
    const isNextItem = /^(?:, )?(?:and|or|plus) /.test(`${ahead} `);
    return after && !isNextItem && (!isSchedule(field) || isNear) ? [after] : [];
  }

  /** At the start of a line, with a dose of its own after it. */
  #startsAnItem(drug: TypedSpan): boolean {
    const dose = this.fields.find(({ kind, first }) => kind === 'dosage' && first >= drug.end);
    return (
      this.#startsLine[drug.first] &&
      this.#isInField[drug.first - 1] &&
      dose !== undefined &&
      /^(?:\(.*\) ?)?[,:-]?$/.test(this.gap(drug.end, dose.first))
    );
  }

  /** "0.3 mL along with 50 mg of B": B has a dose of its own. */
  #isAnotherOrderBetween(field: TypedSpan, drug: TypedSpan): boolean {
    return this.fields.some(
      ({ kind, first }) =>
        kind === 'dosage' &&
        first < drug.first &&
        /(?:^| )(?:with|plus|and|then|by|as|\+)$/.test(this.gap(field.end, first)),
    );
  }

  /** "A and B by infusion", "oral A and B": the whole of a list that ends in "and", if the others have no such field of their own. */
  #sharing(field: TypedSpan, nearest: TypedSpan, step: 1 | -1): TypedSpan[] {
    // In "IV fluids and ondansetron", the route is a part of the first name.
    if (step > 0 && /^(?:fluids?|hydration|contrast)$/.test(this.words[nearest.first])) return [nearest];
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
    // "Creatine and minocycline 100 mg daily" is one order after a bare name.
    const isOneOrder =
      step < 0 &&
      !isDosed &&
      this.fields.some(({ kind, first: at }) => kind === 'dosage' && at >= last.end && at < field.first);
    const isMeantForAll =
      (!isDosed && !isOneOrder) ||
      GAPS.many.test(step > 0 ? this.gap(last.end, last.end + 12) : this.gap(last.end, field.first)) ||
      (field.kind === 'frequency' &&
        !isOneOrder &&
        !this.words.slice(first.end, last.first).some((word) => /^(?:day|d|daily|h)$/.test(word)));
    return listed.length > 1 && this.words[last.first - 1] !== ',' && !hasOwn && isMeantForAll
      ? listed
      : [nearest];
  }

  /** "A and B at 5 mg and 10 mg", with or without "respectively". */
  #inTurn(field: TypedSpan): TypedSpan | undefined {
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

  /** The end of a run of routes, as in "oral or intravenous" and "intravenous (IV)". */
  #endOfAlternatives(field: TypedSpan): number {
    const next = this.fields.find(({ first, kind }) => kind === field.kind && first === field.end + 1);
    const isJoined = field.kind === 'route' && /^(?:and|or|\/|\()$/.test(this.words[field.end]);
    return next && isJoined && !this.drugs.some(({ end }) => end === field.first)
      ? this.#endOfAlternatives(next)
      : field.end;
  }
}
