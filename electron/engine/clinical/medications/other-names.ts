// Tells a drug's second name, as in "furosemide (Lasix)", from a second drug.
import type { SentenceSpans } from '../sentence-spans.ts';
import { wordMaskOf, type TypedSpan } from './typed-spans.ts';
import { FORMS } from './words.ts';

export interface NamedDrug extends TypedSpan {
  otherNames: TypedSpan[];
}

const SAID = String.raw`(?:(?:also|commonly|otherwise) )?known as|aka|a\.k\.a\.?|i\.e\.?|sold as|(?:brand|trade|generic) (?:names?(?: for)?|for)`;
const INTRODUCES = new RegExp(`^(?:[,(] )?(?:${SAID})(?: [:,])?$`);
const OPENS = new RegExp(`^[([](?: (?:${SAID}|brand|generic)(?: [:,])?)?$`);
const MARKS = /^[®™"“”]$/;
/** A class in front of its member, as in "a statin (atorvastatin)". */
const CLASS =
  /(?:^| )(?:anti\S*|\S*therapy|\S*steroids?|statins?|blockers?|inhibitors?|agonists?|antagonists?|diuretics?|opioids?|opiates?|nsaids?|ssris?|ppis?|laxatives?|analgesi\w+|agents?|drugs?|medications?|thinners?|insulin|fluids)$/;

export const introducesAName = (words: string): boolean => INTRODUCES.test(words);

/** The drugs of a sentence, each with its second names. Where the first is a class, the entry is for the member. */
export function namedDrugs(
  { words, tokens }: SentenceSpans,
  drugs: TypedSpan[],
  fields: TypedSpan[],
): NamedDrug[] {
  const isInField = wordMaskOf(words.length, fields);
  const gap = (from: number, to: number): string =>
    words
      .slice(from, Math.max(from, to))
      .filter(
        (word, at) =>
          !isInField[from + at] &&
          !FORMS.has(word) &&
          !(word === '-' && FORMS.has(words[from + at - 1])) &&
          !MARKS.test(word),
      )
      .join(' ');
  const written = ({ first, end }: TypedSpan): string =>
    tokens
      .slice(first, end)
      .map(({ text }) => text)
      .join('');
  const isInCapitals = (drug: TypedSpan): boolean => !/\p{Ll}/u.test(written(drug));
  const hasDose = (from: number, to: number): boolean =>
    fields.some(({ kind, first }) => kind === 'dosage' && first >= from && first < to);

  /** The "(CHOP)" after the last of its four drugs. */
  const isRegimen = (at: number, inner: TypedSpan): boolean =>
    at > 0 &&
    /^,? ?(?:and|plus)$/.test(gap(drugs[at - 1].end, drugs[at].first)) &&
    /^(?:(?:R-)?[A-Z]{2,4}|FOLF\w*|\w{3,4}OX)$/.test(written(inner)) &&
    words[inner.first][0] !== words[drugs[at].first][0];

  function namesAfter(at: number): { names: TypedSpan[]; end: number } | undefined {
    const outer = drugs[at];
    const next = drugs[at + 1];
    if (!next || next.first < outer.end) return undefined;
    const between = gap(outer.end, next.first);
    if (!OPENS.test(between)) return introducesAName(between) ? { names: [next], end: outer.end } : undefined;
    const close = words.findIndex((word, place) => place >= next.end && /^[)\]]$/.test(word));
    if (close < 0 || isRegimen(at, next)) return undefined;
    const names = drugs.slice(at + 1).filter(({ first }) => first < close);
    const joints = names.slice(1).map((name, before) => gap(names[before].end, name.first));
    const isClass = CLASS.test(words.slice(outer.first, outer.end).join(' '));
    // Several brands, or a combination's parts with no dose of their own. Any other list is of drugs.
    const areBrands = names.every(isInCapitals) && !isInCapitals(outer) && !isClass;
    const isOne =
      joints.length === 0 ||
      (!isClass &&
        !hasDose(next.first, close) &&
        joints.every((joint) => /^[-/]$/.test(joint) || (areBrands && /^[,;]$/.test(joint))));
    const rest = gap(names.at(-1)!.end, close);
    // The model may have marked only the start of "(LANTUS SOLOSTAR)".
    const isRestOfBrand = areBrands && isInCapitals({ ...next, end: close });
    if (
      !isOne ||
      !(isRestOfBrand || /^(?:[,;]|$)/.test(rest)) ||
      (hasDose(outer.end, next.first) && hasDose(next.end, close))
    )
      return undefined;
    return {
      names,
      end:
        (rest === '' || isRestOfBrand) && !isInField.slice(outer.end, close).includes(true)
          ? close + 1
          : outer.end,
    };
  }

  const named: NamedDrug[] = [];
  for (let at = 0; at < drugs.length; at++) {
    const outer = drugs[at];
    const { names = [], end = outer.end } = namesAfter(at) ?? {};
    const isMember = names.length === 1 && CLASS.test(words.slice(outer.first, outer.end).join(' '));
    named.push({
      ...outer,
      end,
      span: isMember ? names[0].span : outer.span,
      otherNames: isMember ? [{ ...names[0], span: outer.span }] : names,
    });
    at += names.length;
  }
  return named;
}
