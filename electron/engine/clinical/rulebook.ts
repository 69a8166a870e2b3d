// A set of rules, ready to read notes with.
import { labelKinds, type Rules } from '../../contract/rules.ts';
import type { MedicationEntry, Span } from '../text/document.ts';
import { Assertions } from './assertion/assertions.ts';
import type { KindOf } from './entry-fields.ts';
import { Languages } from './languages.ts';
import { Medications } from './medication-entries.ts';
import { markedSentences } from './placed.ts';
import { Sections, type Section } from './sections.ts';
import { StatusAndTime } from './status/status-and-time.ts';

type Context = Pick<Span, 'assertion' | 'assertedBy' | 'cue' | 'section' | 'heading'>;

export function kindsOfLabels({ labels }: Rules): KindOf {
  const kinds = new Map(
    labelKinds.flatMap((kind) => labels[kind].map((label) => [label.toLowerCase(), kind])),
  );
  return (label) => kinds.get(label.toLowerCase());
}

function sectionsOfSpans(sections: Section[], spans: Span[]): Map<Span, Section> {
  const found = new Map<Span, Section>();
  let at = -1;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    while (sections[at + 1]?.start <= span.start) at++;
    if (span.start < sections[at]?.end) found.set(span, sections[at]);
  }
  return found;
}

export class Rulebook {
  readonly rules: Rules;
  readonly kindOf: KindOf;
  readonly #assertions: Assertions;
  readonly #languages: Languages;
  readonly #care: StatusAndTime;
  readonly #sections: Sections;
  readonly #medications: Medications;

  constructor(rules: Rules) {
    this.rules = rules;
    this.kindOf = kindsOfLabels(rules);
    this.#assertions = new Assertions(rules, this.kindOf);
    this.#languages = new Languages(rules);
    this.#care = new StatusAndTime(rules, this.kindOf);
    this.#sections = new Sections(rules);
    this.#medications = new Medications(rules, this.kindOf);
  }

  /** False for a note in a language that these rules do not cover. Its spans get no assertion, status or time. */
  reads(text: string): boolean {
    return this.#languages.cover(text);
  }

  /** The spans, in the same order, each with its assertion, the cue that decided it, its section, status and time. */
  judged<Own extends Span>(
    text: string,
    spans: Own[],
    /** What a person or a file said of a span's assertion, which its status then follows. */
    givenAssertion: (span: Span) => Span['assertion'] = () => undefined,
  ): Own[] {
    if (spans.length === 0) return [];
    const isRead = this.reads(text);
    const sections = this.#sections.in(text);
    const sectionOf = sectionsOfSpans(sections, spans);
    const sentences = isRead ? [...markedSentences(text, spans)] : [];
    const decisions = this.#assertions.of(text, sentences, sections, (span) => sectionOf.get(span));
    const contextOf = (span: Span): Context => {
      const [section, decision] = [sectionOf.get(span), decisions.get(span)];
      return {
        assertion: isRead ? (decision?.assertion ?? 'present') : undefined,
        assertedBy: isRead ? 'rules' : undefined,
        cue: decision?.cue,
        section: section?.rule?.name,
        heading: section && text.slice(...section.heading),
      };
    };
    const care = this.#care.of(text, sentences, (span) => {
      const context = contextOf(span);
      return { ...context, assertion: givenAssertion(span) ?? context.assertion };
    });
    return spans.map((span) => ({
      ...span,
      ...contextOf(span),
      status: undefined,
      statusBy: undefined,
      historical: undefined,
      historicalBy: undefined,
      ...care.get(span),
    }));
  }

  entries(text: string, spans: Span[]): MedicationEntry[] {
    return this.#medications.entries(text, spans);
  }
}
