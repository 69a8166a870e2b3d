// Ties each dose, route, frequency, duration and reason to its drug.
import type { Rules } from '../../contract/rules.ts';
import type { MedicationEntry, Span } from '../text/document.ts';
import { isDrug, type KindOf } from './entry-fields.ts';
import { isQuantity, sortedOut } from './medications/doses.ts';
import { isSchedule, type Kinded } from './medications/kinded.ts';
import { introducesAName } from './medications/other-names.ts';
import { Reasons } from './medications/reasons.ts';
import { GAPS, Statement } from './medications/statement.ts';
import { withSteps } from './medications/steps.ts';
import { markedSentences } from './placed.ts';

/** What shows that a sentence with no drug goes on about the last one. */
const GOES_ON =
  /(?:^| )(?:it|doses?|dosage|take|apply|use|inject|inhale|instill?|then|treatment|therapy|drugs?|medications?|both|either|sig|frequency|often|duration|course|regimen|taper\w*|continued?)(?: |$)|^\W*$/;

const STARTS_DIRECTIONS = /^(?:sig|directions|instructions|take|apply|inject|inhale|instill?)$/;
/** Of one order. Its fields are all compared with each other. */
const [MOST_SENTENCES, MOST_WORDS] = [30, 300];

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
function goesOn(statement: Statement): boolean {
  const { drugs, fields, words } = statement;
  if (drugs.length > 0) return false;
  if (fields.length === 0) return /^(?:indications?|reason)$/.test(words[0]) && words[1] === ':';
  const lead = statement.gap(0, fields[0].first);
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
    // A drug that was missed has no draft, so what is tied to it is tied to nothing.
    const tie = ({ span, kind }: Kinded, to: Kinded[]): void => {
      if (kind !== 'problem' && isQuantity(text, span, kind)) return;
      for (const drug of to) drafts.get(drug.span)?.tied.push(span);
    };
    /** The last drugs, and where their sentence ended, for an order that runs on. */
    let open: { drugs: Kinded[]; end: number; sentences: number; words: number } | undefined;

    for (const sentence of markedSentences(text, spans)) {
      const [start, end] = [sentence.tokens[0].start, sentence.tokens.at(-1)!.end];
      const isNext =
        open &&
        open.sentences < MOST_SENTENCES &&
        open.words < MOST_WORDS &&
        follows(text.slice(open.end, start), sentence.words[0]);
      const carried = isNext ? open!.drugs : [];
      const statement = new Statement(text, sentence, kindOf);
      // "Commonly known as: LIPITOR", on a line of its own.
      const [name] = statement.marked;
      const namesTheLast =
        name && drafts.has(carried[0]?.span) && introducesAName(statement.gap(0, name.first));
      const drugs = new Map(statement.marked.map((drug) => [drug.span, drug.otherNames]));
      for (const { span } of sentence.entities) {
        if (!drafts.has(span)) continue;
        if (namesTheLast) drafts.get(carried[0].span)!.otherNames.push(span);
        if (namesTheLast || !drugs.has(span)) drafts.delete(span);
        else drafts.get(span)!.otherNames = drugs.get(span)!.map((other) => other.span);
      }

      const runsOn = carried.length > 0 && (namesTheLast || goesOn(statement));
      const isForAll = runsOn && GAPS.many.test(statement.gap(0, statement.fields[0]?.first ?? 0));
      for (const field of statement.fields) {
        if (!runsOn) tie(field, statement.drugsOf(field));
        else if (!statement.isDate(field))
          tie(field, isForAll && isSchedule(field) ? carried : carried.slice(0, 1));
      }
      for (const [problem, to] of this.#reasons.in(statement, runsOn ? carried : [])) tie(problem, to);

      const last = statement.drugBefore(statement.words.length);
      if (runsOn)
        open = {
          drugs: carried,
          end,
          sentences: open!.sentences + 1,
          words: open!.words + sentence.words.length,
        };
      else open = last && { drugs: statement.listedWith(last, -1, false), end, sentences: 1, words: 0 };
    }

    return Array.from(drafts, ([drug, { tied, otherNames }]) => {
      const fields = sortedOut(
        text,
        tied.sort((a, b) => a.start - b.start),
        kindOf,
      );
      return withSteps(text, { drug, ...fields, ...(otherNames.length > 0 && { otherNames }) }, kindOf);
    });
  }
}
