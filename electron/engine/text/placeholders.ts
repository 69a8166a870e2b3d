// What de-identification leaves in place of a name or a date: "[**Last Name 771**]".

const PLACEHOLDER = /\[\*\*[^[\]]{0,100}?\*\*\]/y;
/** On one line, where a wrap may have cut it in two. */
const PLACEHOLDER_OR_PART = /\[\*\*[^[\]]{0,100}?(?:\*\*\]|$)|^[^[\]]{0,100}?\*\*\]/g;

/** Where the placeholder that starts at `at` ends, if one does. */
export function placeholderEnd(text: string, at: number): number | undefined {
  PLACEHOLDER.lastIndex = at;
  return PLACEHOLDER.test(text) ? PLACEHOLDER.lastIndex : undefined;
}

/** The line much as it was written, with a name for each placeholder. */
export const withNames = (line: string): string =>
  line.includes('**') ? line.replace(PLACEHOLDER_OR_PART, 'Surname') : line;
