// A message's bytes as text, by the character set that its MSH-18 names (table 0211) unless the bytes show otherwise.
import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { checkAlphabet, decode } from '../decode.ts';
import type { Remark } from '../documents/embedded.ts';

/** Windows-1252 has all of ISO 8859-1's letters, and senders who name that often use the rest. */
const WESTERN = 'windows-1252';
const NAMED: [RegExp, string][] = [
  [/^(?:ISO)?8859(?:1|01)$|^ISOIR100$|^LATIN1$/, WESTERN],
  [/^(?:UNICODE)?(?:UTF(?:8|16|32))?$|^ISOIR192$/, 'UTF-8'],
  [/^ISOIR(?:13|14)$/, 'Shift_JIS'],
  [/^ISOIR(?:87|159)$/, 'EUC-JP'],
  [/^GB18030/, 'GB18030'],
  [/^KSX1001/, 'EUC-KR'],
  [/^BIG5$/, 'Big5'],
];
const PARTS_OF_8859: Partial<Record<string, number>> = {
  101: 2,
  109: 3,
  110: 4,
  144: 5,
  127: 6,
  126: 7,
  138: 8,
  148: 9,
};
/** ISO 8859 has no characters from 80 to 9F. Bytes there show the Windows set for the same languages. */
const WINDOWS_SETS: Partial<Record<string, number>> = {
  2: 1250,
  4: 1257,
  5: 1251,
  6: 1256,
  7: 1253,
  8: 1255,
  9: 1254,
  13: 1257,
  15: 1252,
};
/** The sets that ISO 2022's escapes change to, by the bytes that follow the escape. */
const SHIFTS: Partial<Record<string, string>> = {
  '2949': 'Shift_JIS',
  '2D41': WESTERN,
  '2D42': 'ISO-8859-2',
  '2D43': 'ISO-8859-3',
  '2D44': 'ISO-8859-4',
  '2D4C': 'ISO-8859-5',
  '2D47': 'ISO-8859-6',
  '2D46': 'ISO-8859-7',
  '2D48': 'ISO-8859-8',
  '2D4D': 'ISO-8859-9',
};
/* eslint-disable no-control-regex */
const SHIFT =
  /\\[CM](28(?:42|4A)|2949|2D4[1-46-8CD]|244[02]|242844)\\|\x1B(\([BJ]|\)I|-[A-DF-HLM]|\$[@B]|\$\(D)/g;
/* eslint-enable no-control-regex */
/** Two capitals of ISO 8859-2 can be valid UTF-8, and then give a rare letter or mark inside a Latin word. */
const UNLIKELY =
  /[A-Za-z][\u030D-\u0326\u0329-\u036F\u0250-\u02FF\u0400-\u07FF]|[\u0250-\u02FF\u0400-\u07FF][A-Za-z]/;
const HAS_LIED = 'A message is not in the character set that it names, and was read as';

const bytesOf = (raw: string): Buffer => Buffer.from(raw, 'latin1');

/** Undefined for ASCII, and for a name that is not known. */
export function encodingNamed(given: string): string | undefined {
  const name = given.toUpperCase().replace(/[^A-Z\d]/g, '');
  if (/^(?:(?:US)?ASCII|ISOIR6)?$/.test(name)) return undefined;
  const listed = NAMED.find(([pattern]) => pattern.test(name))?.[1];
  const part = /^(?:ISO)?8859(\d+)$/.exec(name)?.[1] ?? PARTS_OF_8859[name.replace('ISOIR', '')];
  const encoding = listed ?? (part ? `ISO-8859-${part}` : given);
  const isUsable = iconv.encodingExists(encoding) && iconv.decode(bytesOf('MSH|^'), encoding) === 'MSH|^';
  return isUsable ? encoding : undefined;
}

function encodingFor(raw: string, given: string, remark: Remark): string {
  const bytes = bytesOf(raw);
  const named = encodingNamed(given);
  const instead = (encoding: string): string => (remark(`${HAS_LIED} ${encoding}.`), encoding);
  if (isUtf8(bytes)) {
    if (!named || named === 'UTF-8') return 'UTF-8';
    const text = bytes.toString();
    const isEastAsian = /GB|EUC|Big|Shift/i.test(named);
    return (isEastAsian ? /[\u0800-\uFFFF]/.test(text) : !UNLIKELY.test(text)) ? instead('UTF-8') : named;
  }
  // A field that was cut to length may end in half a character.
  if (named === 'UTF-8' && /[^\p{ASCII}\uFFFD]/u.test(bytes.toString())) return named;
  if (named && named !== 'UTF-8') {
    const windows = WINDOWS_SETS[named.replace('ISO-8859-', '')];
    return windows && /[\x80-\x9F]/.test(raw) ? instead(`windows-${windows}`) : named;
  }
  checkAlphabet(raw.slice(0, 100_000));
  if (!named && !/^(?:|ASCII|ISO IR6)$/i.test(given))
    remark(`A message names a character set that Chartmark does not know, and was read as ${WESTERN}.`);
  return named ? instead(WESTERN) : WESTERN;
}

/** In JIS X 0208 and 0212, each pair of ASCII bytes is a character. EUC-JP has the same pairs with their high bits set. */
function japanese(raw: string, lead: string): string {
  const high = (byte: string): string => String.fromCharCode(byte.charCodeAt(0) | 0x80);
  return decode(bytesOf(raw.replace(/([!-~])([!-~])/g, (_, a, b) => lead + high(a) + high(b))), 'EUC-JP')
    .text;
}

/** A line starts in the message's own set, and escapes may change to others. */
function shifted(line: string, encoding: string): string {
  const [first, ...rest] = line.split(SHIFT);
  let text = decode(bytesOf(first), encoding).text;
  for (let at = 0; at < rest.length; at += 3) {
    const code =
      rest[at] ??
      bytesOf(rest[at + 1])
        .toString('hex')
        .toUpperCase();
    const raw = rest[at + 2];
    text += code.startsWith('24')
      ? japanese(raw, code === '242844' ? '\x8F' : '')
      : decode(bytesOf(raw), SHIFTS[code] ?? encoding).text;
  }
  return text;
}

/** Each character of `lines` is a byte. `given` is MSH-18. The encoding is undefined if all is ASCII. */
export function decodeMessage(
  lines: string[],
  given: string,
  remark: Remark,
): { lines: string[]; encoding?: string } {
  const raw = lines.join('\r');
  const hasShifts = raw.search(SHIFT) >= 0;
  if (!hasShifts && !/[\x80-\xFF]/.test(raw)) return { lines };
  // What follows a shift says nothing of the message's own set.
  const encoding = hasShifts ? (encodingNamed(given) ?? WESTERN) : encodingFor(raw, given, remark);
  return { lines: lines.map((line) => shifted(line, encoding)), encoding };
}

/** The text of an escape such as \XC3A9\, whose bytes are in the message's set. */
export function fromHex(hex: string, encoding: string | undefined): string {
  const bytes = Buffer.from(hex, 'hex');
  if (/^00(?:..)(?:....)*$/.test(hex)) return decode(bytes, 'UTF-16BE').text;
  const isOwn = encoding && encoding !== 'UTF-8' && !(encoding === WESTERN && isUtf8(bytes));
  return decode(bytes, isOwn ? encoding : isUtf8(bytes) ? 'UTF-8' : WESTERN).text;
}
