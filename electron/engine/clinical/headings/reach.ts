// How far a heading holds over the text below it.
import type { Heading } from './heading.ts';
import { asserts, type Name, type SectionRule } from './names.ts';
import { continuesList, sentencesUnder, type Said } from './sentences.ts';
import { isOfAssertingPart, standingOf } from './standing.ts';
import { NOTHING } from './subjects.ts';

/** Lasts until the next one starts. */
export interface Stretch {
  start: number;
  rule?: SectionRule;
  isAsserted: boolean;
}

export interface Reach {
  stretches: Stretch[];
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

function underAsserting(sentences: Iterable<Said>, heading: Heading, rule: SectionRule): Reach {
  const stretches: Stretch[] = [{ start: heading.start, rule, isAsserted: true }];
  let previous: Said | undefined;
  for (const said of sentences) {
    const wasAsserted = stretches.at(-1)!.isAsserted;
    const standing = previous ? standingOf({ said, previous, wasAsserted }, heading, rule) : 'asserted';
    if (standing === 'outside') return { stretches, end: said.start };
    const isAsserted = standing === 'asserted';
    // A drug under Allergies is read as an allergy, so one that is being taken has no section.
    const isUnder = isAsserted || rule.assertion !== 'conditional';
    if (isAsserted !== wasAsserted)
      stretches.push({ start: said.start, rule: isUnder ? rule : undefined, isAsserted });
    previous = said;
  }
  return { stretches };
}

function underCombined(sentences: Iterable<Said>, heading: Heading, name: Required<Name>): Reach {
  const stretches: Stretch[] = [{ start: heading.start, rule: name.rule, isAsserted: false }];
  let previous: Said | undefined;
  for (const said of sentences) {
    const wasAsserted = stretches.at(-1)!.isAsserted;
    const isAsserted = isOfAssertingPart(said, previous && { said, previous, wasAsserted }, name);
    if (isAsserted !== wasAsserted)
      stretches.push({ start: said.start, rule: isAsserted ? name.also.rule : name.rule, isAsserted });
    previous = said;
  }
  return { stretches };
}

/** The end of a section that holds one paragraph or one list. `isLine` allows it only its line. */
function briefEnd(sentences: Iterable<Said>, isNested: boolean, isLine: boolean): number | undefined {
  let previous: Said | undefined;
  let hasOwnList = false;
  for (const said of sentences) {
    const number = /^(\d{1,2})[.)]\s/.exec(said.text)?.[1];
    hasOwnList ||= number === '1';
    if (previous && said.place !== 'inline') {
      if (isNested && number && !hasOwnList) return said.start;
      if ((isLine || said.place === 'paragraph') && !continuesList(said, previous)) return said.start;
    }
    previous = said;
  }
  return undefined;
}

/** `to` is where the next heading starts. */
export function reachOf(text: string, heading: Heading, to: number, isNested: boolean): Reach {
  const { name, isAlone, bodyStart } = heading;
  const sentences = sentencesUnder(text, heading, to);
  if (name?.also) return underCombined(sentences, heading, { ...name, also: name.also });
  if (name && asserts(name.rule)) return underAsserting(sentences, heading, name.rule);

  const [answer] = text.slice(bodyStart, bodyStart + SHORT_ANSWER).split(/[\r\n]/);
  const isShort = !isAlone && answer.length < SHORT_ANSWER;
  const isBrief = name ? BRIEF.has(name.rule.name) || (isShort && NOTHING.test(answer)) : isShort;
  return {
    stretches: [{ start: heading.start, rule: name?.rule, isAsserted: false }],
    end: isBrief || isNested ? briefEnd(sentences, isNested, !name && isShort) : undefined,
  };
}
