import type { Span } from './document.ts';

/**
 * The spans that one tag a token can hold, in order. Of overlapping spans the longest wins, then the
 * earliest; spans in several pieces are left out.
 */
export function flattenSpans(spans: Span[]): { kept: Span[]; overlapping: number; fragmented: number } {
  const whole = spans.filter((span) => (span.fragments?.length ?? 1) === 1);
  whole.sort(
    (a, b) =>
      b.end - b.start - (a.end - a.start) || a.start - b.start || +(a.label > b.label) - +(a.label < b.label),
  );
  const taken = new Uint8Array(whole.reduce((end, span) => Math.max(end, span.end), 0));
  const kept: Span[] = [];
  for (const span of whole) {
    // What is already taken is at least as long, so it cannot lie inside this span without covering an end.
    if (taken[span.start] || taken[span.end - 1]) continue;
    taken.fill(1, span.start, span.end);
    kept.push(span);
  }
  kept.sort((a, b) => a.start - b.start);
  return { kept, overlapping: whole.length - kept.length, fragmented: spans.length - whole.length };
}
