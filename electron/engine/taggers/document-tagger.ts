import type { Document, Span } from '../text/document.ts';
import { segment, type Sentence } from '../text/segment.ts';
import { consistent } from './consistency.ts';
import { fieldsApart } from './medication-output.ts';
import type { SentenceTagger } from './tagging.ts';

const POOL_DOCUMENTS = 1000;

export type Tagged<Source> = Source & { spans: Span[]; fields: Span[] };

/** Sentences that are tagged together, the list that each one's spans go into, and the documents that end here. */
interface Pool<Source> {
  sentences: Sentence[];
  into: Span[][];
  complete: Tagged<Source>[];
  tokens: number;
}

/** Tags a stream of documents in bounded memory, however long each is. */
export class DocumentTagger {
  /** Over the whole stream, with the time that its reader and writer take. */
  tokensPerSecond = 0;
  readonly #tagger: SentenceTagger;
  readonly #report: (characters: number) => Promise<void>;
  #charactersTagged = 0;

  constructor(tagger: SentenceTagger, report: (characters: number) => Promise<void>) {
    this.#tagger = tagger;
    this.#report = report;
  }

  /** Yields groups of finished documents, in the order in which they came. It reads ahead while pools are tagged. */
  async *tag<Source extends Pick<Document, 'text'>>(
    documents: AsyncIterable<Source> | Iterable<Source>,
  ): AsyncGenerator<Tagged<Source>[]> {
    const started = performance.now();
    const { consistency, segmenter } = this.#tagger;
    const underWay: { found: Promise<Span[][]>; into: Span[][]; complete: Tagged<Source>[] }[] = [];
    const emptyPool = (): Pool<Source> => ({ sentences: [], into: [], complete: [], tokens: 0 });
    const characters = { sent: 0, beforeThisDocument: 0 };
    let pool = emptyPool();
    let tokens = 0;

    const send = (offset: number): void => {
      const pooled = characters.beforeThisDocument + offset - characters.sent;
      underWay.push({ found: this.#start(pool.sentences, pooled), into: pool.into, complete: pool.complete });
      characters.sent += pooled;
      tokens += pool.tokens;
      pool = emptyPool();
    };

    async function* collect(leave: number): AsyncGenerator<Tagged<Source>[]> {
      while (underWay.length > leave) {
        const { found, into, complete } = underWay.shift()!;
        (await found).forEach((spans, index) => into[index].push(...spans));
        yield complete.map((note) => {
          const { spans, fields } = fieldsApart(note.spans);
          return { ...note, spans: consistency ? consistent(note.text, spans) : spans, fields };
        });
      }
    }

    await this.#report(0);
    for await (const document of documents) {
      const spans: Span[] = [];
      for (const sentence of segment(document.text, segmenter)) {
        pool.sentences.push(sentence);
        pool.into.push(spans);
        pool.tokens += sentence.length;
        if (pool.tokens < this.#tagger.poolTokens) continue;
        send(sentence[sentence.length - 1].end);
        yield* collect(this.#tagger.poolsAtOnce - 1);
      }
      characters.beforeThisDocument += document.text.length;
      pool.complete.push({ ...document, spans, fields: [] });
      if (pool.complete.length < POOL_DOCUMENTS) continue;
      send(0);
      yield* collect(this.#tagger.poolsAtOnce - 1);
    }
    send(0);
    yield* collect(0);
    this.tokensPerSecond = (1000 * tokens) / (performance.now() - started);
  }

  #start(sentences: Sentence[], characters: number): Promise<Span[][]> {
    let counted = 0;
    const found = this.#tagger.tag(sentences, (shareDone) => {
      this.#charactersTagged += (shareDone - counted) * characters;
      counted = shareDone;
      return this.#report(Math.round(this.#charactersTagged));
    });
    // A failure is met when the pool's turn comes, if it does.
    found.catch(() => {});
    return found;
  }
}
