// Resolves "she" or "he" to a relative who is named in an earlier sentence.
import type { Range } from '../../text/document.ts';
import { FEMALE_KIN, MALE_KIN } from './english.ts';

const r = String.raw;
const LONGEST_PASSAGE = 500;

/** A sentence that tells of a relative's life, and not of what the relative says or does for the patient. */
const ABOUT_RELATIVE = new RegExp(
  r`(?:^|: *)(?:(?<owner>his|her|my|the patient's|patient's|one|an?) )?(?:(?:maternal|paternal|older|younger|elder|twin|late) )?` +
    r`(?<kin>${[...FEMALE_KIN, ...MALE_KIN].join('|')})\b,? (?:who |also )?` +
    r`(?:(?<died>died|passed|(?:is |was )?(?:deceased|dead|killed)|has died)|(?<lives>(?:is )?(?:still )?(?:alive|living|aged? \d|\d))|has|had|suffer|was diagnosed)`,
  'di',
);
const TELLS =
  /\b(?:has|had) (?:also )?(?:noticed|noted|brought|reported|seen|observed|been (?:giving|caring|helping))\b/i;
const PRONOUN = /^(she|he)\b/i;
const DIED = /^\w+ (?:\w+ )?(?:died|passed away)\b/i;
const PAST = /^\w+ (?:also )?(?:had|suffered|was (?:diagnosed|treated|known|an?|aged|only|\d+))\b/i;
const STATE = /^\w+ (?:also )?(?:has|had|suffers|takes|is (?:an?|aged|on|\d+)|was diagnosed)\b/i;
/** Words about the effects of a relative's illness or death, which concern the patient. */
const AFTERMATH =
  /\b(?:since|afterwards?|after (?:that|this|the|his|her)|then|subsequently|thereafter|following|now|today|recently|herself|himself|own|grief|griev\w+|bereave\w+|cop(?:e|ing)|has been|presents?|presented|as a result|at th(?:e|at) time|for (?:\w+ )?(?:days|weeks|months))\b/i;

/** The relative whom the "She" or "He" that opens a sentence stands for. */
export function relativeMeant(text: string, [start, end]: Range): Range | undefined {
  const sentence = text.slice(start, end);
  const pronoun = PRONOUN.exec(sentence)?.[1].toLowerCase();
  if (!pronoun) return undefined;
  const from = Math.max(0, start - LONGEST_PASSAGE);
  const earlier = [...text.slice(from, start).matchAll(/\S(?:[^.!?\n]|\.\d|\n(?=\p{Ll}))*[.!?]?(\s*)/gu)];
  for (const { index, 0: words, 1: space } of earlier.toReversed()) {
    if (/\n\s*\n/.test(space)) return undefined;
    if (PRONOUN.exec(words)?.[1].toLowerCase() === pronoun && (PAST.test(words) || DIED.test(words)))
      continue;
    const match = ABOUT_RELATIVE.exec(words);
    if (!match || TELLS.test(words)) return undefined;
    const { owner = '', kin, died, lives } = match.groups!;
    if (!(pronoun === 'she' ? FEMALE_KIN : MALE_KIN).has(kin.toLowerCase())) return undefined;
    const cannotBePatient = owner.toLowerCase() === (pronoun === 'she' ? 'his' : 'her');
    const fits = (died ? PAST : lives && STATE) || undefined;
    const isMeant =
      cannotBePatient || DIED.test(sentence) || (fits?.test(sentence) && !AFTERMATH.test(sentence));
    const [kinStart, kinEnd] = match.indices!.groups!.kin!;
    return isMeant ? [from + index + kinStart, from + index + kinEnd] : undefined;
  }
  return undefined;
}
