// Whether a sentence comes under the assertion of the heading above it.
import type { Heading } from './heading.ts';
import type { SectionMatch, SectionRule } from './names.ts';
import { continuesList, type SectionSentence } from './sentences.ts';
import * as about from './subjects.ts';

/** `outside`: the section has ended. `aside`: the sentence is in the section, but does not take its assertion. */
export type SentenceScope = 'asserted' | 'aside' | 'outside';

/** A sentence, with the one before it and whether that was asserted. */
export interface SentencePair {
  sentence: SectionSentence;
  previous: SectionSentence;
  wasAsserted: boolean;
}

const wordCount = ({ text }: SectionSentence): number => text.split(' ').length;
const pronounOf = ({ text }: SectionSentence): string | undefined =>
  about.PRONOUN.exec(text)?.[1].toLowerCase();
const isNarrative = (sentence: SectionSentence): boolean =>
  about.PATIENT.test(sentence.text) || !!pronounOf(sentence) || about.CURRENT_VISIT.test(sentence.text);

/** Whether its pronoun can be the relative of the sentence before. */
function refersBack({ sentence, previous, wasAsserted }: SentencePair): boolean {
  if (!wasAsserted || about.CURRENT_VISIT.test(sentence.text)) return false;
  const pronoun = pronounOf(sentence);
  if (!pronoun) return /^(?:both|they)\b/i.test(sentence.text);
  return (pronoun === 'she' ? about.WOMAN : about.MAN).test(previous.text) || pronounOf(previous) === pronoun;
}

function speaksOfKin(pair: SentencePair): boolean {
  const { text, place } = pair.sentence;
  if (about.OPENS_WITH_KIN.test(text) || about.NAMES_KIN.test(text)) return true;
  if (refersBack(pair) && (place !== 'paragraph' || about.LIFE_STORY.test(text))) return true;
  if (!about.KIN.test(text) || about.OWN.test(text)) return false;
  return place === 'inline' || !(about.CURRENT_VISIT.test(text) || about.HABITS.test(text));
}

function inFamilyHistory(pair: SentencePair, heading: Heading): SentenceScope {
  const { sentence, previous, wasAsserted } = pair;
  const { text, place } = sentence;
  if (speaksOfKin(pair)) return 'asserted';
  if (place === 'inline') {
    // "She denies any cancer" may still be about the family, and is no fact of the patient's either way.
    const isOwn = [about.PATIENT_HAS, about.OWN, about.CURRENT_VISIT].some((words) => words.test(text));
    return isOwn || (!wasAsserted && pronounOf(sentence)) ? 'aside' : 'asserted';
  }
  if (isNarrative(sentence) || about.TAKING.test(text)) return 'outside';
  if (continuesList(sentence, previous) || about.RUNS_IN_FAMILY.test(text)) return 'asserted';
  if (about.OPENS_WITH_KIN.test(previous.text) && wordCount(previous) < 3 && heading.isAlone)
    return 'asserted';
  if (about.FINDING.test(text) || about.DOSE.test(text) || about.DRUG_HISTORY.test(text)) return 'outside';
  if (place === 'line' && heading.isAlone) return 'asserted';
  if (about.NOTHING.test(previous.text) || about.VERB.test(text)) return 'outside';
  if (place === 'line') return about.HABITS.test(text) || /^[^:]{2,30}: /.test(text) ? 'outside' : 'asserted';
  // A list with a blank line before each item.
  return previous.place === 'paragraph' && wordCount(sentence) < 9 ? 'asserted' : 'outside';
}

/** "Latex" is enough, but "CT with contrast shows an abscess" is not. */
function speaksOfAllergy(sentence: SectionSentence): boolean {
  const { text } = sentence;
  if (about.ALLERGY.test(text)) return true;
  if (about.DOSE.test(text) || about.CURRENT_VISIT.test(text)) return false;
  if (about.REACTION.test(text))
    return about.ALLERGEN.test(text) || (wordCount(sentence) < 9 && about.CAUSING.test(text));
  return about.ALLERGEN.test(text) && wordCount(sentence) < 4;
}

function inAllergies({ sentence, previous }: SentencePair, heading: Heading): SentenceScope {
  const { text, place } = sentence;
  if (speaksOfAllergy(sentence)) return 'asserted';
  if (place === 'inline' && about.REACTION.test(text) && /\bcaus/i.test(text)) return 'asserted';
  if (about.TAKING.test(text)) return place === 'inline' ? 'aside' : 'outside';
  if (about.NOTHING.test(previous.text) && !previous.isItem) return 'outside';
  if (place === 'inline') return about.CURRENT_VISIT.test(text) ? 'outside' : 'asserted';
  if (continuesList(sentence, previous)) return 'asserted';
  if (!heading.isAlone || isNarrative(sentence) || about.FINDING.test(text)) return 'outside';
  return place === 'line' || (previous.place === 'paragraph' && wordCount(sentence) < 5)
    ? 'asserted'
    : 'outside';
}

/** A differential, return precautions or a site's own section: one paragraph, and the list that it introduces. */
function inOther({ sentence, previous, wasAsserted }: SentencePair, heading: Heading): SentenceScope {
  if (!wasAsserted) return 'aside';
  if (sentence.place === 'inline' || continuesList(sentence, previous)) return 'asserted';
  if (sentence.place === 'paragraph') return 'aside';
  const isNewMatter = isNarrative(sentence) || wordCount(sentence) > 4 || previous.text.endsWith('.');
  return isNewMatter && !heading.isAlone ? 'aside' : 'asserted';
}

export function sentenceScopeOf(
  pair: SentencePair,
  heading: Heading,
  { assertion }: SectionRule,
): SentenceScope {
  if (assertion === 'conditional') return inAllergies(pair, heading);
  return assertion === 'associated_with_someone_else'
    ? inFamilyHistory(pair, heading)
    : inOther(pair, heading);
}

/** In a combined section, whether a sentence belongs to the part that has an assertion. False in doubt. */
export function isOfAssertingPart(
  sentence: SectionSentence,
  pair: SentencePair | undefined,
  { rule, also }: Required<SectionMatch>,
): boolean {
  const { text } = sentence;
  if (also.rule.assertion === 'conditional')
    return (
      speaksOfAllergy(sentence) &&
      !about.DOSE.test(text) &&
      (about.ALLERGY.test(text) || about.REACTION.test(text))
    );
  if (also.rule.assertion !== 'associated_with_someone_else') return false;
  if (about.TELLS.test(text) || /\bpatient (?!['’]s)|\blives\b/i.test(text)) return false;
  if (about.OPENS_WITH_KIN.test(text) || (pair && refersBack(pair) && about.LIFE_STORY.test(text)))
    return true;
  // Beside social history, a bare list of diseases is the family's. Beside past history, it is the patient's.
  if (rule.name !== 'Social history' || about.HABITS.test(text)) return false;
  if (isNarrative(sentence)) return about.HAS_KIN.test(text);
  if (about.KIN.test(text)) return about.NAMES_KIN.test(text);
  return pair ? pair.wasAsserted && (sentence.isItem || about.RUNS_IN_FAMILY.test(text)) : also.isFirst;
}
