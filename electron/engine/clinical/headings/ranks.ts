// Whether a possible heading starts a section, a short one inside another, or neither.
import { lineBefore, type Heading } from './heading.ts';
import { asserts, type SectionMatch } from './names.ts';
import { ALLERGEN, ALLERGY, KIN, OPENS_WITH_KIN, REACTION } from './subjects.ts';

/** `part` stays within its section. After a `nested` one, the section around it goes on. */
export type Rank = 'main' | 'nested' | 'part';

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`, 'i');
const startsWith = (words: string): RegExp =>
  new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})\\b`, 'i');

/** Sections that have sub-headings by organ, test or problem, often in the same letter case as their own heading. */
const DIVIDED = new Set([
  'Examination',
  'Mental status',
  'Review of systems',
  'Results',
  'Procedures',
  'Hospital course',
  'Assessment',
  'Plan',
  'Instructions',
]);
const PROBLEM_LISTS = new Set(['Past history', 'Hospital course', 'Assessment', 'Plan', 'Instructions']);

const FIELD = oneOf(String.raw`
  home hospital inpatient outpatient scheduled prn regular as.needed otc new changed? unchanged continued? start(?:ed)?
  stop(?:ped)? discontinued? held hold current previous past active inactive resolved chronic acute primary secondary
  medical surgical other others left right bilateral sig disp(?:ense)? dos(?:e|age) route frequency refills? quantity
  reactions? severity status type onset comments? notes? question answer positive negative food drugs? environmental
  (?:seasonal|environmental).allerg(?:y|ies) axis.[iv]+`);
const BODY = startsWith(String.raw`
  gen(?:eral)? constitutional appearance vitals? vital.signs vs h?ee?nt head eyes? ears? nose mouth throat oral face neck
  thyroid chest breasts? lungs? resp\w* pulm\w* heart cardi\w+ cvs? cor vascular pulses? abd\w* gi gastro\w+ gu genit\w+
  urin\w+ renal rect\w+ pelvi[cs] back (?:\w+.)?spine ext extremit\w+ upper lower left right msk musculo\w+ skin
  integument\w* derm\w* neuro\w* cns? central cranial ms mental motor sensory sensation coord\w* station gait reflexes
  strength palpation inspection range psych\w* endo(?:crine)? ha?em[ae]\w* lymph\w* allergic allergy.*(?:immun|lymph)\w*
  immunologic\w* liver spleen pancreas kidneys? bladder \w+.system`);
const FAMILY_FIELD = oneOf(String.raw`diagnos[ie]s problems? conditions? (?:medical.)?history age.* cause.*`);
const ALLERGY_FIELD = oneOf('medications? medicines? meds');
const OPENS_WITH_PART = /^[ \t]*\r?\n\s*\n\p{Lu}[\p{Lu}\d ,/-]*:/u;
const MEASUREMENT = /^ *[<>+-]?\d(?!\. )/;
const TREATING = /^[^.\r\n]{0,40}\b(?:continue|start|prescri|trial|refill|recommend|controlled|stable)/i;

/** Whether it is less prominent than the heading above, by letter case or position in the line. */
function isSmaller(heading: Heading, above: Heading): boolean {
  return (
    (above.inCapitals === true && heading.inCapitals === false) ||
    (!heading.name && /^\p{Ll}/u.test(heading.words) && !/^\p{Ll}/u.test(above.words)) ||
    (heading.isItem && !above.isItem) ||
    heading.indent > above.indent + 1 ||
    (heading.place === 'inline' && above.place !== 'inline')
  );
}

const isEmptyBetween = (text: string, from: number, to: number): boolean =>
  to - from < 200 && !/\p{L}/u.test(text.slice(from, to));

const comesFirstUnder = (text: string, heading: Heading, above: Heading): boolean =>
  isEmptyBetween(text, above.bodyStart, heading.start);

const textOf = (text: string, { bodyStart }: Heading): string => text.slice(bodyStart, bodyStart + 200);

const besideOf = (text: string, heading: Heading): string => textOf(text, heading).split(/[\r\n]/)[0];

const namesAllergy = (words: string): boolean =>
  words.length < 30 && (ALLERGY.test(words) || REACTION.test(words));

/** "HEENT" in an examination, "Mother" in a family history, "Penicillin" among allergies. */
function isUsualPart(text: string, heading: Heading, above: Heading): boolean {
  if (!above.name) return false;
  const { words, name, place } = heading;
  const { rule, also } = above.name;
  if (DIVIDED.has(rule.name) && BODY.test(words))
    return !name || name.rule === rule
      ? !(name?.isListed && place === 'paragraph')
      : !name.isListed && place !== 'paragraph';
  if ((also?.rule ?? rule).assertion === 'associated_with_someone_else') {
    if (!name) return KIN.test(words) || OPENS_WITH_KIN.test(besideOf(text, heading));
    const before = lineBefore(text, heading.start - heading.indent);
    const isUnderKin = before.length < 25 && KIN.test(before) && !/[:.] ?\S/.test(before);
    return (
      FAMILY_FIELD.test(words) &&
      (isUnderKin || isSmaller(heading, above) || comesFirstUnder(text, heading, above))
    );
  }
  if (rule.assertion !== 'conditional') return false;
  if (!name) return ALLERGEN.test(words) || namesAllergy(besideOf(text, heading));
  return (
    ALLERGY_FIELD.test(words) &&
    !heading.isAlone &&
    comesFirstUnder(text, heading, above) &&
    (isSmaller(heading, above) || ALLERGEN.test(besideOf(text, heading)))
  );
}

/** Words alone on a line may as well be an item of a list, unless text follows them. */
function headsText(text: string, heading: Heading): boolean {
  const next = /\S[^\r\n]*?(?= {3}|[\r\n]|$)/.exec(textOf(text, heading))?.[0] ?? '';
  return heading.inCapitals ? /[\p{Ll}.\d]/u.test(next) : /\s\p{Ll}|[.\d]/u.test(next);
}

/** Whether unlisted words with no colon are written as the note's headings are. */
function passesWithoutColon(text: string, heading: Heading, above: Heading): boolean {
  const isLikeAbove = !above.hasColon && heading.inCapitals === above.inCapitals;
  // A short word in capitals is a diagnosis as often as not: "COPD".
  if (heading.inCapitals)
    return heading.words.length > 4 && (heading.place === 'paragraph' || isLikeAbove || !above.inCapitals);
  return (
    isLikeAbove &&
    heading.place === 'paragraph' &&
    !DIVIDED.has(above.name?.rule.name ?? '') &&
    !above.name?.also
  );
}

function startsUnlisted(text: string, heading: Heading, above: Heading | undefined): boolean {
  const { hasColon, isAlone, inCapitals, place } = heading;
  const isProminent = !!inCapitals && place === 'paragraph';
  const isDivided = DIVIDED.has(above?.name?.rule.name ?? '');
  const isLikeAbove = !!inCapitals && !!above?.inCapitals && !above.isAlone && !isDivided;
  if (hasColon && MEASUREMENT.test(textOf(text, heading)) && !isProminent && !isLikeAbove) return false;
  if (!hasColon && (inCapitals === undefined || !headsText(text, heading))) return false;
  if (!above) return (!!inCapitals || (hasColon && isAlone)) && !heading.isItem && place !== 'inline';

  if (isSmaller(heading, above) || (above.name && comesFirstUnder(text, heading, above))) return false;
  if (!hasColon && !passesWithoutColon(text, heading, above)) return false;
  // The section's first sub-heading is written this way too: "FINDINGS: / MENISCI: / LIGAMENTS:".
  if (isDivided && inCapitals && OPENS_WITH_PART.test(textOf(text, above))) return false;
  if (isProminent && (above.hasColon || isAlone || !above.inCapitals)) return true;
  if (above.isAlone && !isAlone) return false;
  if (place === 'paragraph' || asserts(above.name?.rule)) return true;
  if (!inCapitals && isDivided) return false;
  // Where headings have a blank line before them, a line without one is no heading.
  const isAboveSetApart = above.place === 'paragraph' && !isEmptyBetween(text, 0, above.start);
  return !(isAboveSetApart && (above.inCapitals || above.isAlone));
}

/** "Seasonal allergies" and "2. Heart operation" have key words, but are items of a list. */
function isListItem(
  text: string,
  heading: Heading,
  { rule, isListed }: SectionMatch,
  above: Heading | undefined,
): boolean {
  if (heading.hasColon) return false;
  if (heading.isItem && !above?.isItem) return !(isListed && heading.inCapitals);
  if (isListed) return false;
  const isLikeAbove = !!above && !above.hasColon && heading.inCapitals === above.inCapitals;
  if (heading.inCapitals) return heading.place !== 'paragraph' && !isLikeAbove && !headsText(text, heading);
  return !isLikeAbove || (asserts(rule) && heading.place !== 'paragraph');
}

/** In a list of problems, "Allergies" may be one of them, and "Labs" a part of its plan. */
function isOfProblem(text: string, heading: Heading, { rule }: SectionMatch, above: Heading): boolean {
  const around = above.name!.rule.name;
  if (!PROBLEM_LISTS.has(around)) return false;
  const isSmall = isSmaller(heading, above);
  if (isSmall && heading.isItem && around !== 'Past history') return true;
  // In a list of problems, PE is a pulmonary embolism and not the physical examination.
  if (heading.words === 'PE' && around !== 'Past history') return true;
  if (rule.name === 'Results') return isSmall && around === 'Plan' && heading.place !== 'paragraph';
  if (rule.assertion !== 'conditional') return false;
  if (heading.hasColon) return TREATING.test(textOf(text, heading));
  return !heading.inCapitals && heading.place !== 'paragraph' && (above.hasColon || isSmall);
}

function listedRank(text: string, heading: Heading, name: SectionMatch, above: Heading | undefined): Rank {
  if (isListItem(text, heading, name, above)) return 'part';
  const around = above?.name?.rule;
  if (!around || asserts(around)) return 'main';
  if (isOfProblem(text, heading, name, above)) return 'part';
  if (heading.place === 'paragraph' && !heading.isItem) return 'main';
  const isSmall = isSmaller(heading, above);
  if (!name.isListed && DIVIDED.has(around.name) && (isSmall || name.rule === around)) return 'part';
  return isSmall ? 'nested' : 'main';
}

/** `above` is the heading in force. */
export function rankOf(text: string, heading: Heading, above: Heading | undefined): Rank {
  const { words, name } = heading;
  if ((!name?.isListed && FIELD.test(words)) || (above && isUsualPart(text, heading, above))) return 'part';
  if (name) return listedRank(text, heading, name, above);
  return startsUnlisted(text, heading, above) ? 'main' : 'part';
}
