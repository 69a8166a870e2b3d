import { decodeHTMLStrict } from 'entities';

/**
 * How a token becomes the string that an embedding looks up. It is stored with each embedding.
 * `clinical` is the preparation of El Boukkouri et al.; `none` suits vectors that were made elsewhere.
 */
export type Normalisation = 'clinical' | 'none';

export function normalise(token: string, normalisation: Normalisation): string {
  if (normalisation === 'none') return token;
  const decoded = token.includes('&') ? decodeHTMLStrict(token) : token;
  // Soft hyphens and joiners are invisible, and accents may be stored either way.
  const plain = /[^ -~]/.test(decoded) ? decoded.replace(/\p{Cf}/gu, '').normalize() || decoded : decoded;
  // A number keeps only its first significant digit, so that 125 and 150 share a vector.
  return plain.toLowerCase().replace(/[1-9]\d+/g, (digits) => digits[0].padEnd(digits.length, '0'));
}
