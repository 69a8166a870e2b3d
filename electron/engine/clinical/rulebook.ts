// A set of rules, compiled and ready to read notes with.
import type { Rules } from '../../contract/rules.ts';
import { countLeading } from '../common/binary-search.ts';
import type { MedicationEntry, Span } from '../text/document.ts';
import { Assertions, type Decision } from './assertion/assertions.ts';
import { kindsOfLabels, type KindOf } from './entry-fields.ts';
import { Languages } from './languages.ts';
import { Medications } from './medication-entries.ts';
import { sentencesWithSpans, type SentenceSpans } from './sentence-spans.ts';
import { Sections, type Section } from './sections.ts';
import { StatusAndTime, type Explained } from './status/status-and-time.ts';

export class Rulebook {
  readonly rules: Rules;
  readonly kindOf: KindOf;
  readonly sections: Sections;
  readonly assertions: Assertions;
  readonly statusAndTime: StatusAndTime;
  readonly #languages: Languages;
  readonly #medications: Medications;

  constructor(rules: Rules) {
    this.rules = rules;
    this.kindOf = kindsOfLabels(rules);
    this.sections = new Sections(rules);
    this.assertions = new Assertions(rules, this.kindOf);
    this.statusAndTime = new StatusAndTime(rules, this.kindOf);
    this.#languages = new Languages(rules);
    this.#medications = new Medications(rules, this.kindOf);
  }

  /** False for a note in a language that these rules do not cover. Its spans get no assertion, status or time. */
  reads(text: string): boolean {
    return this.#languages.cover(text);
  }

  /** The spans, in the same order, with what the rules alone say of each. This is what the rules are scored on. */
  applyRules(text: string, spans: Span[]): Span[] {
    const note = new ParsedNote(this, text, spans);
    note.setSections();
    note.setAssertions();
    note.setStatusAndTime();
    return note.spans;
  }

  entries(text: string, spans: Span[]): MedicationEntry[] {
    return this.#medications.entries(text, spans);
  }
}

/** A note with copies of its spans, which the methods fill in. They share the parsing, done when first needed. */
export class ParsedNote {
  readonly rulebook: Rulebook;
  readonly text: string;
  readonly spans: Span[];
  /** The cues that decided each status and time, once those are set. */
  explained = new Map<Span, Explained>();
  readonly #cache: { isRead?: boolean; sections?: Section[]; sentences?: SentenceSpans[] } = {};
  #decisions?: Map<Span, Decision>;

  constructor(rulebook: Rulebook, text: string, spans: Span[]) {
    this.rulebook = rulebook;
    this.text = text;
    this.spans = spans.map((span) => ({ ...span }));
  }

  setSections(): void {
    for (const span of this.spans) {
      const section = this.#sectionOf(span);
      span.section = section?.rule?.name;
      span.heading = section && this.text.slice(...section.heading);
    }
  }

  setAssertions(): void {
    for (const span of this.spans) {
      const decision = this.#decisionOn(span);
      span.assertion = this.#isRead ? (decision?.assertion ?? 'present') : undefined;
      span.assertedBy = this.#isRead ? 'rules' : undefined;
      span.cue = decision?.cue;
    }
  }

  /** A status follows the span's assertion even if a person or a file set that, and then it reads the rules' cue. */
  setStatusAndTime(): void {
    this.explained = this.rulebook.statusAndTime.explained(this.text, this.#sentences, (span) =>
      span.assertedBy === 'rules' ? span : { ...span, cue: this.#decisionOn(span)?.cue },
    );
    for (const span of this.spans) {
      const { status, historical } = this.explained.get(span) ?? {};
      span.status = status?.value;
      span.statusBy = undefined;
      span.historical = historical?.value || undefined;
      span.historicalBy = undefined;
    }
  }

  get #isRead(): boolean {
    return (this.#cache.isRead ??= this.spans.length > 0 && this.rulebook.reads(this.text));
  }

  get #sections(): Section[] {
    return (this.#cache.sections ??= this.rulebook.sections.in(this.text));
  }

  get #sentences(): SentenceSpans[] {
    return (this.#cache.sentences ??= this.#isRead ? [...sentencesWithSpans(this.text, this.spans)] : []);
  }

  #sectionOf({ start }: Span): Section | undefined {
    const section = this.#sections[countLeading(this.#sections, (one) => one.start <= start) - 1];
    return start < section?.end ? section : undefined;
  }

  #decisionOn(span: Span): Decision | undefined {
    this.#decisions ??= this.rulebook.assertions.of(this.text, this.#sentences, this.#sections, (own) =>
      this.#sectionOf(own),
    );
    return this.#decisions.get(span);
  }
}
