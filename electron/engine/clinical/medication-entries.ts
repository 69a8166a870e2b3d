// Ties each dose, route, frequency, duration and reason to its drug.
import type { LabelKind, Rules } from '../../contract/rules.ts';
import type { MedicationEntry, Span } from '../text/document.ts';
import { isDrug } from './entry-fields.ts';
import { Phrases } from './phrases.ts';
import { markedSentences, type Placed } from './placed.ts';
import { GAPS, isSchedule, Statement } from './statement.ts';

const MOST_WORDS_TO_A_PURPOSE = 8;
const CLAUSE_END =
  /(?:^| )(?:;|but|however|although|while|when|until|before|after|admitted|referred|evaluated|tested|monitored|negative|positive)(?: |$)/;

/** What shows that a sentence with no drug goes on about the last one. */
const GOES_ON =
  /(?:^| )(?:it|doses?|dosage|take|treatment|therapy|drugs?|medications?|both|either|sig|frequency|duration|course|regimen|taper\w*|continued?)(?: |$)|^\W*$/;

export class Medications {
  readonly #kindOf: (label: string) => LabelKind | undefined;
  readonly #purposes: Phrases<'before' | 'after'>;

  constructor({ purposes }: Rules, kindOf: (label: string) => LabelKind | undefined) {
    this.#kindOf = kindOf;
    this.#purposes = new Phrases<'before' | 'after'>()
      .add(purposes.before, 'before')
      .add(purposes.after, 'after');
  }

  /** One for each drug, in order. A field can belong to several, or to none. */
  entries(text: string, spans: Span[]): MedicationEntry[] {
    const named = spans.filter((span) => isDrug(span, this.#kindOf)).sort((a, b) => a.start - b.start);
    if (named.length === 0) return [];
    const entries = new Map(named.map((drug): [Span, Span[]] => [drug, []]));
    /** The last drugs, and where their sentence ended, for an order that runs on. */
    let open: { drugs: Placed[]; end: number } | undefined;
    for (const sentence of markedSentences(text, spans)) {
      const statement = new Statement(sentence, this.#kindOf);
      const { drugs, fields } = statement;
      const tie = (field: Placed, to: Placed[]): void =>
        to.forEach((drug) => entries.get(drug.span)!.push(field.span));
      for (const field of fields) tie(field, statement.drugsOf(field));
      for (const [problem, to] of this.#purposesIn(statement)) tie(problem, to);

      const isNext = open !== undefined && !/\S|\n\s*\n/.test(text.slice(open.end, sentence.tokens[0].start));
      const lead = fields.length > 0 ? statement.gap(0, fields[0].first) : '';
      const runsOn =
        isNext &&
        drugs.length === 0 &&
        (fields.some((field) => !isSchedule(field)) ||
          (fields.length > 0 && GOES_ON.test(lead) && !GAPS.turns.test(lead)));
      for (const field of runsOn ? fields : [])
        if (!statement.isDate(field))
          tie(field, open!.drugs.slice(0, GAPS.many.test(lead) && isSchedule(field) ? undefined : 1));
      const last = statement.drugBefore(statement.words.length);
      const own = last ? statement.listedWith(last, -1, false) : runsOn ? open!.drugs : undefined;
      open = own && { drugs: own, end: sentence.tokens.at(-1)!.end };
    }
    return Array.from(entries, ([drug, fields]) => ({
      drug,
      fields: fields.sort((a, b) => a.start - b.start),
    }));
  }

  *#purposesIn(statement: Statement): Generator<[problem: Placed, drugs: Placed[]]> {
    const { words, drugs, problems } = statement;
    if (drugs.length === 0) return;
    const marks = this.#purposes.in(words);
    const isNear = (gap: string): boolean =>
      gap.split(' ').length <= MOST_WORDS_TO_A_PURPOSE && !CLAUSE_END.test(gap);
    let last: { problem: Placed; drugs: Placed[] } | undefined;
    for (const problem of problems) {
      const leading = marks.find(
        ({ end, meanings }) =>
          meanings.includes('before') &&
          end <= problem.first &&
          /^(?:(?:his|her|their|the|an?|presumed|suspected|possible) ?)*$/.test(
            statement.gap(end, problem.first),
          ),
      );
      const trailing = marks.find(
        ({ first, meanings }) => meanings.includes('after') && first === problem.end,
      );
      const [before, after] = [
        statement.drugBefore(problem.first),
        drugs.find(({ first }) => first >= problem.end),
      ];
      let found: Placed[] = [];
      if (leading && before && isNear(statement.gap(before.end, leading.first))) {
        // In a list with commas only, each drug has a purpose of its own.
        found = words[before.first - 1] === ',' ? [before] : statement.listedWith(before, -1, false);
      } else if (
        after &&
        (trailing || leading?.first === 0) &&
        isNear(statement.gap(trailing?.end ?? problem.end, after.first))
      ) {
        found = statement.listedWith(after, 1, false);
      } else if (last && GAPS.joins.test(statement.gap(last.problem.end, problem.first))) found = last.drugs;
      last = found.length > 0 ? { problem, drugs: found } : undefined;
      yield [problem, found];
    }
  }
}
