const SHOWN = { around: 200, differing: 20_000 };

/** The whole words of `text` from its first difference with `other` to its last, and a little on either side. */
export function differenceOf(text: string, other: string): Record<'before' | 'differing' | 'after', string> {
  if (text === other)
    return {
      before: text.slice(0, SHOWN.differing),
      differing: '',
      after: text.length > SHOWN.differing ? '…' : '',
    };
  let start = 0;
  let end = text.length;
  while (start < end && text[start] === other[start]) start++;
  const shift = other.length - text.length;
  while (end > start && end + shift > start && text[end - 1] === other[end + shift - 1]) end--;
  while (start > 0 && /\S/.test(text[start - 1])) start--;
  while (end > start && end < text.length && /\S/.test(text[end])) end++;
  const from = Math.max(0, start - SHOWN.around);
  const cut = Math.min(end, start + SHOWN.differing);
  const to = cut < end ? cut : end + SHOWN.around;
  return {
    before: (from > 0 ? '…' : '') + text.slice(from, start),
    differing: text.slice(start, cut),
    after: text.slice(cut, to) + (to < text.length ? '…' : ''),
  };
}
