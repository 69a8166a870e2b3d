/** Names what a template trains after what it is made from, so that two experiments which need the same share it. */
export function nameFrom(...parts: (string | number)[]): string {
  return parts.map((part) => String(part).replace(/[(),]/g, '').slice(0, 30).trim()).join('-');
}
