// The words that Chartmark's own JSON Lines marks as read from a scan with doubt.
import type { Range } from '../../text/document.ts';
import { alignClaims } from '../align.ts';
import type { Remark } from '../documents/embedded.ts';
import { listAt, type JsonObject } from '../json.ts';
import { claimOf } from './read-facts.ts';

/** In order and apart. */
export function readDoubtfulWords(record: JsonObject, text: string, remark: Remark): Range[] {
  const claims = listAt(record, 'doubtfulWords').map((word) => claimOf(word, 'doubtful'));
  if (claims.length === 0) return [];
  const [results] = alignClaims([{ text, claims }], false);
  const found = results.flatMap((result) => ('span' in result ? result.span : []));
  if (found.length < claims.length)
    remark('Left out: the mark on a doubtful word whose text is not at its offsets.');
  const places: Range[] = [];
  for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
    const last = places.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else places.push([start, end]);
  }
  return places;
}
