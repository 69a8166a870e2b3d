// The abbreviations that a note defines, and how a mention reads once they are spelled out.
import { definitionsIn, looksAbbreviated } from '../text/abbreviations.ts';
import { spanText, type Span } from '../text/document.ts';
import { nameKey } from './name-key.ts';
import type { Concept } from './vocabulary.ts';
import { MANNERS, MODIFIERS } from './word-lists.ts';

const BRACKETED_ABBREVIATION = /\s*\(\s?[\p{L}\d/-]*\p{Lu}[\p{L}\d/-]*\s?\)/gu;
const SHORT_THEN_LONG = /(?<![\p{L}\d])(\p{Lu}[\p{Lu}\d]{1,6}) \((\p{L}[^()]{5,80})\)/gu;
const LONGEST_SHORT_FORM = 6;
/** How far before a bracketed abbreviation its entity may end. */
const REACH = 60;
const MOST_ENTITIES_BACK = 4;
const TOKEN = /[\p{L}\d]+(?:-[\p{L}\d]+)*/gu;

const lettersOf = (text: string): string[] => [...text.toLowerCase().replace(/\P{L}/gu, '')];

export const initialsOf = (text: string): string =>
  (text.replace(/\b(?:of|the|and)\b/gi, '').match(/(?<![\p{L}'’])\p{L}/gu) ?? []).join('').toUpperCase();

/** As "DM" is made from "myotonic dystrophy", in another order. */
function isMadeFrom(short: string, long: string): boolean {
  const letters = lettersOf(short);
  return (
    letters.every((letter) => long.toLowerCase().includes(letter)) &&
    initialsOf(long).toLowerCase().includes(letters[0])
  );
}

export function spells(short: string, long: string): boolean {
  const lower = long.toLowerCase();
  let at = -1;
  return lettersOf(short).every(
    (letter, place) => (at = lower.indexOf(letter, at + 1)) >= 0 && (place > 0 || at === 0),
  );
}

/** Whether it has all the initials of two words or more, and perhaps other letters of theirs, as UPD has of "uniparental disomy". */
export function abbreviates(short: string, long: string): boolean {
  const initials = initialsOf(long);
  return (
    initials.length > 1 &&
    short.length <= initials.length + 1 &&
    spells(short, long) &&
    spells(initials, short)
  );
}

/** Marked abbreviations that share their brackets, as in "ulcerative colitis or Crohn disease (UC/CD)", with their entities. */
function* bracketedAmongOthers(text: string, spans: Span[]): Generator<[short: string, long: string]> {
  for (const [at, { start, end }] of spans.entries()) {
    if (end - start > LONGEST_SHORT_FORM || !/^[A-Z]{2,}$/.test(text.slice(start, end))) continue;
    const [short, from] = [text.slice(start, end), Math.max(0, start - REACH)];
    if (!/[([][^()[\]]*$/.test(text.slice(from, start))) continue;
    const long = spans
      .slice(Math.max(0, at - MOST_ENTITIES_BACK), at)
      .filter((span) => span.end > from && span.end < start && !/\.\s/.test(text.slice(span.end, start)))
      .map((span) => spanText(text, span))
      .findLast((own) => abbreviates(short, own));
    if (long) yield [short, long];
  }
}

export class Definitions {
  /** For each short form, what it may stand for, the likeliest first. */
  readonly #longForms = new Map<string, string[]>();

  constructor(text: string, spans: Span[]) {
    if (!/[([]/.test(text)) return;
    const endingAt = new Map(spans.map((span) => [span.end, span]));
    const startingAt = new Map(spans.map((span) => [span.start, span]));
    for (const { short, at, longStart, longEnd } of definitionsIn(text)) {
      const before = endingAt.get(longEnd);
      const entity = before && spanText(text, before);
      const spelled = longStart === null ? undefined : text.slice(longStart, longEnd);
      const isAlike = before && before.label === startingAt.get(at)?.label && isMadeFrom(short, entity!);
      const forms = [spelled, (isAlike || (spelled && before && before.start >= longStart!)) && entity];
      if (isAlike && spelled && before.start > longStart!) forms.reverse();
      // The shortest words that spell AAPC leave out the "attenuated" before "adenomatous polyposis coli".
      if (entity && initialsOf(entity) === short) forms.splice(0, 2, entity);
      this.#add(
        short,
        forms.filter((form) => typeof form === 'string'),
        before !== undefined && startingAt.has(at) && isMadeFrom(short, entity!),
      );
    }
    for (const [, short, long] of text.matchAll(SHORT_THEN_LONG))
      if (/\p{Ll}{3}/u.test(long) && spells(short, long)) this.#add(short, [long]);
    for (const [short, long] of bracketedAmongOthers(text, spans)) this.#add(short, [long]);
  }

  /** What the note says that the whole of a mention stands for. */
  of(mention: string): string[] {
    if (this.#longForms.size === 0) return [];
    return this.#longForms.get(mention) ?? this.#longForms.get(mention.replace(/s$/, '')) ?? [];
  }

  /** The mention with its defined abbreviations spelled out, if it has any. */
  spelledOut(mention: string): string | undefined {
    if (this.#longForms.size === 0) return undefined;
    const longFormOf = (token: string): string | undefined => this.of(token).at(0);
    const spelled = mention.replace(
      TOKEN,
      (token) => longFormOf(token) ?? token.replace(/[^-]+/g, (part) => longFormOf(part) ?? part),
    );
    // The long form may end in the word that follows it, as in "SIDS syndrome".
    return spelled === mention ? undefined : spelled.replace(/\b(\p{L}{4,}) \1\b/giu, '$1');
  }

  /** `isEntity` says that both were marked, as in "myasthenia gravis (MG)". */
  #add(short: string, forms: string[], isEntity = false): void {
    const number = /\d+$/.exec(short)?.[0];
    const letters = lettersOf(short).length;
    // The 9 of "complement (C9)" is what it is about, and one letter spells nothing.
    if (number && letters < 2) return;
    const longer = forms
      .map((form) => form.replace(/\s+(?:gene|locus)$/, ''))
      .filter(
        (form) =>
          form.length > short.length + 2 && !/[.;:]\s|\n\s*\n|^[^(]*\)/.test(form) && !form.includes(short),
      )
      .filter((form) => form.split(/\s+/).length <= Math.min(letters + 5, 2 * letters + 1))
      .map((form) => (number && !nameKey(form).split(' ').includes(number) ? `${form} ${number}` : form));
    if (longer.length === 0 || !looksAbbreviated(short)) return;
    // A side or a route in brackets, as in "glaucoma (OU)", defines nothing.
    if (!isEntity && (MODIFIERS.has(nameKey(short)) || MANNERS.treatment.has(nameKey(short)))) return;
    this.#longForms.getOrInsert(short, longer);
    if (/[A-Z]s$/.test(short)) this.#longForms.getOrInsert(short.slice(0, -1), longer);
  }
}

/** "Glucose-6-phosphate dehydrogenase (G6PD) deficiency" says the same without its brackets. */
export const withoutShortForms = (mention: string): string =>
  mention.replace(BRACKETED_ABBREVIATION, (bracketed, at: number) =>
    looksAbbreviated(bracketed) && isMadeFrom(bracketed, mention.slice(0, at)) ? '' : bracketed,
  );

/** Whether a long form that names no concept is at least near this one: most of its words are in one of the names. */
export function resembles(longForm: string, concept: Concept | undefined): boolean {
  const words = nameKey(longForm).split(' ');
  const names = concept ? [concept.name, ...concept.synonyms.map(({ text }) => text)] : [];
  return names.some((name) => {
    const own = nameKey(name).split(' ');
    return 2 * words.filter((word) => own.includes(word)).length > words.length;
  });
}
