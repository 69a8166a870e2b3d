// Collects the candidates for headings: everything in a note that is written like one.
import { inlineHeadings } from './inline-headings.ts';
import { leadingHeadings } from './leading-headings.ts';
import type { Heading } from './heading.ts';
import type { HeadingNames } from './names.ts';

/** Whether the first words of `outer` are the last of the section before: "Allergies: Latex MEDICATIONS:". */
function takesTooMuch(text: string, outer: Heading, inner: Heading): boolean {
  if (outer.name?.isListed || (outer.name && !inner.name)) return false;
  const followsColon = outer.place === 'inline' && text[outer.start - 2] === ':';
  return followsColon || (!!inner.name && !!inner.inCapitals && !outer.inCapitals);
}

/** In order, and none inside another. */
export function possibleHeadings(text: string, names: HeadingNames): Heading[] {
  const kept: Heading[] = [];
  for (const heading of [...leadingHeadings(text, names), ...inlineHeadings(text, names)].sort(
    (a, b) => a.start - b.start,
  )) {
    const last = kept.at(-1);
    if (!last || last.end <= heading.start) kept.push(heading);
    else if (takesTooMuch(text, last, heading)) kept[kept.length - 1] = heading;
  }
  // In a fully flattened note, any heading may have started a line.
  if (!/[\r\n\t]| {3}/.test(text.trim()))
    for (const heading of kept) if (heading.place === 'inline') heading.place = 'line';
  // "S:" and "A:" are headings only in a note that has most of S, O, A and P.
  const letters = new Set(
    kept.filter(({ words, name }) => words.length === 1 && name).map(({ words }) => words),
  );
  return kept.filter(({ words, place }) => words.length > 1 || (letters.size > 2 && place !== 'inline'));
}
