// The scope of a heading: how much of the text below it belongs to it.
import type { Heading } from './heading.ts';
import { asserts, type SectionMatch, type SectionRule } from './names.ts';
import { continuesList, sentencesUnder, type SectionSentence } from './sentences.ts';
import { isOfAssertingPart, sentenceScopeOf } from './sentence-scope.ts';
import { NOTHING } from './subjects.ts';

/** A part ends where the next one starts. */
interface SectionPart {
  start: number;
  rule?: SectionRule;
  isAsserted: boolean;
}

export interface HeadingScope {
  parts: SectionPart[];
  /** Left out where it lasts to the next heading. */
  end?: number;
}

/** These hold a line or a list, so that a paragraph after them is about something else. */
const BRIEF = new Set([
  'Anesthesia',
  'Blood loss',
  'Complications',
  'Specimens',
  'Fluids and drains',
  'Comparison',
  'Immunizations',
]);
const SHORT_ANSWER = 50;

function underAsserting(
  sentences: Iterable<SectionSentence>,
  heading: Heading,
  rule: SectionRule,
): HeadingScope {
  const parts: SectionPart[] = [{ start: heading.start, rule, isAsserted: true }];
  let previous: SectionSentence | undefined;
  for (const sentence of sentences) {
    const wasAsserted = parts.at(-1)!.isAsserted;
    const scope = previous ? sentenceScopeOf({ sentence, previous, wasAsserted }, heading, rule) : 'asserted';
    if (scope === 'outside') return { parts, end: sentence.start };
    const isAsserted = scope === 'asserted';
    // A drug under Allergies is read as an allergy, so one that is being taken has no section.
    const isUnder = isAsserted || rule.assertion !== 'conditional';
    if (isAsserted !== wasAsserted)
      parts.push({ start: sentence.start, rule: isUnder ? rule : undefined, isAsserted });
    previous = sentence;
  }
  return { parts };
}

function underCombined(
  sentences: Iterable<SectionSentence>,
  heading: Heading,
  name: Required<SectionMatch>,
): HeadingScope {
  const parts: SectionPart[] = [{ start: heading.start, rule: name.rule, isAsserted: false }];
  let previous: SectionSentence | undefined;
  for (const sentence of sentences) {
    const wasAsserted = parts.at(-1)!.isAsserted;
    const isAsserted = isOfAssertingPart(sentence, previous && { sentence, previous, wasAsserted }, name);
    if (isAsserted !== wasAsserted)
      parts.push({ start: sentence.start, rule: isAsserted ? name.also.rule : name.rule, isAsserted });
    previous = sentence;
  }
  return { parts };
}

/** The end of a section that holds one paragraph or one list. `isLine` allows it only its line. */
function briefEnd(
  sentences: Iterable<SectionSentence>,
  isNested: boolean,
  isLine: boolean,
): number | undefined {
  let previous: SectionSentence | undefined;
  let hasOwnList = false;
  for (const sentence of sentences) {
    const number = /^(\d{1,2})[.)]\s/.exec(sentence.text)?.[1];
    hasOwnList ||= number === '1';
    if (previous && sentence.place !== 'inline') {
      if (isNested && number && !hasOwnList) return sentence.start;
      if ((isLine || sentence.place === 'paragraph') && !continuesList(sentence, previous))
        return sentence.start;
    }
    previous = sentence;
  }
  return undefined;
}

/** `to` is where the next heading starts. */
export function headingScopeOf(text: string, heading: Heading, to: number, isNested: boolean): HeadingScope {
  const { name, isAlone, bodyStart } = heading;
  const sentences = sentencesUnder(text, heading, to);
  if (name?.also) return underCombined(sentences, heading, { ...name, also: name.also });
  if (name && asserts(name.rule)) return underAsserting(sentences, heading, name.rule);

  const [answer] = text.slice(bodyStart, bodyStart + SHORT_ANSWER).split(/[\r\n]/);
  const isShort = !isAlone && answer.length < SHORT_ANSWER;
  const isBrief = name ? BRIEF.has(name.rule.name) || (isShort && NOTHING.test(answer)) : isShort;
  return {
    parts: [{ start: heading.start, rule: name?.rule, isAsserted: false }],
    end: isBrief || isNested ? briefEnd(sentences, isNested, !name && isShort) : undefined,
  };
}
