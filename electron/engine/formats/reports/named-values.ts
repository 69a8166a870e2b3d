// Lays out a report's values under their names, so that a name such as "Family history" acts as a heading.
import { joinTexts, type NoteText } from '../../text/scanned-pages.ts';

const oneOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** These say only that something is text. */
const TEXT_WORDS = oneOf(`
  text txt report reports rpt note notes narrative document doc letter line body content contents value observation obs
  obx transcription dictation attachment pdf rtf html freetext page paragraph`);
/** Beside one of those, these say only what kind of document it is. */
const KIND_WORDS = oneOf(`
  a of the and free full final preliminary plain formatted display format in clinical clinic medical consult consultation
  progress discharge summary radiology pathology diagnostic imaging study result results general lab laboratory operative
  physician nursing referral transcribed dictated encoded embedded`);
const TEXT_ENDING = /(?<=\S)[ -]+(?:narrative|document|text|note|section)$/i;
const LINE_NUMBER = /[\s,_-]*\bline[ _]?\d+$/i;
const LONGEST_NAME = 200;
const FALLBACK = 'Report';

const wordsIn = (name: string): string[] => name.toLowerCase().match(/\p{L}+/gu) ?? [];

export function isGenericName(name: string): boolean {
  const words = wordsIn(name);
  if (words.join('').length < 2) return true;
  const isOfText = words.some((word) => TEXT_WORDS.has(word)) || words.join(' ') === 'discharge summary';
  return isOfText && words.every((word) => TEXT_WORDS.has(word) || KIND_WORDS.has(word));
}

export const tidyName = (name: string): string =>
  name
    .slice(0, LONGEST_NAME)
    .replace(/\s+/g, ' ')
    .replace(/[ :]+$/, '')
    .trim();

/** "Family history Narrative" gives "Family history", and "Report text" nothing. */
export function headingFrom(name: string | undefined): string | undefined {
  const tidy = tidyName(name ?? '');
  return isGenericName(tidy) ? undefined : tidy.replace(LINE_NUMBER, '').replace(TEXT_ENDING, '');
}

/** The usual sections, by their LOINC codes, for a sender that gives a code and no name. */
export const SECTION_NAMES = new Map<string | undefined, string>(
  Object.entries({
    '10154-3': 'Chief complaint',
    '10157-6': 'Family history',
    '10160-0': 'Medications',
    '10164-2': 'History of present illness',
    '10183-2': 'Discharge medications',
    '10187-3': 'Review of systems',
    '11348-0': 'Past medical history',
    '11450-4': 'Problem list',
    '18776-5': 'Plan',
    '19005-8': 'Impression',
    '29545-1': 'Physical examination',
    '29762-2': 'Social history',
    '48765-2': 'Allergies',
    '51848-0': 'Assessment',
  }),
);

/** Such as "(high; reference range 3.5-5.1)". */
export function inBrackets(flags: string[], range: string | undefined): string {
  const parts = [...flags, range && `reference range ${range}`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join('; ')})` : '';
}

/** HL7's table 0078, which FHIR uses too. */
export const FLAGS = new Map(
  Object.entries({
    L: 'low',
    H: 'high',
    LL: 'critically low',
    HH: 'critically high',
    N: 'normal',
    A: 'abnormal',
    AA: 'critically abnormal',
    S: 'susceptible',
    R: 'resistant',
    I: 'intermediate',
    POS: 'positive',
    NEG: 'negative',
    IND: 'indeterminate',
    DET: 'detected',
    ND: 'not detected',
  }),
);

export interface NamedValue extends NoteText {
  name?: string;
  /** Lines that follow it. */
  comments?: string[];
}

function underName(name: string, given: NoteText): NoteText {
  // A blank line could end such a section, and make the rest of the value the patient's own problems.
  const isOfOthers = !given.pages && /famil|allerg/i.test(name);
  const value = isOfOthers ? { text: given.text.replace(/\n\s*\n/g, '\n') } : given;
  const opening = value.text.trimStart().slice(0, name.length + 10);
  const after = opening.toLowerCase().startsWith(name.toLowerCase()) ? opening.slice(name.length) : undefined;
  if (after !== undefined && /^ *[:\r\n]/.test(after)) return value;
  return joinTexts([`${name}:`, value], value.pages || /[\r\n]/.test(value.text.trimEnd()) ? '\n' : ' ');
}

/** A value with no name gets one only where it would otherwise be read as part of the named one before it. */
export function laidOut(values: NamedValue[]): NoteText {
  let above: string | undefined;
  const blocks = values.flatMap(({ name, comments = [], ...value }) => {
    if (value.text.trim() === '' && comments.length === 0) return value.pages ? value : [];
    const heading = name ?? (above === undefined ? undefined : FALLBACK);
    above = name;
    return joinTexts([heading === undefined ? value : underName(heading, value), ...comments], '\n');
  });
  return joinTexts(blocks, '\n\n');
}
