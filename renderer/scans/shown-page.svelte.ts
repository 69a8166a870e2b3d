import type { NotePage, PageContent } from '../../electron/contract/scans.ts';
import { Query } from '../state/query.svelte.ts';
import type { PageWord } from './boxes.ts';

/** With no URL and no Blob, there is nothing for the browser to cache or to move to the disk. */
async function decode({ image, mediaType }: PageContent): Promise<ImageBitmap> {
  const data = Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0));
  const decoder = new ImageDecoder({ data, type: mediaType });
  try {
    const { image: frame } = await decoder.decode();
    return await createImageBitmap(frame).finally(() => frame.close());
  } finally {
    decoder.close();
  }
}

/** The picture and the words of the page on screen, and never those of the one before. Made in a component. */
export class ShownPage {
  readonly #content: Query<'scans.page'>;
  #decoded = $state.raw<{ of: PageContent; picture?: ImageBitmap }>();
  readonly words: PageWord[];

  constructor(documentId: () => number, page: () => NotePage | undefined) {
    const input = (own = page()): { documentId: number; pageId: number } | null =>
      own ? { documentId: documentId(), pageId: own.pageId } : null;
    this.#content = new Query('scans.page', input, { lasting: true });
    const content = $derived(this.#content.value);
    const offset = $derived(page()?.start ?? 0);
    this.words = $derived(
      content?.words.map(({ start, end, box }) => ({ start: offset + start, end: offset + end, box })) ?? [],
    );

    $effect(() => {
      const of = content;
      if (!of) return;
      let isWanted = true;
      const decoding = decode(of).catch(() => undefined);
      void decoding.then((picture) => isWanted && (this.#decoded = { of, picture }));
      return () => {
        isWanted = false;
        this.#decoded = undefined;
        void decoding.then((picture) => picture?.close());
      };
    });
  }

  get picture(): ImageBitmap | undefined {
    return this.#decoded?.of === this.#content.value ? this.#decoded?.picture : undefined;
  }

  get error(): string | undefined {
    const isDamaged = this.#decoded && !this.#decoded.picture;
    return isDamaged ? 'The image of this page is damaged, and cannot be shown.' : this.#content.error;
  }
}
