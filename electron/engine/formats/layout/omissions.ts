// What a reader left out of one document, as the lines of a report.
import { counted } from '../wording.ts';

export type Removal = 'struck' | 'deleted' | 'hidden';

export const PASSAGES: Record<Removal, string> = {
  struck: 'struck-out passage',
  deleted: 'deleted passage',
  hidden: 'hidden passage',
};

/** `what` is in our own words, such as "a part of this Word document", and never quotes the file. */
export function notUnderstood(what: string, outcome: 'left out' | 'read' = 'left out'): string {
  const result = outcome === 'read' ? 'Its words were read as ordinary text.' : 'It was left out.';
  return `Chartmark does not understand ${what}. ${result}`;
}

export class Omissions {
  readonly #counts = new Map<string, number>();
  readonly #remarks = new Set<string>();

  /** The noun is singular, and takes an s. */
  leaveOut(noun: string, count = 1): void {
    if (count > 0) this.#counts.set(noun, (this.#counts.get(noun) ?? 0) + count);
  }

  notUnderstood(what: string, outcome?: 'left out' | 'read'): void {
    this.remark(notUnderstood(what, outcome));
  }

  /** A whole line. One that comes again is said once. */
  remark(line: string): void {
    this.#remarks.add(line);
  }

  get lines(): string[] {
    const parts = Array.from(this.#counts, ([noun, count]) => counted(count, noun));
    return [...(parts.length > 0 ? [`Left out: ${parts.join(', ')}.`] : []), ...this.#remarks];
  }
}
