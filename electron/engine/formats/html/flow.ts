// Gives a page's words to the layout, with white space treated as a browser treats it.
import type { TextLayout } from '../layout/text-layout.ts';
import type { Look } from './look.ts';

export class Flow {
  readonly #layout: TextLayout;
  #last = '';
  #isApart = false;
  #hasLabel = false;

  constructor(layout: TextLayout) {
    this.#layout = layout;
  }

  write(given: string, look: Look): void {
    // Word processors space words out with spaces that do not break.
    const text = given.replace(/[\u00A0\u2002-\u200A\u202F]/g, ' ');
    if (look.isLabel) return this.#label(text.trim(), look);
    if (look.keeps === 'spaces' && !look.removed) return this.#words(text, look);
    for (const [at, line] of (look.keeps && look.box !== 'none' ? text.split('\n') : [text]).entries()) {
      if (at > 0) this.#layout.lineBreak();
      const spaced = line.replace(/[ \t\r\n\f]+/g, ' ');
      const words = spaced.replace(/^ | $/g, '');
      // Unseen words that take up room leave a gap.
      const isGap = look.removed === 'hidden' && look.box !== 'none' && !look.isTiny;
      if (spaced.startsWith(' ') || isGap) this.#layout.space();
      this.#words(words, look);
      if (spaced.endsWith(' ')) this.#layout.space();
    }
  }

  /** The words before and after this place must not fuse, though `120` and `/` may touch. */
  keepApart(): void {
    this.#isApart = true;
  }

  checkBox(isTicked: boolean, { removed }: Look): void {
    if (removed) this.#layout.write('☐', { removed });
    else this.#layout.checkBox(isTicked);
  }

  /** A label whose paragraph had no words must not pass to the next. */
  endParagraph(): void {
    if (this.#hasLabel) this.#layout.listLabel('');
    this.#hasLabel = false;
    this.#layout.endParagraph();
  }

  #label(label: string, { removed, font }: Look): void {
    if (label === '' || removed) return;
    this.#layout.listLabel(label, font);
    this.#hasLabel = true;
  }

  #words(words: string, look: Look): void {
    if (words === '') return;
    const wouldFuse = /[^\s([/]/.test(this.#last) && /^[^\s.,;:)\]/%]/.test(words);
    if (this.#isApart && wouldFuse && !look.position) this.#layout.space();
    this.#layout.write(words, look);
    if (!look.removed) [this.#last, this.#isApart] = [words.at(-1)!, false];
  }
}
