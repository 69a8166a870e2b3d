// MACCROBAT marks a phrase's head, and ties its site and modifiers to it. Joining them gives whole phrases.
import type { Span } from '../../electron/engine/text/document.ts';

const MODIFIERS = [
  'Biological_structure',
  'Detailed_description',
  'Severity',
  'Texture',
  'Color',
  'Shape',
  'Lab_value',
  'Qualitative_concept',
];
const BEFORE_HEAD = /^(?:[ -]| (?:and|or) )$/;
const BEFORE_SITE = /^ (?:of|in|on|over|at) (?:(?:the|his|her|both) )?$/;
/** Negation and history are cues, and a drug's or a test's number is a value. */
const NO_MODIFIER =
  /^(?:no|not|non|negative|normal|prior|previous|history|suspected|possible|probable|\d)\b/i;
const ABNORMAL = /^(?:elevated|increased|raised|high|low|decreased|reduced|abnormal|prolonged)$/i;

interface Part extends Span {
  id: string;
}

/** The parts that `MODIFY` ties to each span, either way round. A relation may name a span through its event. */
export function modifiersIn(annotations: string): { parts: Part[]; tiedTo: (part: Part) => Part[] } {
  const parts = Array.from(
    annotations.matchAll(/^(T\d+)\t(\w+) (\d+) (\d+)\t/gm),
    ([, id, label, start, end]) => ({
      id,
      label,
      start: Number(start),
      end: Number(end),
    }),
  );
  const byId = new Map(parts.map((part) => [part.id, part]));
  for (const [, event, id] of annotations.matchAll(/^(E\d+)\t\w+:(T\d+)/gm))
    if (byId.has(id)) byId.set(event, byId.get(id)!);
  const ties = new Map<Part | undefined, Part[]>();
  for (const [, ...ids] of annotations.matchAll(/^R\d+\tMODIFY Arg1:(\w+) Arg2:(\w+)/gm)) {
    const [one, other] = ids.map((id) => byId.get(id));
    if (!one || !other) continue;
    ties.getOrInsert(one, []).push(other);
    ties.getOrInsert(other, []).push(one);
  }
  return { parts, tiedTo: (part) => ties.get(part) ?? [] };
}

/** `heads` are a report's problems, treatments and tests, and `annotations` its whole brat file. */
export function wholePhrases(text: string, heads: Span[], annotations: string): Span[] {
  const { parts, tiedTo } = modifiersIn(annotations);
  const wordsOf = ({ start, end }: Span): string => text.slice(start, end);
  const phrases = heads.map((head) => ({ ...head }));
  for (const phrase of phrases) {
    const isFree = ({ start, end }: Span): boolean =>
      phrases.every((other) => other === phrase || other.end <= start || other.start >= end);
    const modifiers = parts
      .filter(({ start, end }) => start === phrase.start && end === phrase.end)
      .flatMap(tiedTo)
      .filter((part) => MODIFIERS.includes(part.label) && !NO_MODIFIER.test(wordsOf(part)) && isFree(part))
      .sort((a, b) => b.start - a.start);
    for (const modifier of modifiers) {
      if (modifier.end > phrase.start || !BEFORE_HEAD.test(text.slice(modifier.end, phrase.start))) continue;
      phrase.start = modifier.start;
      if (phrase.label === 'test' && ABNORMAL.test(wordsOf(modifier))) phrase.label = 'problem';
    }
    const site = modifiers.find(
      ({ label, start }) =>
        label === 'Biological_structure' && BEFORE_SITE.test(text.slice(phrase.end, start)),
    );
    if (site) phrase.end = site.end;
  }
  return phrases;
}
