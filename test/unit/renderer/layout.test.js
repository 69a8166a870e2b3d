import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { blocksOf, displayable, rangesOf, runsOf } from '../../../renderer/reader/layout.ts';

const allRuns = (text, spans) => blocksOf(text, spans).flatMap((block) => runsOf(text, block));

describe('the reader’s layout', () => {
  it('shows every character once, and each span on its own words with one tag a fragment', () => {
    const stretch = fc.tuple(
      fc.constantFrom('a', 'word ', 'End. ', '\r\n', '😷'),
      fc.integer({ min: 1, max: 1500 }),
    );
    const offsets = fc.array(fc.uniqueArray(fc.nat(9000), { minLength: 2, maxLength: 6 }), { maxLength: 12 });
    const property = fc.property(
      fc.array(stretch, { minLength: 1, maxLength: 6 }),
      offsets,
      (stretches, lists) => {
        const text = stretches.map(([unit, times]) => unit.repeat(times)).join('');
        const spans = lists.flatMap((list) => {
          const cuts = [...new Set(list.map((offset) => offset % (text.length + 1)))].sort((a, b) => a - b);
          const fragments = cuts.flatMap((cut, index) => (index % 2 ? [[cuts[index - 1], cut]] : []));
          return fragments.length
            ? { start: cuts[0], end: fragments.at(-1)[1], label: 'problem', fragments }
            : [];
        });
        const runs = allRuns(text, spans);
        expect(runs.map((run) => run.text).join('')).toBe(text);
        for (const span of spans) {
          const marked = runs.filter(({ covering }) => covering.some((piece) => piece.span === span));
          expect(marked.map((run) => run.text).join('')).toBe(
            rangesOf(span)
              .map((range) => text.slice(...range))
              .join(''),
          );
          expect(runs.flatMap(({ ending }) => ending).filter((piece) => piece.span === span)).toHaveLength(
            span.fragments.length,
          );
        }
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('puts the inner of two nested entities last, and ends it first', () => {
    const spans = [
      { start: 5, end: 9, label: 'inner' },
      { start: 0, end: 9, label: 'outer' },
    ];
    const labels = (pieces) => pieces.map(({ span }) => span.label);
    expect(
      allRuns('knee pain', spans).map((run) => [run.text, labels(run.covering), labels(run.ending)]),
    ).toEqual([
      ['knee ', ['outer'], []],
      ['pain', ['outer', 'inner'], ['inner', 'outer']],
    ]);
  });

  it.each([
    ['a line end', `${'a. '.repeat(300)}\r\n${'b. '.repeat(600)}`, 902],
    ['a sentence', `${'a '.repeat(400)}z. ${'b '.repeat(900)}`, 803],
    ['a word', 'abcdef '.repeat(400), 1995],
    ['a whole character', `a${'😷'.repeat(1500)}`, 1999],
    ['a whole line end', `${'a'.repeat(1999)}\r\nb`, 1999],
  ])('ends a block at %s', (_, text, end) => {
    expect(blocksOf(text, [])[0].end).toBe(end);
  });

  it('breaks lines at lone carriage returns without moving an offset', () => {
    expect(displayable('a\rb\r\nc\r')).toBe('a\nb\r\nc\n');
  });
});
