/** The 32-bit FNV-1a hash of a text's UTF-16 units. Stored weights depend on it, so it never changes. */
export function fnv1a(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
