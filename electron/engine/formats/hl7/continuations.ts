// Joins a message that ends in DSC to the one whose MSH-14 has the same pointer (chapter 2, "continuation messages").
// A continuation names no patient, so it is joined only where it cannot belong to another message.
import { MAX_WHOLE_BYTES } from '../limits.ts';
import { headerOf, type Segment } from './segments.ts';

export interface Whole {
  lines: string[];
  /** Of its first part in the file, from 1. */
  number: number;
  /** The MSH of each part that continues it. */
  laterHeaders: Segment[];
  lacks?: 'start' | 'end';
}

interface Part extends Whole {
  sender: string;
  /** PID-3. */
  patient?: string;
  /** The pointers that it answers, and that it ends with. */
  from?: string;
  to?: string;
  /** The last of each segment that a continuation may repeat. */
  context: Map<string, string>;
  size: number;
}

/** A continuation may repeat these before it goes on. */
const CONTEXT = /^(?:SFT|UAC|EVN|PID|PD1|PV1|PV2|ORC|OBR|TXA)\W/;
/** More parts than this that wait for one pointer cannot be told apart anyway. */
const MOST_ALIKE = 20;

/** An order is known by its numbers and its service, and the others by their names. */
const identityOf = (line: string): string =>
  /^(?:OBR|ORC)/.test(line) ? line.split(line[3], 5).slice(2).join() : '';

function partOf(all: string[], number: number): Part {
  const header = headerOf(all[0]);
  const fieldsOf = (name: string): string[] | undefined =>
    all.find((line) => line.startsWith(name + all[0][3]))?.split(all[0][3]);
  const sender = `${header.text(3)}\n${header.text(4)}\n`;
  const [, pointer, style] = fieldsOf('DSC') ?? [];
  const keyOf = (value: string | undefined): string | undefined =>
    value?.trim() && value !== '""' ? sender + value.trim() : undefined;
  return {
    lines: all.filter((line) => !line.startsWith(`DSC${all[0][3]}`)),
    number,
    laterHeaders: [],
    sender,
    patient: fieldsOf('PID')?.[3],
    from: keyOf(header.text(14)),
    // "I" offers more answers to a query, and this message is whole.
    to: style?.trim() === 'I' ? undefined : keyOf(pointer),
    context: new Map(
      all.filter((line) => CONTEXT.test(line)).map((line) => [line.slice(0, 3), identityOf(line)]),
    ),
    size: all.reduce((sum, { length }) => sum + length, 0),
  };
}

const fits = (first: Part, next: Part): boolean =>
  !next.patient || !first.patient || next.patient === first.patient;

function append(first: Part, next: Part): void {
  while (first.lines.at(-1) === '') first.lines.pop();
  const [header, ...lines] = next.lines;
  const isRepeat = (line: string): boolean => first.context.get(line.slice(0, 3)) === identityOf(line);
  const start = lines.findIndex((line) => line !== '' && !(CONTEXT.test(line) && isRepeat(line)));
  for (const line of start < 0 ? [] : lines.slice(start)) first.lines.push(line);
  for (const [name, identity] of next.context) first.context.set(name, identity);
  first.laterHeaders.push(headerOf(header));
  first.patient ??= next.patient;
  first.to = next.to;
  first.size += next.size;
}

/** Parts by the pointer that they wait with. */
class Waiting {
  readonly all = new Set<Part>();
  readonly #byKey = new Map<string, Set<Part>>();

  add(key: string, part: Part): void {
    this.all.add(part);
    this.#byKey.getOrInsert(key, new Set()).add(part);
  }

  with(key: string | undefined): Part[] {
    const parts = this.#byKey.get(key ?? '');
    return parts && parts.size <= MOST_ALIKE ? [...parts] : [];
  }

  delete(key: string, part: Part): void {
    this.all.delete(part);
    const parts = this.#byKey.get(key);
    if (parts?.delete(part) && parts.size === 0) this.#byKey.delete(key);
  }
}

/** A part that was sent twice is one part. */
const isOnly = (parts: Part[]): boolean =>
  parts.length > 0 &&
  parts
    .slice(1)
    .every(
      ({ lines }) =>
        lines.length === parts[0].lines.length &&
        lines.every((line, at) => at === 0 || line === parts[0].lines[at]),
    );

export class Continuations {
  readonly #starts = new Waiting();
  readonly #strays = new Waiting();
  #previous: Part | undefined;
  #number = 0;
  #held = 0;

  /** Gives the messages that are now whole. */
  add(lines: string[]): Whole[] {
    const part = partOf(lines, ++this.#number);
    const first = this.#continuedBy(part);
    this.#held += part.size;
    if (first) {
      this.#starts.delete(first.to!, first);
      append(first, part);
    }
    const own = (this.#previous = first ?? part);
    if (!first && part.from) this.#strays.add(part.from, part);
    else if (own.to) this.#starts.add(own.to, own);
    else {
      this.#held -= own.size;
      return [own];
    }
    return this.#held > MAX_WHOLE_BYTES ? this.rest() : [];
  }

  /** At the end of the file. Only then can a part that came before its start be told from one whose start is missing. */
  rest(): Whole[] {
    const wholes: Whole[] = [];
    const shared = new Set(
      [...this.#starts.all].filter(({ to }) => !isOnly(this.#starts.with(to))).map(({ to }) => to),
    );
    for (const first of [...this.#starts.all]) {
      this.#starts.delete(first.to!, first);
      while (first.to) {
        const next = this.#strays.with(first.to).filter((stray) => fits(first, stray));
        if (!isOnly(next) || shared.has(first.to)) break;
        for (const stray of next) this.#strays.delete(stray.from!, stray);
        append(first, next[0]);
      }
      wholes.push({ ...first, lacks: first.to ? 'end' : undefined });
    }
    for (const stray of [...this.#strays.all]) {
      this.#strays.delete(stray.from!, stray);
      wholes.push({ ...stray, lacks: 'start' });
    }
    this.#held = 0;
    this.#previous = undefined;
    return wholes.sort((a, b) => a.number - b.number);
  }

  #continuedBy(part: Part): Part | undefined {
    if (part.from) {
      const fitting = this.#starts.with(part.from).filter((first) => fits(first, part));
      return isOnly(fitting) ? fitting.at(-1) : undefined;
    }
    // Some senders leave MSH-14 empty, and send the next part at once.
    const previous = this.#previous;
    const goesOn = /^(?:ADD|OBX|NTE)\W/.test(part.lines.at(1) ?? '') && !part.patient;
    return goesOn && previous && this.#starts.all.has(previous) && previous.sender === part.sender
      ? previous
      : undefined;
  }
}
