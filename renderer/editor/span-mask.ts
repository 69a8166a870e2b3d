import type { Span } from '../../electron/contract/records.ts';
import { rangesOf } from '../reader/layout.ts';

/** The characters that some spans cover, so that testing for overlap does not depend on how many there are. */
export class SpanMask {
  readonly #covered: Uint8Array;

  constructor(length: number, spans: Span[]) {
    this.#covered = new Uint8Array(length);
    for (const span of spans) this.add(span);
  }

  add(span: Span): void {
    for (const [start, end] of rangesOf(span)) this.#covered.fill(1, start, end);
  }

  touches(span: Span): boolean {
    for (const [start, end] of rangesOf(span))
      for (let at = start; at < end; at++) if (this.#covered[at]) return true;
    return false;
  }
}
