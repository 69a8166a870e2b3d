// Gives each entity of a note its concepts, from one or more vocabularies.
import type { Link } from '../../contract/concepts/links.ts';
import { isDrug, type KindOf } from '../clinical/entry-fields.ts';
import { spanText, type Span } from '../text/document.ts';
import { abbreviates, Definitions, resembles, withoutShortForms } from './definitions.ts';
import { formsOf } from './learning.ts';
import type { Lexicon } from './lexicon.ts';
import { Memo } from './memo.ts';
import { LEAST_SCORE, type Match } from './name-search.ts';
import { typeOrStageAfter, wordsAround } from './neighbours.ts';
import type { MentionKind } from './phrase.ts';
import { nearLinks, type Ranker, type RuledNote } from './ranking/ranker.ts';
import { isPlain, NoteSenses } from './senses.ts';
import type { Concept } from './vocabulary.ts';
import { equivalentsIn } from './vocabulary/join.ts';
import { readWording } from './wording.ts';

const LONGEST_MENTION = 200;
const MOST_LONG_FORMS = 100;
const COSTS = { defined: 0.01, helped: 0.05, initials: 0.12 };
/** No other way is tried for a mention that is linked this well. */
const SURE = 0.95;

/** What one vocabulary makes of a mention. */
interface Reading {
  lexicon: Lexicon;
  kind: MentionKind;
  matches: Match[];
}

const scoreOf = (matches: { score: number }[]): number => matches.at(0)?.score ?? 0;

const lowered = (links: Link[], cost: number): Link[] =>
  links
    .map((link) => ({ ...link, score: Number((link.score - cost).toFixed(2)) }))
    .filter(({ score }) => score >= LEAST_SCORE);

/** Null for a dose, a route or the like, which names no concept. */
export function kindOfMention(span: Span, kindOf: KindOf): MentionKind | null {
  const kind = kindOf(span.label);
  if (isDrug(span, kindOf)) return 'drug';
  if (kind === 'reason') return 'problem';
  return kind === undefined || kind === 'problem' || kind === 'treatment' || kind === 'test' ? kind : null;
}

const mentionAt = (text: string, span: Span): string =>
  span.end - span.start > LONGEST_MENTION
    ? ''
    : spanText(text, span)
        .replace(/\s{2,}|[^\S ]/g, ' ')
        .replace(/(?<=\bnon-) /i, '');

function ruledNote(
  text: string,
  spans: Span[],
  kindOf: KindOf,
  definitions: Definitions,
  found: Link[][],
): RuledNote {
  const entities = spans.map((span, at) => {
    const kind = kindOfMention(span, kindOf);
    const mention =
      (kind === 'problem' || kind === undefined) && wordsAround(text, span, kind, mentionAt(text, span));
    if (!mention) return undefined;
    const detail = kind === 'problem' && typeOrStageAfter(text, span);
    const [written, spelled] = formsOf(detail ? `${mention} ${detail}` : mention, definitions);
    const gap = at > 0 && span.start - spans[at - 1].end < 4 ? text.slice(spans[at - 1].end, span.start) : '';
    return { written, spelled, links: found[at], isBracketed: gap.trim() === '(' };
  });
  return { text, entities };
}

export class Linker {
  /** Where two are as close, the earlier wins. */
  readonly lexicons: Lexicon[];
  /** For each lexicon and each kind. */
  readonly #wordings = new Map<Lexicon, Map<MentionKind, Memo<Match[]>>>();
  readonly #concepts = new Map<Lexicon, Memo<Omit<Link, 'score'>>>();
  /** For the readings that no note can change. */
  readonly #plainLinks = new WeakMap<Match[], Link[]>();
  readonly #equivalents = new Map<string, string | undefined>();
  readonly #helper: Lexicon | undefined;
  readonly #ranker: Ranker | undefined;

  /** `helper` knows other names for the same concepts, such as abbreviations and brands. None of its codes is given. */
  constructor(lexicons: Lexicon[], helper?: Lexicon, ranker?: Ranker) {
    this.lexicons = lexicons;
    this.#helper = helper;
    this.#ranker = ranker;
  }

  /** For each span, its concepts: none, one or, for "nausea and vomiting", several. */
  link(text: string, spans: Span[], kindOf: KindOf): Link[][] {
    const definitions = new Definitions(text, spans);
    const found = this.#byRules(text, spans, kindOf, definitions);
    if (!this.#ranker) return found;
    const note = ruledNote(text, spans, kindOf, definitions, found);
    for (const [at, { code, score }] of nearLinks(this.#ranker, note))
      found[at] = [{ ...this.concept(this.#ranker.lexicon, code), score }];
    return found;
  }

  /** What a ranker starts from. */
  ruled(text: string, spans: Span[], kindOf: KindOf): RuledNote {
    const definitions = new Definitions(text, spans);
    return ruledNote(text, spans, kindOf, definitions, this.#byRules(text, spans, kindOf, definitions));
  }

  #byRules(text: string, spans: Span[], kindOf: KindOf, definitions: Definitions): Link[][] {
    const lexicons = [...new Set([...this.lexicons, this.#helper ?? []].flat())];
    const kinds = spans.map((span) => kindOfMention(span, kindOf));
    const mentions = spans.map((span) => mentionAt(text, span));
    const readings = spans.map((span, at): Reading[] => {
      const kind = kinds[at];
      const mention = kind === null ? undefined : wordsAround(text, span, kind, mentions[at]);
      if (!mention || kind === null) return [];
      const detail = kind === 'problem' && typeOrStageAfter(text, span);
      return lexicons.map((lexicon) => {
        const matches = this.#read(lexicon, mention, kind, definitions);
        const closer = detail ? this.#read(lexicon, `${mention} ${detail}`, kind, definitions) : [];
        return {
          lexicon,
          kind,
          matches: closer.length > 0 && scoreOf(closer) >= scoreOf(matches) ? closer : matches,
        };
      });
    });
    const named = (): string[] =>
      readings
        .flat()
        .flatMap(({ lexicon, matches }) =>
          matches.filter(isPlain).map(({ senses }) => `${lexicon.vocabulary.name} ${senses[0].code}`),
        );
    const senses = new NoteSenses(text, named);
    const found = readings.map((own, at) => this.#bestOf(own, senses, spans[at]));

    // An abbreviation that nothing lists may be short for another of the note's entities.
    const isOpen = (at: number): boolean =>
      /^[A-Z]{3,6}$/.test(mentions[at]) &&
      readings[at].length > 0 &&
      definitions.of(mentions[at]).length === 0 &&
      readings[at].every(({ matches }) => matches.length === 0);
    const open = [...spans.keys()].filter(isOpen);
    if (open.length === 0) return found;
    const sources = [...spans.keys()].filter((at) => scoreOf(found[at]) >= SURE);
    const openingOf = (at: number): string => `${kinds[at]} ${mentions[at][0].toUpperCase()}`;
    const distinct = new Map(sources.map((at) => [`${kinds[at]} ${mentions[at]}`, at]));
    const byOpening = Map.groupBy(distinct.values(), openingOf);
    for (const at of open) {
      const fitting = (byOpening.get(openingOf(at)) ?? [])
        .slice(0, MOST_LONG_FORMS)
        .filter((own) => abbreviates(mentions[at], mentions[own]));
      if (new Set(fitting.map((own) => found[own][0].code)).size === 1)
        found[at] = lowered(found[fitting[0]], COSTS.initials);
    }
    return found;
  }

  #bestOf(readings: Reading[], senses: NoteSenses, span: Span): Link[] {
    const chosen = readings.map((reading) => this.#linksOf(reading, senses, span));
    if (chosen.length < 2) return chosen[0] ?? [];
    const direct = chosen.slice(0, this.lexicons.length);
    const helped =
      chosen.length > direct.length && direct.every((links) => scoreOf(links) < SURE) ? chosen.at(-1)! : [];
    const indirect = this.lexicons.map((lexicon) =>
      helped.flatMap(({ code, score }) =>
        lowered(this.#sameIn(lexicon, code, readings[0].kind, senses, span), 1 - score + COSTS.helped),
      ),
    );
    return [...direct, ...indirect].reduce(
      (best, links) => (scoreOf(links) > scoreOf(best) ? links : best),
      [],
    );
  }

  /** The helper's concept in another vocabulary: by its exact name, by a code or a synonym that they share, or by a close name. */
  #sameIn(lexicon: Lexicon, code: string, kind: MentionKind, senses: NoteSenses, span: Span): Link[] {
    const concept = this.#helper!.vocabulary.concept(code)!;
    const byName = this.#linksOf(
      { lexicon, kind, matches: this.#matches(lexicon, concept.name, kind) },
      senses,
      span,
    );
    if (scoreOf(byName) === 1) return byName;
    const byCode = this.#equivalents.getOrInsertComputed(
      `${lexicon.vocabulary.name}\t${code}\t${kind}`,
      () =>
        equivalentsIn(lexicon.vocabulary, concept).at(0)?.code ?? this.#namesakeIn(lexicon, concept, kind),
    );
    return byCode === undefined ? byName : [{ ...this.concept(lexicon, byCode), score: 1 }];
  }

  /** The one concept that has any of its synonyms exactly. A short abbreviation may mean something else there. */
  #namesakeIn(lexicon: Lexicon, { synonyms }: Concept, kind: MentionKind): string | undefined {
    const codes = synonyms
      .filter(({ text, role }) => role === 'synonym' || (role === 'abbreviation' && text.length > 3))
      .flatMap(({ text }) => this.#matches(lexicon, text, kind))
      .filter(({ score }) => score === 1)
      .flatMap(({ senses }) => senses.map(({ code }) => code));
    return new Set(codes).size === 1 ? codes[0] : undefined;
  }

  /** A code that was learned, and that the vocabulary lacks, is its own name. */
  concept(lexicon: Lexicon, code: string): Omit<Link, 'score'> {
    const { vocabulary } = lexicon;
    function describe(own: string): Omit<Link, 'score'> {
      const concept = vocabulary.concept(own);
      const codes = concept ? [...concept.codes, ...concept.broaderCodes] : [];
      return { vocabulary: vocabulary.name, code: concept?.code ?? own, name: concept?.name ?? own, codes };
    }
    return this.#concepts.getOrInsertComputed(lexicon, () => new Memo(describe)).get(code);
  }

  #linksOf(reading: Reading, senses: NoteSenses, span: Span): Link[] {
    const known = this.#plainLinks.get(reading.matches);
    if (known) return known;
    const links = this.#chosenLinks(reading, senses, span);
    if (reading.matches.every(isPlain)) this.#plainLinks.set(reading.matches, links);
    return links;
  }

  #chosenLinks({ lexicon, matches }: Reading, senses: NoteSenses, span: Span): Link[] {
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
    const longForms = definitions.of(mention);
    if (longForms.length === 0 && scoreOf(own) === 1 && isPlain(own[0])) return own;
    const spelled = definitions.spelledOut(mention);
    if (spelled === undefined && longForms.length === 0) return own;
    const defined = (longForms.length > 0 ? longForms : [spelled!])
      .map((form) => this.#matches(lexicon, withoutShortForms(form.replace(/\s+/g, ' ')), kind))
      .reduce((best, matches) => (scoreOf(matches) > scoreOf(best) ? matches : best));
    const spelledOut = defined.map((match) => ({ ...match, score: match.score - COSTS.defined }));
    if (scoreOf(defined) >= SURE) return spelledOut;
    const listed = own.flatMap((match) => {
      const senses = match.senses.filter(({ code }) =>
        resembles(spelled ?? longForms[0], lexicon.vocabulary.concept(code)),
      );
      return senses.length > 0 ? { ...match, senses } : [];
    });
    return scoreOf(listed) > scoreOf(defined) ? listed : spelledOut;
  }

  #matches(lexicon: Lexicon, mention: string, kind: MentionKind): Match[] {
    // A capital that only opens a sentence would double the work. Without a label, it can mark an eponym.
    const opening = kind !== undefined && /^[A-Z][a-z]{4}/.test(mention);
    const byKind = this.#wordings.getOrInsertComputed(lexicon, () => new Map());
    return byKind
      .getOrInsertComputed(kind, () => new Memo((own) => readWording(lexicon, own, kind)))
      .get(opening ? mention[0].toLowerCase() + mention.slice(1) : mention);
  }
}
