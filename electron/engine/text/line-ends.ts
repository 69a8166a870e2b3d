/** Line ends in a stretch of space. CRLF is one; a page or paragraph break counts as a blank line. */
export function countLineEnds(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) {
    const char = text[at];
    if (char === ' ') continue;
    if (char === '\f' || char === '\u2029') count += 2;
    else if (char === '\n') count++;
    // Repeated conversion leaves CR CR LF, which is still one line end.
    else if (char === '\r') count += text[at + 1] === '\n' || text.startsWith('\r\n', at + 1) ? 0 : 1;
    else if (char === '\v' || char === '\u0085' || char === '\u2028') count++;
  }
  return count;
}
