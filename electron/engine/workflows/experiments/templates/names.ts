/** Names an embedding or model after its inputs, so that two experiments that need the same one share it. */
export function nameFrom(...parts: (string | number)[]): string {
  return parts.map((part) => String(part).replace(/[(),]/g, '').slice(0, 30).trim()).join('-');
}
