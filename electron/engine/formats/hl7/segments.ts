// HL7 v2's segments, fields and escapes.
import { decode } from '../decode.ts';

export class Segment {
  readonly name: string;
  readonly #fields: string[];
  readonly #marks: string;

  /** `marks` are the message's separators: field, component, repetition, escape and subcomponent. */
  constructor(line: string, marks: string) {
    this.#fields = line.split(marks[0]);
    this.name = this.#fields[0];
    // The first separator counts as MSH's first field.
    if (this.name === 'MSH') this.#fields.unshift('');
    this.#marks = marks;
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
    const parts = value.split(escape);
    let text = parts[0];
    for (let at = 1; at < parts.length; at++) {
      const meant = at + 1 < parts.length ? this.#meaningOf(parts[at]) : undefined;
      text += meant === undefined ? escape + parts[at] : meant + parts[++at];
    }
    return text;
  }

  #meaningOf(code: string): string | undefined {
    if (code.length === 1 && 'FSRETP'.includes(code)) return this.#marks['FSRETP'.indexOf(code)] ?? '#';
    if (/^\.(?:br|ce|sp ?\d*)$/i.test(code)) return '\n';
    if (/^\.sk ?\d*$/i.test(code)) return ' ';
    if (/^(?:[HN]|\.(?:fi|nf|(?:in|ti) ?[+-]?\d*))$/.test(code)) return '';
    return /^X(?:[\da-f]{2})+$/i.test(code) ? decode(Buffer.from(code.slice(1), 'hex')).text : undefined;
  }
}

/** `lines` start with the MSH. One that is no segment is a line break which the sender did not escape. */
export function segmentsOf(lines: string[]): Segment[] {
  const separator = lines[0][3];
  const given = lines[0].slice(4).split(separator, 1)[0];
  const marks = separator + given + '^~\\&'.slice(given.length);
  const joined: string[] = [];
  let breaks = '\n';
  for (const line of lines) {
    const isSegment = /^[A-Z][A-Z\d]{2}/.test(line) && line[3] === separator;
    if (isSegment && line.startsWith('ADD')) joined[joined.length - 1] += line.slice(4);
    else if (isSegment) joined.push(line);
    else if (line !== '') joined[joined.length - 1] += breaks + line;
    breaks = line === '' ? `${breaks}\n` : '\n';
  }
  return joined.map((line) => new Segment(line, marks));
}
