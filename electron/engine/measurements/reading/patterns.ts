/** Ignores letter case, and matches only at a given place. A space stands for any spaces, or one line break. */
export const sticky = (source: string): RegExp =>
  new RegExp(
    source
      .replace(/\n\s*/g, '')
      .replaceAll(' ', String.raw`(?:[^\S\n\t]{0,9}\n[^\S\n\t]{0,9}|[^\S\n\t]{1,9})`),
    'iy',
  );

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the match ends, if there is one. */
export function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

const SPACE = /[^\S\n\t]{0,80}(?:\n[^\S\n\t]{0,80})?/y;

/** Passes spaces and one line break, since many notes are wrapped. A blank line or a tab is not passed. */
export const afterSpace = (text: string, at: number): number => endOf(SPACE, text, at)!;

/** The text with every kind of line end as a line feed, and at the same offsets. */
export const withLineFeeds = (text: string): string =>
  text.replace(/\r(?!\n)|[\v\f\u0085\u2028\u2029]/g, '\n');

export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
export const TIME_UNIT = '(?:min(?:ute)?s?|h(?:ou)?rs?|days?|nights?|w(?:ee)?ks?|mo(?:nth)?s?|y(?:ea)?rs?)';
