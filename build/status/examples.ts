// Labelled notes as examples for the classifier of status and time.
import type { Span, Status } from '../../electron/contract/records.ts';
import { builtInRules } from '../../electron/engine/clinical/built-in-rules.ts';
import { sentencesWithSpans } from '../../electron/engine/clinical/sentence-spans.ts';
import { Rulebook } from '../../electron/engine/clinical/rulebook.ts';
import { EvidenceReader, type Evidence } from '../../electron/engine/clinical/status/evidence.ts';

export interface Note {
  text: string;
  spans: Span[];
}

export interface Example {
  features: number[];
  status?: Status;
  historical: boolean;
  /** What the cues made of it. */
  cues: Pick<Evidence, 'status' | 'historical'>;
}

const rulebook = new Rulebook(builtInRules);
const reader = new EvidenceReader(builtInRules, rulebook.kindOf);

/** The spans as a model would give them, with no answers. */
export const bare = (spans: Span[]): Span[] =>
  spans.map(({ start, end, label, isDrug }) => ({ start, end, label, isDrug }));

export function examplesOf({ text, spans }: Note): Example[] {
  const decided = rulebook.applyRules(text, bare(spans));
  const labelled = new Map(decided.map((span, at) => [span, spans[at]]));
  const evidence = reader.in(text, [...sentencesWithSpans(text, decided)], (span) => span);
  return Array.from(evidence, ({ mention, status, historical, features }) => ({
    features: features(),
    status: labelled.get(mention.span)!.status,
    historical: labelled.get(mention.span)!.historical === true,
    cues: { status, historical },
  }));
}

/** Each mention in its sentence alone, with no other entity marked. */
export function loneSentences({ text, spans }: Note): Note[] {
  return [...sentencesWithSpans(text, spans)].flatMap(({ tokens, entities }) =>
    entities.map(({ span }) => {
      const start = Math.min(tokens[0].start, span.start);
      const end = Math.max(tokens.at(-1)!.end, span.end);
      return {
        text: text.slice(start, end),
        spans: [{ ...span, start: span.start - start, end: span.end - start }],
      };
    }),
  );
}
