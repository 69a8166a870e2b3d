// One line of a text vector file: a word, then numbers, separated by spaces or tabs.

const DECIMAL = /^[-+]?(\d+(?:\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const NOT_FINITE = /^[-+]?(nan|inf|infinity|1\.#\w+)(\(\w*\))?$/i;
const DECIMAL_COMMA = /^[-+]?\d+,\d+(e[-+]?\d+)?$/i;
const FIELD = /[^ \t\r\n]+/g;

const [TAB, LINE_FEED, RETURN, SPACE, MINUS, POINT, ZERO] = Buffer.from('\t\n\r -.0');
/** Those that a float64 holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

function isGap(byte: number): boolean {
  return byte === SPACE || byte === LINE_FEED || byte === RETURN || byte === TAB;
}

export function isBlank(line: Buffer): boolean {
  return line.every(isGap);
}

function isMeantAsNumber(field: string): boolean {
  return DECIMAL.test(field) || NOT_FINITE.test(field) || DECIMAL_COMMA.test(field);
}

function numberOf(field: string): number {
  return DECIMAL.test(field) ? Number(field) : NaN;
}

/** The fields from the first number after the word. */
export function widthOf(line: Buffer): number {
  const fields = line.toString().match(FIELD) ?? [];
  const first = fields.findIndex((field, at) => at > 0 && isMeantAsNumber(field));
  return first < 0 ? 0 : fields.length - first;
}

/** Reads the usual line without making a string for each number, which would take most of an import. */
function readPlainLine(line: Buffer, row: Float32Array): string | null {
  const end = line.length;
  let at = 0;
  while (at < end && !isGap(line[at])) at++;
  const wordEnd = at;
  for (let column = 0; column < row.length; column++) {
    while (at < end && isGap(line[at])) at++;
    if (at === end) return null;
    const start = at;
    const sign = line[at] === MINUS ? -1 : 1;
    if (sign < 0) at++;
    let mantissa = 0;
    let digits = 0;
    let digitsBeforePoint = -1;
    for (; at < end; at++) {
      const digit = line[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        mantissa = mantissa * 10 + digit;
        digits++;
      } else if (line[at] === POINT && digitsBeforePoint < 0) digitsBeforePoint = digits;
      else break;
    }
    if (digits > 0 && digits < POWERS_OF_TEN.length && (at === end || isGap(line[at]))) {
      row[column] = (sign * mantissa) / POWERS_OF_TEN[digitsBeforePoint < 0 ? 0 : digits - digitsBeforePoint];
    } else {
      while (at < end && !isGap(line[at])) at++;
      row[column] = numberOf(line.toString('latin1', start, at));
    }
    if (!Number.isFinite(row[column])) return null;
  }
  while (at < end && isGap(line[at])) at++;
  // A few published files have a vector for white space itself.
  return at === end ? line.toString('utf8', 0, wordEnd) || ' ' : null;
}

/** Fills `row` and returns the word, or says what is wrong. A problem never quotes the file. */
export function readLine(line: Buffer, row: Float32Array): string | { problem: string } {
  const plainWord = readPlainLine(line, row);
  if (plainWord !== null) return plainWord;

  // Some published words hold spaces, so the numbers are counted from the end.
  const text = line.toString();
  const fields = text.match(FIELD) ?? [];
  const wordFields = fields.length - row.length;
  const hasTooMany = wordFields > 1 && isMeantAsNumber(fields[wordFields - 1]);
  if (wordFields < 1 || hasTooMany) {
    const found = widthOf(line);
    return {
      problem: `it has ${found} ${found === 1 ? 'number' : 'numbers'}, but the width is ${row.length}`,
    };
  }
  for (const [column, field] of fields.slice(wordFields).entries()) {
    row[column] = numberOf(field);
    if (DECIMAL_COMMA.test(field)) return { problem: 'its numbers have decimal commas; they need points' };
    if (!Number.isFinite(row[column])) return { problem: `value ${column + 1} is not a finite number` };
  }
  // A copy, because a slice would keep the whole line in memory.
  return Buffer.from(fields.slice(0, wordFields).join(' ')).toString();
}
