import type { Link, LinkScore } from '../../contract/concepts/links.ts';
import { isSameConcept } from '../linking/given.ts';
import type { CodedNote } from '../linking/learning.ts';
import { piecesOf, type Span } from '../text/document.ts';

/** Counts the coded annotations whose very words are an entity. One is right if its first concept is among their codes. */
export class LinkScorer {
  readonly #counts = { mentions: 0, linked: 0, right: 0 };

  /** `links` has the linker's concepts for each of `spans`. */
  add(gold: CodedNote, spans: Span[], links: Link[][]): void {
    const byPlace = Map.groupBy(spans.keys(), (at) => String(piecesOf(spans[at])));
    for (const [at, span] of gold.spans.entries()) {
      const codes = gold.codes[at];
      const same = byPlace.get(String(piecesOf(span)));
      if (!codes?.length || !same) continue;
      const first = links[same.find((own) => spans[own].label === span.label) ?? same[0]].at(0);
      this.#counts.mentions++;
      if (first) this.#counts.linked++;
      if (first && codes.some((code) => isSameConcept(first, code))) this.#counts.right++;
    }
  }

  result(): LinkScore | undefined {
    const { mentions, right } = this.#counts;
    return mentions > 0 ? { ...this.#counts, accuracy: (100 * right) / mentions } : undefined;
  }
}
