// Tells JSON Lines from other JSON and from a note, though a title, a comment or a bad line may come first.
import { OPENING_BYTES, type TextFile } from '../containers/text-file.ts';

const MOST_LINES_ABOVE = 30;
const RECORD_START = /^\{\s*"/;
/** A list, or an object that is written over several lines. */
const OTHER_JSON = /^(?:\[\s*(?:\{|$)|\{$)/;

function isRecord(line: string): boolean {
  if (!line.startsWith('{') || !line.endsWith('}')) return false;
  try {
    return Boolean(JSON.parse(line));
  } catch {
    return false;
  }
}

export function hasRecordsInLines({ opening, content }: TextFile): boolean {
  if (!opening.includes('{')) return false;
  const lines = opening
    .trimStart()
    .split(/[\r\n]+/, 4 * MOST_LINES_ABOVE)
    .flatMap((line) => line.trim() || []);
  const top = lines.slice(0, MOST_LINES_ABOVE + 1);
  const first = top.findIndex(isRecord);
  // No other JSON has one object after another with no comma.
  if (first >= 0 && lines[first + 1]?.startsWith('{') && /^[[{]/.test(lines[0])) return true;
  if (OTHER_JSON.test(lines[0])) return false;
  if (/^(?:jsonl|ndjson)$/.test(content.extension)) return top.some((line) => /^\{\s*\S/.test(line));
  if (first < 0 || lines[0].startsWith('{')) return false;
  if (content.extension === 'json') return !lines.slice(0, first).some((line) => OTHER_JSON.test(line));
  // A note may quote a record, but has other lines after it.
  const records = lines.slice(first, opening.length > OPENING_BYTES / 2 ? -1 : undefined);
  return records.length > 1 && records.length >= first && records.every((line) => RECORD_START.test(line));
}
