import type { Range, Span } from '../../electron/contract/records.ts';
import { byPosition, keyOf, rangesOf, type Highlight } from '../reader/layout.ts';
import { Cursor } from './cursor.svelte.ts';
import { keysOf, spanOver, withEnds, type Edit } from './edits.ts';
import { SpanMask } from './span-mask.ts';
import type { Note } from './note.svelte.ts';
import { chooseSuggestions, matchLabels, occurrencesOf } from './suggestions.ts';
import { characterUnits, stepEnd, wordUnits, type Units } from './units.ts';

export interface EditorHost {
  /** Each word's start and end in turn. */
  bounds: number[];
  snaps(): boolean;
  /** What the model found. */
  found(): Span[];
  reveal(offset: number): void;
}

/** One phrase with one label. It is suggested elsewhere for as long as one of the spans marked with it is left. */
interface Offer {
  marked: string[];
  /** Wherever it occurs, by key. */
  places: Map<string, Highlight>;
}

/** Everything that a person can do to a note, by key or by mouse. */
export class Editor {
  readonly note: Note;
  readonly text: string;
  readonly cursor = new Cursor();
  readonly #host: EditorHost;
  readonly #words: Units;
  /** The phrases marked since the note was opened. */
  #offers = $state.raw<Offer[]>([]);

  readonly #characters = $derived.by(() => characterUnits(this.text));
  readonly #fromModel = $derived.by(() => matchLabels(this.#host.found(), this.note.labels));
  readonly #chosen = $derived.by(() => {
    const { annotations } = this.note;
    const standing = keysOf(this.#offers.length > 0 ? annotations.spans : []);
    const fromPhrases = this.#offers
      .filter(({ marked }) => marked.some((key) => standing.has(key)))
      .flatMap(({ places }) => [...places.values()]);
    return chooseSuggestions(
      this.text.length,
      annotations,
      annotations.finished ? [] : this.#fromModel.usable,
      fromPhrases,
    );
  });
  readonly suggestions: Highlight[] = $derived(this.#chosen.open);
  readonly rejected: Highlight[] = $derived(this.#chosen.rejected);
  /** The model's spans whose labels the corpus lacks. They are never suggested. */
  readonly foreign: Span[] = $derived(this.#fromModel.foreign);
  /** Annotations and suggestions, in order. */
  readonly highlights: Highlight[] = $derived.by(() =>
    [...this.note.annotations.spans, ...this.suggestions].sort(
      (a, b) => byPosition(a, b) || a.label.localeCompare(b.label),
    ),
  );
  readonly current: Highlight | undefined = $derived.by(() => {
    const { chosen } = this.cursor;
    return this.highlights.find((span) => span.start === chosen?.start && keyOf(span) === keyOf(chosen));
  });
  /** The other occurrences of the current entity's words that are suggested. */
  readonly occurrences: Highlight[] = $derived.by(() => {
    const { current } = this;
    if (!current || current.suggested) return [];
    const offer = this.#offers.find(({ marked }) => marked.includes(keyOf(current)));
    return offer ? this.suggestions.filter((span) => offer.places.has(keyOf(span))) : [];
  });

  constructor(note: Note, host: EditorHost) {
    this.note = note;
    this.text = note.view.text;
    this.#host = host;
    this.#words = wordUnits(host.bounds);
  }

  get units(): Units {
    return this.#host.snaps() ? this.#words : this.#characters;
  }

  /** The current entity, or else the innermost one that holds the selected words. */
  get subject(): Highlight | undefined {
    const { words, kept } = this.cursor;
    if (!words || kept.length > 0) return this.current;
    return this.highlights.findLast((span) =>
      rangesOf(span).some(([start, end]) => start <= words[0] && words[1] <= end),
    );
  }

  goTo(span: Highlight | undefined): void {
    if (!span) return;
    this.cursor.choose(span);
    this.#host.reveal(span.start);
  }

  selectAndReveal(words: Range | undefined, movingEnd: 'start' | 'end' = 'end'): void {
    if (!words) return;
    this.cursor.select(words, movingEnd);
    this.#host.reveal(movingEnd === 'end' ? words[1] - 1 : words[0]);
  }

  /** To the next or previous entity or suggestion, counting from `from` if nothing is selected. */
  step(by: 1 | -1, from: number): void {
    const { highlights, current } = this;
    const at = this.cursor.range?.[0] ?? from;
    if (current) this.goTo(highlights.at((highlights.indexOf(current) + by) % highlights.length));
    else if (by > 0) this.goTo(highlights.find(({ end }) => end > at) ?? highlights[0]);
    else this.goTo(highlights.findLast(({ start }) => start <= at) ?? highlights.at(-1));
  }

  /** Labels the selected words, or relabels the current entity or suggestion. */
  mark(label: string): void {
    const { pieces, extending } = this.cursor;
    if (this.current) this.#put(this.current, spanOver(rangesOf(this.current), label));
    else if (pieces.length > 0) this.#put(extending, spanOver(pieces, label));
  }

  moveEnd(which: 'start' | 'end', by: 1 | -1): void {
    const { current, cursor } = this;
    if (current) {
      this.setEnds(current, stepEnd(this.units, [current.start, current.end], which, by));
      this.#host.reveal(which === 'start' ? current.start : current.end - 1);
    } else if (cursor.words) {
      this.selectAndReveal(stepEnd(this.units, cursor.words, which, by), which);
    }
  }

  setEnds(span: Highlight, [start, end]: Range): void {
    const moved = withEnds(span, start, end);
    if (moved && keyOf(moved) !== keyOf(span)) this.#put(span, moved);
    else this.cursor.choose(span);
  }

  dropLastPiece(): void {
    const { current } = this;
    if (current?.fragments) this.#put(current, spanOver(current.fragments.slice(0, -1), current.label));
  }

  /** Accepts a suggestion, or adds the selected words to the entity that is being extended. */
  confirm(): void {
    const { subject, cursor } = this;
    if (cursor.extending) return this.mark(cursor.extending.label);
    if (!subject?.suggested) return;
    this.#put(subject, spanOver(rangesOf(subject), subject.label));
    this.#goToNextSuggestion(subject);
  }

  /** Rejects a suggestion, or removes an entity. That rejects it too, or it would come straight back as a suggestion. */
  remove(): void {
    const { subject } = this;
    if (!subject) return;
    const mask = new SpanMask(this.text.length, [subject]);
    const reject = [subject, ...this.#fromModel.usable.filter((span) => mask.touches(span))];
    this.note.change(subject.suggested ? { reject } : { remove: [subject], reject });
    this.cursor.choose(null);
    this.cursor.select(rangesOf(subject)[0]);
    if (subject.suggested) this.#goToNextSuggestion(subject);
  }

  accept(suggestions: Highlight[]): void {
    this.note.change({ add: suggestions });
  }

  reject(suggestions: Highlight[]): void {
    const rejecting = new SpanMask(this.text.length, suggestions);
    // Those that lie beneath go too, or they would take the place of the ones rejected.
    const hidden = this.#offers
      .flatMap(({ places }) => [...places.values()])
      .filter((span) => rejecting.touches(span));
    this.note.change({ reject: [...suggestions, ...hidden] });
  }

  restoreRejected(): void {
    this.note.change({ unreject: this.rejected });
  }

  undo(): void {
    this.#show(this.note.undo());
  }

  redo(): void {
    this.#show(this.note.redo());
  }

  #show(edit: Edit | undefined): void {
    const [span] = [edit?.add, edit?.unreject, edit?.remove, edit?.reject].flatMap((spans) => spans ?? []);
    if (!span) return;
    this.goTo(span);
    if (!this.current) this.cursor.select(rangesOf(span)[0]);
  }

  #put(old: Highlight | null, span: Span): void {
    const key = keyOf(span);
    const replaced = old && keyOf(old) !== key ? [old] : [];
    this.note.change({ add: [span], unreject: [span], [old?.suggested ? 'reject' : 'remove']: replaced });
    this.#offer(span);
    this.cursor.choose(span);
  }

  #offer(span: Span): void {
    const key = keyOf(span);
    const earlier = this.#offers.find(({ places }) => places.has(key));
    const places = earlier?.places ?? occurrencesOf(this.text, this.#words, span);
    if (places.size === 0) return;
    const others = this.#offers.filter((offer) => offer !== earlier);
    this.#offers = [...others, { marked: [...(earlier?.marked ?? []), key], places }];
  }

  #goToNextSuggestion({ start }: Span): void {
    const waiting = this.highlights.filter(({ suggested }) => suggested);
    this.goTo(waiting.find((span) => span.start >= start) ?? waiting[0]);
  }
}
