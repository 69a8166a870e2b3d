// HL7 v2's segments, fields and escapes.
import { fromHex } from './character-sets.ts';

/** A segment with no fields may be sent as its name alone. */
const BARE_SEGMENT = /^(?:ADD|DSC|EVN|PD1|PV1|PV2|NK1|ORC|NTE|TQ1|SPM|SFT|OBX|OBR|TXA)[ \t]*$/;

const isHex = (code = ''): boolean => code.length % 2 === 1 && /^X[\da-f]+$/i.test(code);

export class Segment {
  readonly name: string;
  /** Its message's character set, if that is known. */
  readonly encoding: string | undefined;
  readonly #fields: string[];
  readonly #marks: string;

  /** `marks` are the message's separators: field, component, repetition, escape and subcomponent. */
  constructor(line: string, marks: string, encoding?: string) {
    this.encoding = encoding;
    this.#fields = line.split(marks[0]);
    this.name = this.#fields[0];
    // The first separator counts as MSH's first field.
    if (this.name === 'MSH') this.#fields.unshift('');
    this.#marks = marks;
  }

  get hasWords(): boolean {
    return this.#fields.slice(1).some((field) => /\p{L}{4}|\p{L}{2} \p{L}{2}/u.test(field));
  }

  /** Whether lines that are no segments were added to another field than this one. */
  hasLinesOutside(field: number | undefined): boolean {
    return this.#fields.some(
      (own, at) => at !== field && own.includes('\n') && /\p{L}{2}/u.test(own.slice(own.indexOf('\n'))),
    );
  }

  /** Each repetition's components, unescaped. */
  repetitions(field: number): string[][] {
    return this.#repetitions(field).map((value) =>
      value.split(this.#marks[1]).map((part) => this.#unescaped(part)),
    );
  }

  /** Of the first repetition, counted from 1. Undefined if it is empty. */
  component(field: number, component = 1): string | undefined {
    return (
      this.repetitions(field)[0]
        .at(component - 1)
        ?.trim() || undefined
    );
  }

  /** A repetition is a line. A `^` or `&` that the sender did not escape is kept. */
  text(field: number): string {
    return this.#repetitions(field)
      .map((line) => this.#unescaped(line))
      .join('\n');
  }

  #repetitions(field: number): string[] {
    const value = this.#fields.at(field) ?? '';
    return value === '""' ? [''] : value.split(this.#marks[2]);
  }

  #unescaped(value: string): string {
    const escape = this.#marks[3];
    if (!value.includes(escape)) return value;
    const parts = value.split(escape);
    let text = parts[0];
    for (let at = 1; at < parts.length; at++) {
      // The bytes of one character may each have an escape of their own.
      let code = parts[at];
      for (
        ;
        isHex(parts[at]) && parts[at + 1] === '' && isHex(parts[at + 2]) && at + 3 < parts.length;
        at += 2
      )
        code += parts[at + 2].slice(1);
      const meant = at + 1 < parts.length ? this.#meaningOf(code) : undefined;
      text += meant === undefined ? escape + parts[at] : meant + parts[++at];
    }
    return text;
  }

  #meaningOf(code: string): string | undefined {
    if (code.length === 1 && 'FSRETP'.includes(code)) return this.#marks['FSRETP'.indexOf(code)] ?? '#';
    if (/^\.(?:br|ce|sp ?\d*)$/i.test(code)) return '\n';
    if (/^\.sk ?\d*$/i.test(code)) return ' ';
    if (/^(?:[HN]|\.(?:fi|nf|(?:in|ti) ?[+-]?\d*))$/.test(code)) return '';
    return isHex(code) ? fromHex(code.slice(1), this.encoding) : undefined;
  }
}

function marksIn(header: string): string {
  const given = header.slice(4).split(header[3], 1)[0];
  return header[3] + given + '^~\\&'.slice(given.length);
}

export const headerOf = (line: string): Segment => new Segment(line, marksIn(line));

/**
 * `lines` start with the MSH. One that is no segment is a line break which the sender did not escape. An ADD goes on
 * with the segment before it, and stays a segment only where that one is in an earlier message.
 */
export function segmentsOf(lines: string[], encoding: string | undefined): Segment[] {
  const marks = marksIn(lines[0]);
  const joined: string[] = [];
  let breaks = '\n';
  const isContinuation = headerOf(lines[0]).component(14) !== undefined;
  const hasPatient = lines.some((line) => line.startsWith('PID'));
  let hasText = false;
  for (const line of lines) {
    const isSegment = (/^[A-Z][A-Z\d]{2}/.test(line) && line[3] === marks[0]) || BARE_SEGMENT.test(line);
    const isStray = !hasText && (isContinuation || (joined.length === 1 && !hasPatient));
    if (isSegment && line.startsWith('ADD') && !isStray)
      joined[joined.length - 1] += line[3] === marks[0] ? line.slice(4) : '';
    else if (isSegment || joined.length === 0) joined.push(BARE_SEGMENT.test(line) ? line.trimEnd() : line);
    else if (line !== '') joined[joined.length - 1] += breaks + line;
    breaks = line === '' ? `${breaks}\n` : '\n';
    hasText ||= /^(?:OBX|NTE)/.test(line);
  }
  return joined.map((line) => new Segment(line, marks, encoding));
}
