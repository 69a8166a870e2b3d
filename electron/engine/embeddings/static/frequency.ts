export interface CountedWord {
  word: string;
  count: number;
}

/** Most frequent first, with ties in order of code point. */
export function byFrequency(a: CountedWord, b: CountedWord): number {
  if (a.count !== b.count) return b.count - a.count;
  let at = 0;
  while (at < a.word.length && a.word[at] === b.word[at]) at++;
  return (a.word.codePointAt(at) ?? -1) - (b.word.codePointAt(at) ?? -1);
}
