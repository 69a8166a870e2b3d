// Whether a sentence comes under the assertion of the heading above it.
import type { Heading } from './heading.ts';
import type { Name, SectionRule } from './names.ts';
import { continuesList, type Said } from './sentences.ts';
import * as about from './subjects.ts';

/** `outside`: the section is over. `aside`: its assertion is not for this sentence. */
export type Standing = 'asserted' | 'aside' | 'outside';

/** A sentence, with the one before it and whether that was asserted. */
export interface Step {
  said: Said;
  previous: Said;
  wasAsserted: boolean;
}

const wordCount = ({ text }: Said): number => text.split(' ').length;
const pronounOf = ({ text }: Said): string | undefined => about.PRONOUN.exec(text)?.[1].toLowerCase();
const isNarrative = (said: Said): boolean =>
  about.PATIENT.test(said.text) || !!pronounOf(said) || about.CARE.test(said.text);

/** Whether its pronoun can be the relative of the sentence before. */
function refersBack({ said, previous, wasAsserted }: Step): boolean {
  if (!wasAsserted || about.CARE.test(said.text)) return false;
  const pronoun = pronounOf(said);
  if (!pronoun) return /^(?:both|they)\b/i.test(said.text);
  return (pronoun === 'she' ? about.WOMAN : about.MAN).test(previous.text) || pronounOf(previous) === pronoun;
}

function speaksOfKin(step: Step): boolean {
  const { text, place } = step.said;
  if (about.OPENS_WITH_KIN.test(text) || about.NAMES_KIN.test(text)) return true;
  if (refersBack(step) && (place !== 'paragraph' || about.LIFE_STORY.test(text))) return true;
  if (!about.KIN.test(text) || about.OWN.test(text)) return false;
  return place === 'inline' || !(about.CARE.test(text) || about.HABITS.test(text));
}

function inFamilyHistory(step: Step, heading: Heading): Standing {
  const { said, previous, wasAsserted } = step;
  const { text, place } = said;
  if (speaksOfKin(step)) return 'asserted';
  if (place === 'inline') {
    // "She denies any cancer" may still be about the family, and is no fact of the patient's either way.
    const isOwn = [about.PATIENT_HAS, about.OWN, about.CARE].some((words) => words.test(text));
    return isOwn || (!wasAsserted && pronounOf(said)) ? 'aside' : 'asserted';
  }
  if (isNarrative(said) || about.TAKING.test(text)) return 'outside';
  if (continuesList(said, previous) || about.RUNS_IN_FAMILY.test(text)) return 'asserted';
  if (about.OPENS_WITH_KIN.test(previous.text) && wordCount(previous) < 3 && heading.isAlone)
    return 'asserted';
  if (about.FINDING.test(text) || about.DOSE.test(text) || about.DRUG_HISTORY.test(text)) return 'outside';
  if (place === 'line' && heading.isAlone) return 'asserted';
  if (about.NOTHING.test(previous.text) || about.VERB.test(text)) return 'outside';
  if (place === 'line') return about.HABITS.test(text) || /^[^:]{2,30}: /.test(text) ? 'outside' : 'asserted';
  // A list with a blank line before each item.
  return previous.place === 'paragraph' && wordCount(said) < 9 ? 'asserted' : 'outside';
}

/** "Latex" is enough, but "CT with contrast shows an abscess" is not. */
function speaksOfAllergy(said: Said): boolean {
  const { text } = said;
  if (about.ALLERGY.test(text)) return true;
  if (about.DOSE.test(text) || about.CARE.test(text)) return false;
  if (about.REACTION.test(text))
    return about.ALLERGEN.test(text) || (wordCount(said) < 9 && about.CAUSING.test(text));
  return about.ALLERGEN.test(text) && wordCount(said) < 4;
}

function inAllergies({ said, previous }: Step, heading: Heading): Standing {
  const { text, place } = said;
  if (speaksOfAllergy(said)) return 'asserted';
  if (place === 'inline' && about.REACTION.test(text) && /\bcaus/i.test(text)) return 'asserted';
  if (about.TAKING.test(text)) return place === 'inline' ? 'aside' : 'outside';
  if (about.NOTHING.test(previous.text) && !previous.isItem) return 'outside';
  if (place === 'inline') return about.CARE.test(text) ? 'outside' : 'asserted';
  if (continuesList(said, previous)) return 'asserted';
  if (!heading.isAlone || isNarrative(said) || about.FINDING.test(text)) return 'outside';
  return place === 'line' || (previous.place === 'paragraph' && wordCount(said) < 5) ? 'asserted' : 'outside';
}

/** A differential, return precautions or a site's own section: one paragraph, and the list that it introduces. */
function inOther({ said, previous, wasAsserted }: Step, heading: Heading): Standing {
  if (!wasAsserted) return 'aside';
  if (said.place === 'inline' || continuesList(said, previous)) return 'asserted';
  if (said.place === 'paragraph') return 'aside';
  const isNewMatter = isNarrative(said) || wordCount(said) > 4 || previous.text.endsWith('.');
  return isNewMatter && !heading.isAlone ? 'aside' : 'asserted';
}

export function standingOf(step: Step, heading: Heading, { assertion }: SectionRule): Standing {
  if (assertion === 'conditional') return inAllergies(step, heading);
  return assertion === 'associated_with_someone_else'
    ? inFamilyHistory(step, heading)
    : inOther(step, heading);
}

/** In a combined section, whether a sentence is of the part that has an assertion. In doubt it is not. */
export function isOfAssertingPart(
  said: Said,
  step: Step | undefined,
  { rule, also }: Required<Name>,
): boolean {
  const { text } = said;
  if (also.rule.assertion === 'conditional')
    return (
      speaksOfAllergy(said) &&
      !about.DOSE.test(text) &&
      (about.ALLERGY.test(text) || about.REACTION.test(text))
    );
  if (also.rule.assertion !== 'associated_with_someone_else') return false;
  if (about.TELLS.test(text) || /\bpatient (?!['’]s)|\blives\b/i.test(text)) return false;
  if (about.OPENS_WITH_KIN.test(text) || (step && refersBack(step) && about.LIFE_STORY.test(text)))
    return true;
  // Beside social history, a bare list of diseases is the family's. Beside past history, it is the patient's.
  if (rule.name !== 'Social history' || about.HABITS.test(text)) return false;
  if (isNarrative(said)) return about.HAS_KIN.test(text);
  if (about.KIN.test(text)) return about.NAMES_KIN.test(text);
  return step ? step.wasAsserted && (said.isItem || about.RUNS_IN_FAMILY.test(text)) : also.isFirst;
}
