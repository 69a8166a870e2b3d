import type { LabelKind } from '../../../contract/rules.ts';
import type { SentenceSpans, TokenSpan } from '../sentence-spans.ts';

export type TypedSpan = TokenSpan & { kind: LabelKind | undefined };

export const isSchedule = ({ kind }: TypedSpan): boolean => kind === 'frequency' || kind === 'duration';

/** For each of a sentence's words, whether one of the spans holds it. */
export function wordMaskOf(length: number, spans: Pick<TokenSpan, 'first' | 'end'>[]): boolean[] {
  const covered = new Array<boolean>(length).fill(false);
  for (const { first, end } of spans) covered.fill(true, first, end);
  return covered;
}

/** For each of a sentence's words, whether it starts a line. A list without bullets can pass for one wrapped sentence. */
export function lineStartsOf(text: string, { tokens }: SentenceSpans): boolean[] {
  return tokens.map(({ start }, at) => at > 0 && /[\n\r]/.test(text.slice(tokens[at - 1].end, start)));
}
