// Gives each entity its assertion: by a form's marks, a cue, its list, the sentence before, or its section.
import type { Rules } from '../../../contract/rules.ts';
import type { Range, Span } from '../../text/document.ts';
import type { KindOf } from '../entry-fields.ts';
import { leadOfList } from '../lists.ts';
import { sentencesWithSpans, type SentenceSpans } from '../sentence-spans.ts';
import type { Section } from '../sections.ts';
import { Cues } from './cues.ts';
import { Form } from './forms/form.ts';
import type { FormEntry } from './forms/entry.ts';
import { cueContextOf, type IsFinding, type CueContext } from './cue-context.ts';
import { relativeMeant } from './relatives.ts';

export type Decision = Required<Pick<Span, 'assertion' | 'cue'>>;

const ITEM = 'item';

function bySection(section: Section | undefined, { start }: Span): Decision | undefined {
  if (!section?.rule || section.rule.assertion === 'present' || start >= section.assertsUntil)
    return undefined;
  return { assertion: section.rule.assertion, cue: section.heading };
}

/** A Yes overrides "possible" and "hypothetical", which come from the question, but no other assertion. */
function byForm({ says, mark }: FormEntry, otherwise: Decision | undefined): Decision | undefined {
  if (says !== 'present') return { assertion: says!, cue: mark };
  return otherwise?.assertion === 'possible' || otherwise?.assertion === 'hypothetical'
    ? undefined
    : otherwise;
}

export class Assertions {
  readonly #cues: Cues;
  readonly #kindOf: KindOf;
  readonly #isFinding: IsFinding;

  constructor(rules: Rules, kindOf: KindOf) {
    this.#cues = new Cues(rules);
    this.#kindOf = kindOf;
    this.#isFinding = ({ span }) => ['problem', 'reason', undefined].includes(kindOf(span.label));
  }

  /** Spans that are missing from the result are present. */
  of(
    text: string,
    sentences: SentenceSpans[],
    sections: Section[],
    sectionOf: (span: Span) => Section | undefined,
  ): Map<Span, Decision> {
    const decisions = new Map<Span, Decision>();
    const form = new Form(
      text,
      sentences.flatMap(({ entities }) => entities.map(({ span }) => span)),
    );
    const headings = sections
      .filter(({ start, heading }) => start === heading[0])
      .map(({ heading }) => heading);
    let next = 0;
    for (const sentence of sentences) {
      const range: Range = [sentence.tokens[0].start, sentence.tokens.at(-1)!.end];
      const own: Range[] = [];
      for (; headings[next]?.[0] < range[1]; next++)
        if (headings[next][0] >= range[0]) own.push(headings[next]);
      const byCue = this.#byCues(cueContextOf(text, sentence, this.#isFinding, own, form.marksIn(range)));
      const relative = relativeMeant(text, range);
      sentence.entities.forEach(({ span }, at) => {
        const section = sectionOf(span);
        const otherwise: Decision | undefined =
          byCue[at] ??
          this.#byList(text, span, section) ??
          (relative && { assertion: 'associated_with_someone_else', cue: relative }) ??
          bySection(section, span);
        const entry = form.entryOf(span);
        const isSettled = entry && !(entry.isResult && this.#kindOf(span.label) === 'test');
        const decision = isSettled ? byForm(entry, otherwise) : otherwise;
        if (decision) decisions.set(span, decision);
      });
    }
    return decisions;
  }

  /** `shift` is where the sentence's own text starts in the note. */
  #byCues(context: CueContext, shift = 0): (Decision | undefined)[] {
    const { tokens } = context;
    return this.#cues.decide(context).map((cue) => {
      if (!cue) return undefined;
      const last =
        tokens[cue.end - (cue.end - cue.first > 1 && /^[.,]$/.test(tokens[cue.end - 1].text) ? 2 : 1)];
      return { assertion: cue.group.assertion, cue: [shift + tokens[cue.first].start, shift + last.end] };
    });
  }

  /** An item is read as if it stood straight after the words that introduce its list. */
  #byList(text: string, { start, label }: Span, section: Section | undefined): Decision | undefined {
    const lead = leadOfList(text, start);
    if (!lead || (section?.rule && section.heading[0] > lead[1])) return undefined;
    const joined = `${text.slice(...lead)} ${ITEM}`;
    const [sentence] = sentencesWithSpans(joined, [
      { start: joined.length - ITEM.length, end: joined.length, label },
    ]);
    return this.#byCues(cueContextOf(joined, sentence, this.#isFinding), lead[0])[0];
  }
}
