// Ties each dose, route, frequency, duration and reason to its drug.
import type { Rules } from '../../contract/rules.ts';
import type { MedicationEntry, Span } from '../text/document.ts';
import { isDrug, type KindOf } from './entry-fields.ts';
import { isQuantity, splitCurrentFields } from './medications/doses.ts';
import { isSchedule, type TypedSpan } from './medications/typed-spans.ts';
import { introducesAName } from './medications/other-names.ts';
import { Reasons } from './medications/reasons.ts';
import { GAPS, OrderSentence } from './medications/order-sentence.ts';
import { withSteps } from './medications/steps.ts';
import { sentencesWithSpans } from './sentence-spans.ts';

/** Words which show that a sentence with no drug continues the last drug's order. */
const GOES_ON =
  /(?:^| )(?:it|doses?|dosage|take|apply|use|inject|inhale|instill?|then|treatment|therapy|drugs?|medications?|both|either|sig|frequency|often|duration|course|regimen|taper\w*|continued?)(?: |$)|^\W*$/;

const STARTS_DIRECTIONS = /^(?:sig|directions|instructions|take|apply|inject|inhale|instill?)$/;
/** Limits on the length of one order, since its fields are all compared with each other. */
const MOST_SENTENCES = 30;
const MOST_WORDS = 300;

interface Draft {
  tied: Span[];
  otherNames: Span[];
}

/** Directions follow their drug even after a blank line, or after lines that say how much to dispense. */
function follows(between: string, firstWord: string): boolean {
  if (!/\S|\n\s*\n/.test(between)) return true;
  const isOfDispensing = (line: string): boolean => /^\s*(?:$|(?:disp|qty|quantity|refill))/i.test(line);
  return STARTS_DIRECTIONS.test(firstWord) && between.split('\n').every(isOfDispensing);
}

/** Whether a sentence with no drug of its own gives more directions for the last one. */
function goesOn(order: OrderSentence): boolean {
  const { drugs, fields, words } = order;
  if (drugs.length > 0) return false;
  if (fields.length === 0) return /^(?:indications?|reason)$/.test(words[0]) && words[1] === ':';
  const lead = order.gap(0, fields[0].first);
  return fields.some((field) => !isSchedule(field)) || (GOES_ON.test(lead) && !GAPS.turns.test(lead));
}

export class Medications {
  readonly #kindOf: KindOf;
  readonly #reasons: Reasons;

  constructor(rules: Rules, kindOf: KindOf) {
    this.#kindOf = kindOf;
    this.#reasons = new Reasons(rules);
  }

  /** One for each drug, in order, however many names it is given. A field can belong to several, or to none. */
  entries(text: string, spans: Span[]): MedicationEntry[] {
    const kindOf = this.#kindOf;
    const names = spans.filter((span) => isDrug(span, kindOf)).sort((a, b) => a.start - b.start);
    if (names.length === 0) return [];
    const drafts = new Map(names.map((name): [Span, Draft] => [name, { tied: [], otherNames: [] }]));
    // A drug that the model missed has no entry, so its fields are left out.
    const tie = ({ span, kind }: TypedSpan, to: TypedSpan[]): void => {
      if (kind !== 'problem' && isQuantity(text, span, kind)) return;
      for (const drug of to) drafts.get(drug.span)?.tied.push(span);
    };
    /** The last drugs, and where their sentence ended, for an order that runs on. */
    let open: { drugs: TypedSpan[]; end: number; sentences: number; words: number } | undefined;

    for (const sentence of sentencesWithSpans(text, spans)) {
      const start = sentence.tokens[0].start;
      const end = sentence.tokens.at(-1)!.end;
      const isNext =
        open &&
        open.sentences < MOST_SENTENCES &&
        open.words < MOST_WORDS &&
        follows(text.slice(open.end, start), sentence.words[0]);
      const carried = isNext ? open!.drugs : [];
      const order = new OrderSentence(text, sentence, kindOf);
      // "Commonly known as: LIPITOR", on a line of its own.
      const [name] = order.marked;
      const namesTheLast = name && drafts.has(carried[0]?.span) && introducesAName(order.gap(0, name.first));
      const drugs = new Map(order.marked.map((drug) => [drug.span, drug.otherNames]));
      for (const { span } of sentence.entities) {
        if (!drafts.has(span)) continue;
        if (namesTheLast) drafts.get(carried[0].span)!.otherNames.push(span);
        if (namesTheLast || !drugs.has(span)) drafts.delete(span);
        else drafts.get(span)!.otherNames = drugs.get(span)!.map((other) => other.span);
      }

      const runsOn = carried.length > 0 && (namesTheLast || goesOn(order));
      const isForAll = runsOn && GAPS.many.test(order.gap(0, order.fields[0]?.first ?? 0));
      for (const field of order.fields) {
        if (!runsOn) tie(field, order.drugsOf(field));
        else if (!order.isDate(field))
          tie(field, isForAll && isSchedule(field) ? carried : carried.slice(0, 1));
      }
      for (const [problem, to] of this.#reasons.in(order, runsOn ? carried : [])) tie(problem, to);

      const last = order.drugBefore(order.words.length);
      if (runsOn)
        open = {
          drugs: carried,
          end,
          sentences: open!.sentences + 1,
          words: open!.words + sentence.words.length,
        };
      else open = last && { drugs: order.listedWith(last, -1, false), end, sentences: 1, words: 0 };
    }

    return Array.from(drafts, ([drug, { tied, otherNames }]) => {
      const fields = splitCurrentFields(
        text,
        tied.sort((a, b) => a.start - b.start),
        kindOf,
      );
      return withSteps(text, { drug, ...fields, ...(otherNames.length > 0 && { otherNames }) }, kindOf);
    });
  }
}
