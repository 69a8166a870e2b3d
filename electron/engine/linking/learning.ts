// Turns annotations that have codes into further names of a vocabulary.
import type { Link } from '../../contract/concepts/links.ts';
import { spanText, type Span } from '../text/document.ts';
import { Definitions, withoutShortForms } from './definitions.ts';
import { conceptFor, prefixedCode } from './given.ts';
import type { LearnedName } from './lexicon.ts';
import { nameKey } from './name-key.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface CodedNote {
  text: string;
  spans: Span[];
  /** For each span. */
  codes: (Link[] | undefined)[];
}

/** As it is written, and with the note's abbreviations spelled out. */
export function formsOf(mention: string, definitions: Definitions): string[] {
  const written = withoutShortForms(mention);
  return [written, definitions.spelledOut(written) ?? written];
}

/** For each vocabulary. A code that none of them has is learned for the first, as the annotations have it. */
export function learnNames(vocabularies: Vocabulary[], notes: Iterable<CodedNote>): LearnedName[][] {
  const learned = vocabularies.map(() => new Map<string, LearnedName>());
  const resolved = new Map<string, (string | undefined)[]>();
  const codesOf = (link: Link): (string | undefined)[] =>
    resolved.getOrInsertComputed(prefixedCode(link), () => vocabularies.map((own) => conceptFor(own, link)));

  function learn(mention: string, label: string, links: Link[]): void {
    const text = structuredClone(withoutShortForms(mention).replace(/\s+/g, ' '));
    const holder = Math.max(
      0,
      codesOf(links[0]).findIndex((code) => code !== undefined),
    );
    const [code, ...otherCodes] = links.map((link) => codesOf(link)[holder] ?? prefixedCode(link));
    learned[holder].getOrInsertComputed(JSON.stringify([text, label, code, otherCodes]), () => ({
      text,
      key: nameKey(text),
      code,
      otherCodes,
      label,
      isPreferred: false,
      role: 'synonym',
      uses: 0,
    })).uses++;
  }

  for (const { text, spans, codes } of notes) {
    const definitions = new Definitions(text, spans);
    // One note's repeats would outvote other notes.
    const met = new Set<string>();
    for (const [at, span] of spans.entries()) {
      const links = codes[at];
      if (!links?.length) continue;
      for (const form of formsOf(spanText(text, span), definitions)) {
        const lesson = `${form} ${links.map(prefixedCode)}`;
        if (!met.has(lesson)) learn(form, span.label, links);
        met.add(lesson);
      }
    }
  }
  return learned.map((names) =>
    [...names.values()].filter(({ key }) => key !== '').sort((a, b) => b.uses - a.uses),
  );
}
