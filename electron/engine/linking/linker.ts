// Gives each entity of a note its concepts, from one or more vocabularies.
import { LRUCache } from 'lru-cache';
import type { Link } from '../../contract/concepts/links.ts';
import { isDrug, type KindOf } from '../clinical/entry-fields.ts';
import { spanText, type Span } from '../text/document.ts';
import { Definitions, resembles, withoutShortForms } from './definitions.ts';
import type { Lexicon } from './lexicon.ts';
import { LEAST_SCORE, type Match } from './name-search.ts';
import { wordsAround } from './neighbours.ts';
import type { MentionKind } from './phrase.ts';
import { isPlain, NoteSenses } from './senses.ts';
import { readWording } from './wording.ts';

const MOST_REMEMBERED = 50_000;
const LONGEST_MENTION = 200;
const COST_OF_DEFINITION = 0.01;

/** What one vocabulary makes of a mention. */
interface Reading {
  lexicon: Lexicon;
  matches: Match[];
}

const scoreOf = (matches: { score: number }[]): number => matches.at(0)?.score ?? 0;

/** Null for a dose, a route or the like, which names no concept. */
export function kindOfMention(span: Span, kindOf: KindOf): MentionKind | null {
  const kind = kindOf(span.label);
  if (isDrug(span, kindOf)) return 'drug';
  if (kind === 'reason') return 'problem';
  return kind === undefined || kind === 'problem' || kind === 'treatment' || kind === 'test' ? kind : null;
}

export class Linker {
  /** Where two are as close, the earlier wins. */
  readonly lexicons: Lexicon[];
  readonly #wordings = new LRUCache<string, Match[]>({ max: MOST_REMEMBERED });
  readonly #concepts = new LRUCache<string, Omit<Link, 'score'>>({ max: MOST_REMEMBERED });

  constructor(lexicons: Lexicon[]) {
    this.lexicons = lexicons;
  }

  /** For each span, its concepts: none, one or, for "nausea and vomiting", several. */
  link(text: string, spans: Span[], kindOf: KindOf): Link[][] {
    const definitions = new Definitions(text, spans);
    const readings = spans.map((span): Reading[] => {
      const kind = kindOfMention(span, kindOf);
      if (kind === null || span.end - span.start > LONGEST_MENTION) return [];
      const mention = wordsAround(text, span, kind, spanText(text, span).replace(/\s+/g, ' '));
      if (mention === undefined) return [];
      return this.lexicons.map((lexicon) => ({
        lexicon,
        matches: this.#read(lexicon, mention, kind, definitions),
      }));
    });
    const named = readings
      .flat()
      .flatMap(({ lexicon, matches }) =>
        matches.filter(isPlain).map(({ senses }) => `${lexicon.vocabulary.name} ${senses[0].code}`),
      );
    const senses = new NoteSenses(text, new Set(named));
    return readings.map((own, at) =>
      own
        .map((reading) => this.#linksOf(reading, senses, spans[at]))
        .reduce((best, links) => (scoreOf(links) > scoreOf(best) ? links : best), []),
    );
  }

  /** A code that was learned, and that the vocabulary lacks, is its own name. */
  concept(lexicon: Lexicon, code: string): Omit<Link, 'score'> {
    const { vocabulary } = lexicon;
    const key = `${vocabulary.name}\t${code}`;
    let link = this.#concepts.get(key);
    if (link) return link;
    const concept = vocabulary.concept(code);
    link = {
      vocabulary: vocabulary.name,
      code: concept?.code ?? code,
      name: concept?.name ?? code,
      codes: concept?.codes ?? [],
    };
    this.#concepts.set(key, link);
    return link;
  }

  #linksOf({ lexicon, matches }: Reading, senses: NoteSenses, span: Span): Link[] {
    const links = new Map<string, Link>();
    for (const match of matches) {
      const choice = senses.choose(lexicon, match, span);
      const score = Number((match.score - (choice?.cost ?? 1)).toFixed(2));
      if (!choice || score < LEAST_SCORE) continue;
      for (const code of [choice.sense.code, ...(choice.sense.otherCodes ?? [])])
        links.getOrInsert(code, { ...this.concept(lexicon, code), score });
    }
    return [...links.values()];
  }

  /** What a note defines comes before what a vocabulary lists. */
  #read(lexicon: Lexicon, written: string, kind: MentionKind, definitions: Definitions): Match[] {
    const mention = withoutShortForms(written);
    const own = this.#matches(lexicon, mention, kind);
    const spelled = definitions.spelledOut(mention);
    const longForms = definitions.of(mention);
    if (spelled === undefined && longForms.length === 0) return own;
    const defined = (longForms.length > 0 ? longForms : [spelled!])
      .map((form) => this.#matches(lexicon, withoutShortForms(form.replace(/\s+/g, ' ')), kind))
      .reduce((best, matches) => (scoreOf(matches) > scoreOf(best) ? matches : best));
    if (longForms.length === 0 && scoreOf(own) === 1 && scoreOf(defined) < 1) return own;
    if (defined.length > 0)
      return defined.map((match) => ({ ...match, score: match.score - COST_OF_DEFINITION }));
    return own.flatMap((match) => {
      const senses = match.senses.filter(({ code }) =>
        resembles(spelled ?? longForms[0], lexicon.vocabulary.concept(code)),
      );
      return senses.length > 0 ? { ...match, senses } : [];
    });
  }

  #matches(lexicon: Lexicon, mention: string, kind: MentionKind): Match[] {
    const key = `${lexicon.vocabulary.name}\t${kind}\t${mention}`;
    let matches = this.#wordings.get(key);
    // A slice would keep its whole note in memory.
    if (!matches)
      this.#wordings.set(
        structuredClone(key),
        (matches = readWording(lexicon, structuredClone(mention), kind)),
      );
    return matches;
  }
}
