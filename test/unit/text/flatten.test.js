import { expect, it } from 'vitest';
import { flattenSpans } from '../../../electron/engine/text/flatten.ts';

const span = (start, end, label = 'a') => ({ start, end, label });

it('keeps the longest of overlapping spans, in order, and counts the rest', () => {
  const pieces = {
    ...span(30, 40),
    fragments: [
      [30, 32],
      [38, 40],
    ],
  };
  const spans = [span(12, 14), span(0, 4), span(3, 12), span(5, 6), span(0, 2), pieces, span(12, 14, 'b')];
  expect(flattenSpans(spans)).toEqual({
    kept: [span(0, 2), span(3, 12), span(12, 14)],
    overlapping: 3,
    fragmented: 1,
  });
  expect(spans[0]).toEqual(span(12, 14));
});
