// Finds each word's ink in its line. The recogniser's own boxes are often a word or two out.
import type { Component } from '../analysis/components.ts';

/** Roughly, and halfway between a proportional typeface and a typewriter's. A space is 0.7. */
function widthOfText(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length - 0.35 * count(/[iljtfrI.,:;'!|()/-]/g) + 0.3 * count(/[mw%A-HK-Z]/g);
}

/** What a gap of one character's width is worth, against a word of the wrong width. */
const GAP_WEIGHT = 12;

/**
 * Cuts the parts, which go from left to right, at the wide gaps that give each word about its width. Words that touch
 * get the same parts.
 */
export function partsOfWords(parts: Component[], words: string[]): Component[][] {
  const clusters: { left: number; right: number; parts: Component[] }[] = [];
  for (const part of parts) {
    const last = clusters.at(-1);
    if (!last || part.left >= last.right)
      clusters.push({ left: part.left, right: part.right, parts: [part] });
    else {
      last.right = Math.max(last.right, part.right);
      last.parts.push(part);
    }
  }
  if (clusters.length < words.length) return words.map(() => parts);
  const widths = words.map(widthOfText);
  const gaps = clusters.map(({ left }, at) => (at === 0 ? 0 : left - clusters[at - 1].right));
  const spaces = gaps.toSorted((a, b) => b - a).slice(0, words.length - 1);
  const inked = clusters.at(-1)!.right - clusters[0].left - spaces.reduce((sum, gap) => sum + gap, 0);
  const unit = inked / widths.reduce((sum, width) => sum + width, 0);

  // For each word and each cluster that it might end before: the least cost so far, and where the word starts.
  let costs = [0];
  const starts = widths.map((width) => {
    const own: number[] = [];
    const next: number[] = [];
    costs.forEach((cost, start) => {
      for (let end = start + 1; end <= clusters.length; end++) {
        const misfit = (clusters[end - 1].right - clusters[start].left) / unit - width;
        const total = cost + (2 * misfit ** 2) / width - GAP_WEIGHT * Math.min(1.5, gaps[start] / unit);
        if (total < (next[end] ?? Infinity)) {
          next[end] = total;
          own[end] = start;
        }
      }
    });
    costs = next;
    return own;
  });
  let end = clusters.length;
  return starts
    .toReversed()
    .map((own) => {
      const inWord = clusters.slice(own[end], end);
      end = own[end];
      return inWord.flatMap((cluster) => cluster.parts);
    })
    .reverse();
}
