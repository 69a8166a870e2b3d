import type { Range } from '../../electron/contract/records.ts';
import { rangesOf, type Highlight } from '../reader/layout.ts';

/** Where the person is in the note: on an entity or suggestion, or on words. It is held as offsets, so no redrawing moves it. */
export class Cursor {
  chosen = $state.raw<Highlight | null>(null);
  words = $state.raw<Range | null>(null);
  /** The end of the words that Shift and an arrow key move. */
  movingEnd: 'start' | 'end' = 'end';
  /** Earlier pieces of an entity that is being put together, and the entity that they came from. */
  kept = $state.raw<Range[]>([]);
  extending = $state.raw<Highlight | null>(null);

  readonly pieces: Range[] = $derived(this.words ? [...this.kept, this.words] : this.kept);

  get range(): Range | null {
    return this.chosen ? [this.chosen.start, this.chosen.end] : (this.words ?? this.kept.at(-1) ?? null);
  }

  choose(span: Highlight | null): void {
    this.chosen = span;
    this.words = null;
    this.kept = [];
    this.extending = null;
  }

  select(words: Range | null, movingEnd: 'start' | 'end' = 'end'): void {
    this.chosen = null;
    this.words = words;
    this.movingEnd = movingEnd;
  }

  /** What is selected or chosen stays so, and the next words are added to it. */
  keep(): void {
    if (this.chosen) {
      this.kept = rangesOf(this.chosen);
      this.extending = this.chosen;
    } else this.kept = this.pieces;
    this.select(null);
  }
}
