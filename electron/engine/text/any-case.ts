/**
 * Part of a pattern, as a group in which each letter may be a capital. `source` has no escapes or classes.
 * V8 gets the inline modifier for this wrong once a process has compiled so many patterns that it stops optimising them.
 */
export const anyCase = (source: string): string =>
  `(?:${source.replace(/\p{Ll}/gu, (letter) => `[${letter}${letter.toUpperCase()}]`)})`;
