// What the built-in lists of cues are written with. A line holds several phrases, between semicolons.
import type { CueGroup } from '../../../../contract/rules.ts';

export const listed = (text: string): string[] =>
  text
    .split(/;\s|\n/)
    .map((phrase) => phrase.trim())
    .filter(Boolean);

export const BE = '{|is|was|are|were|has been|have been|had been}';
export const NOT = "{not|isn't|wasn't|aren't|weren't|doesn't|didn't|don't|hasn't|haven't|hadn't}";
/** The end of a clause. */
export const STOP = '{$|.|,|)}';

export function group(
  name: string,
  assertion: CueGroup['assertion'],
  side: CueGroup['side'],
  reach: number,
  phrases: string,
  findingsOnly = false,
): CueGroup {
  return { name, assertion, side, reach, findingsOnly, phrases: listed(phrases) };
}
