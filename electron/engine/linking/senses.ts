// Chooses among the concepts that share a name, by what else the note says.
import type { Span } from '../text/document.ts';
import type { Lexicon, Sense } from './lexicon.ts';
import { stemsOf } from './name-key.ts';
import { isAbbreviation, type Match } from './name-search.ts';

/** How many characters on each side of a mention count as near it. */
const NEAR = 200;
const SHORTEST_FAR_CUE = 5;
const COSTS = { byNote: 0.05, byContext: 0.12, byOrder: 0.11 };
const WEIGHTS = { namedInNote: 4, near: 2, elsewhere: 0.5 };
/** The evidence that a sense needs, over that for any other, if it is not the usual one. */
const CLEAR_LEAD = 1.5;

export interface Choice {
  sense: Sense;
  cost: number;
}

const spacedStems = (text: string): string => ` ${stemsOf(text).join(' ')} `;
const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]+/gu, ' ');

const contextWords = new WeakMap<Sense, string[]>();

/** Whether its words alone leave no doubt. */
export const isPlain = ({ senses }: Match): boolean =>
  senses.every(({ code }) => code === senses[0].code) && senses.some(({ role }) => role !== 'ambiguous');

export class NoteSenses {
  readonly #text: string;
  /** The codes of the note's mentions that are in no doubt. */
  readonly #listNamed: () => string[];
  #named?: Set<string>;
  readonly #near = new Map<number, string>();
  #lowerCase?: string;

  constructor(text: string, listNamed: () => string[]) {
    this.#text = text;
    this.#listNamed = listNamed;
  }

  choose(lexicon: Lexicon, match: Match, span: Span): Choice | undefined {
    const { senses, written } = match;
    if (isPlain(match)) return { sense: senses[0], cost: 0 };
    const learned = senses.filter(({ uses }) => uses);
    const isShort = senses.some(isAbbreviation);
    if (learned.length > 0 && !isShort)
      return { sense: mostUsed(learned, written, span.label), cost: COSTS.byNote };

    const byCode = [...Map.groupBy(senses, ({ code }) => code).values()];
    const needsNote = isShort || senses.some(({ role }) => role === 'ambiguous');
    const ranked = byCode
      .map((own) => ({ own, evidence: needsNote ? this.#evidenceFor(lexicon, own[0], span) : 0 }))
      .sort((a, b) => b.evidence - a.evidence);
    const [{ own: leader, evidence }] = ranked;
    if (evidence - (ranked.at(1)?.evidence ?? 0) >= CLEAR_LEAD)
      return { sense: leader[0], cost: evidence >= WEIGHTS.namedInNote ? COSTS.byNote : COSTS.byContext };
    if (learned.length > 0) return { sense: mostUsed(learned, written, span.label), cost: COSTS.byContext };

    const usual = senses.filter(({ role }) => role !== 'ambiguous');
    if (new Set(usual.map(({ code }) => code)).size === 1) return { sense: usual[0], cost: COSTS.byNote };
    if (usual.length === 0 || (isShort && !areOneConcept(lexicon, usual))) return undefined;
    return { sense: closest(lexicon, usual, written), cost: COSTS.byOrder };
  }

  #evidenceFor({ vocabulary }: Lexicon, sense: Sense, { start, end }: Span): number {
    const cues = contextWords.getOrInsertComputed(sense, () =>
      (vocabulary.concept(sense.code)?.context ?? []).map(spacedStems),
    );
    this.#named ??= new Set(this.#listNamed());
    const named = this.#named.has(`${vocabulary.name} ${sense.code}`) ? WEIGHTS.namedInNote : 0;
    if (cues.length === 0) return named;
    const near = this.#near.getOrInsertComputed(start, () =>
      spacedStems(this.#text.slice(Math.max(0, start - NEAR), end + NEAR)),
    );
    const all = (this.#lowerCase ??= this.#text.toLowerCase());
    // A short word would be found inside others.
    const isElsewhere = (word: string): boolean => word.length >= SHORTEST_FAR_CUE && all.includes(word);
    const weigh = (cue: string): number =>
      near.includes(cue) ? WEIGHTS.near : isElsewhere(cue.trim()) ? WEIGHTS.elsewhere : 0;
    return cues.reduce((sum, cue) => sum + weigh(cue), named);
  }
}

/** Annotators' codes for these very words and this label count for more than those for another spelling or label. */
function mostUsed(learned: Sense[], written: string, label: string): Sense {
  const usesOf = ({ code }: Sense): number =>
    learned.reduce(
      (sum, own) =>
        sum +
        (own.code === code || own.otherCodes!.includes(code)
          ? own.uses! * (plain(own.text) === plain(written) ? 10 : 1) * (own.label === label ? 5 : 1)
          : 0),
      0,
    );
  return learned.reduce((best, own) => (usesOf(own) > usesOf(best) ? own : best));
}

/** Athena lists one thing in several systems, each of which maps to the standard concept. */
function areOneConcept({ vocabulary }: Lexicon, senses: Sense[]): boolean {
  const standards = senses.map(({ code }) => vocabulary.concept(code)?.omop?.standardIds.join() || code);
  return new Set(standards).size === 1;
}

function closest({ vocabulary }: Lexicon, senses: Sense[], written: string): Sense {
  const rankOf = ({ code, text, isPreferred }: Sense): number => {
    const { omop, synonyms = [] } = vocabulary.concept(code) ?? {};
    const isStandard = omop?.standardIds.includes(omop.id) ?? false;
    const signs = [
      isStandard,
      plain(text) === plain(written),
      isPreferred,
      spacedStems(text) === spacedStems(written),
    ];
    // Last, the concept with more names is the more often meant.
    return signs.reduce((rank, sign) => 2 * rank + Number(sign), 0) - 1 / (2 + synonyms.length);
  };
  return senses
    .map((sense) => ({ sense, rank: rankOf(sense) }))
    .reduce((best, own) => (own.rank > best.rank ? own : best)).sense;
}
