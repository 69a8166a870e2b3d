// A set of rules, ready to read notes with.
import { labelKinds, type Rules } from '../../contract/rules.ts';
import type { MedicationEntry, Span } from '../text/document.ts';
import { Cues } from './assertion.ts';
import type { KindOf } from './entry-fields.ts';
import { Languages } from './languages.ts';
import { leadOfList } from './lists.ts';
import { Medications } from './medication-entries.ts';
import { markedSentences, type Marked, type Placed } from './placed.ts';
import { Sections } from './sections.ts';
import { StatusAndTime } from './status/status-and-time.ts';

type Context = Pick<Span, 'assertion' | 'cue' | 'section' | 'heading'>;

export function kindsOfLabels({ labels }: Rules): KindOf {
  const kinds = new Map(
    labelKinds.flatMap((kind) => labels[kind].map((label) => [label.toLowerCase(), kind])),
  );
  return (label) => kinds.get(label.toLowerCase());
}

export class Rulebook {
  readonly rules: Rules;
  readonly kindOf: KindOf;
  readonly #cues: Cues;
  readonly #languages: Languages;
  readonly #care: StatusAndTime;
  readonly #sections: Sections;
  readonly #medications: Medications;

  constructor(rules: Rules) {
    this.rules = rules;
    this.kindOf = kindsOfLabels(rules);
    this.#cues = new Cues(rules);
    this.#languages = new Languages(rules);
    this.#care = new StatusAndTime(rules, this.kindOf);
    this.#sections = new Sections(rules);
    this.#medications = new Medications(rules, this.kindOf);
  }

  /** False for a note in a language that these rules do not cover. Its spans get no assertion, status or time. */
  reads(text: string): boolean {
    return this.#languages.cover(text);
  }

  /** The spans, in the same order, each with its assertion, the cue that decided it, and its section. */
  judged<Own extends Span>(text: string, spans: Own[]): Own[] {
    const contexts = new Map<Span, Context>();
    const sections = spans.length > 0 ? this.#sections.in(text) : [];
    let at = -1;
    const sentences = [...markedSentences(text, spans)];
    for (const sentence of sentences) {
      const decided = this.#decide(sentence);
      sentence.entities.forEach(({ span }, index) => {
        while ((sections[at + 1]?.heading[0] ?? Infinity) <= span.start) at++;
        const section = span.start < (sections[at]?.end ?? 0) ? sections[at] : undefined;
        const bySection =
          section?.rule && section.rule.assertion !== 'present' && span.start < section.assertsUntil;
        contexts.set(span, {
          ...(decided[index] ??
            this.#byList(text, span) ??
            (bySection && { assertion: section.rule!.assertion, cue: section.heading })),
          section: section?.rule?.name,
          heading: section && text.slice(...section.heading),
        });
      });
    }
    const isRead = spans.length > 0 && this.reads(text);
    const care = this.#care.of(text, isRead ? sentences : [], (span) => contexts.get(span)!);
    return spans.map((span) => ({
      ...span,
      assertion: 'present',
      cue: undefined,
      section: undefined,
      heading: undefined,
      status: undefined,
      statusBy: undefined,
      historical: undefined,
      historicalBy: undefined,
      ...contexts.get(span),
      ...care.get(span),
      assertedBy: 'rules',
      ...(!isRead && { assertion: undefined, assertedBy: undefined, cue: undefined }),
    }));
  }

  entries(text: string, spans: Span[]): MedicationEntry[] {
    return this.#medications.entries(text, spans);
  }

  /** `shift` is where the sentence's own text starts in the note. */
  #decide(sentence: Marked, shift = 0): (Context | undefined)[] {
    const isFinding = ({ span }: Placed): boolean =>
      ['problem', 'reason', undefined].includes(this.kindOf(span.label));
    const { tokens } = sentence;
    return this.#cues.decide(sentence, isFinding).map(
      (cue) =>
        cue && {
          assertion: cue.group.assertion,
          cue: [shift + tokens[cue.first].start, shift + tokens[cue.end - 1].end],
        },
    );
  }

  /** An item is read as if it stood straight after the words that introduce its list. */
  #byList(text: string, { start, label }: Span): Context | undefined {
    const lead = leadOfList(text, start);
    if (!lead) return undefined;
    const joined = `${text.slice(...lead)} item`;
    const [sentence] = markedSentences(joined, [
      { start: joined.length - 'item'.length, end: joined.length, label },
    ]);
    return this.#decide(sentence, lead[0])[0];
  }
}
