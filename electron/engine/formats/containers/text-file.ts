// A content as text: its opening, all of it, or a stream of it.
import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { checkAlphabet, decode, encodingOf, type Decoded } from '../decode.ts';
import { MAX_NOTE_BYTES, MAX_WHOLE_BYTES } from '../limits.ts';
import { refuse, tooLarge } from '../wording.ts';
import { allBytes, type Content } from './content.ts';

/** Enough to tell a format, and to find a table's header. */
export const OPENING_BYTES = 262_144;

/** Ends at an ASCII byte, so that no character of UTF-8 is cut in two. */
const wholeCharacters = (bytes: Buffer): Buffer =>
  bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);

export class TextFile {
  readonly content: Content;
  readonly opening: string;
  /** That of the opening, until more has been read. */
  encoding: string;
  hasUnreadableCharacters = false;
  /** How far the latest stream has come, from 0 to 1, where the size is known. */
  shareRead = 0;
  /** Whether that stream, as far as it has come, lacks a line break at its end. */
  endsInMidLine = false;
  readonly #chosen: string | undefined;
  readonly #first: Buffer;
  readonly #whole: Decoded | undefined;

  /** `first` is the whole content, or at least `OPENING_BYTES` of it. */
  constructor(content: Content, first: Buffer, chosen: string | undefined) {
    const isWhole = first.length < OPENING_BYTES || first.length === content.size;
    const decoded = decode(first, chosen ?? encodingOf(isWhole ? first : wholeCharacters(first), first));
    this.content = content;
    this.opening = decoded.text.slice(0, OPENING_BYTES);
    this.encoding = decoded.encoding;
    this.#chosen = chosen;
    this.#first = first;
    this.#whole = isWhole ? decoded : undefined;
  }

  asNote(): Promise<Decoded> {
    return this.whole(MAX_NOTE_BYTES, 'one note');
  }

  async asDocument(): Promise<string> {
    return (await this.whole(MAX_WHOLE_BYTES, 'a document')).text;
  }

  async whole(limit: number, what: string): Promise<Decoded> {
    this.#checkAlphabet();
    const decoded = this.#whole ?? decode(await allBytes(this.content, limit, what), this.#chosen);
    if (decoded.text.length > limit) refuse(tooLarge(what, limit));
    this.encoding = decoded.encoding;
    this.hasUnreadableCharacters = decoded.text.includes('\uFFFD');
    return decoded;
  }

  async *chunks(): AsyncGenerator<string> {
    for await (const chunk of this.#decodedChunks()) {
      this.endsInMidLine = !chunk.endsWith('\n') && !chunk.endsWith('\r');
      yield chunk;
    }
  }

  async *#decodedChunks(): AsyncGenerator<string> {
    if (this.#whole) return yield (await this.whole(MAX_WHOLE_BYTES, 'a file')).text;
    this.#checkAlphabet();
    let decoder = this.#chosen ? iconv.getDecoder(this.#chosen) : undefined;
    let read = 0;
    let undecided = Buffer.alloc(0);
    // ASCII says nothing of the encoding, so the first stretch with anything else decides it.
    const decide = (sample: Buffer): string => {
      this.encoding = encodingOf(sample, this.#first);
      return (decoder = iconv.getDecoder(this.encoding)).write(undecided);
    };
    for await (const chunk of await this.content.open()) {
      let text: string;
      if (decoder) text = decoder.write(chunk);
      else if (undecided.length === 0 && isAscii(chunk)) text = chunk.toString('latin1');
      else {
        undecided = Buffer.concat([undecided, chunk]);
        text = undecided.length < OPENING_BYTES ? '' : decide(wholeCharacters(undecided));
      }
      this.shareRead = (read += chunk.length) / (this.content.size ?? Infinity);
      this.hasUnreadableCharacters ||= text.includes('\uFFFD');
      if (text !== '') yield text;
    }
    const rest = (decoder || undecided.length === 0 ? '' : decide(undecided)) + (decoder?.end() ?? '');
    if (rest !== '') yield rest;
  }

  /** Empty ones included, so that they can be counted. */
  async *lines(): AsyncGenerator<string> {
    let open = '';
    let endedInReturn = false;
    for await (const chunk of this.chunks()) {
      const lines = (endedInReturn ? chunk.replace(/^\n/, '') : chunk).split(/\r\n|\r|\n/);
      endedInReturn = chunk.endsWith('\r');
      lines[0] = open + lines[0];
      open = lines.pop()!;
      if (open.length > MAX_WHOLE_BYTES) refuse(tooLarge('one line', MAX_WHOLE_BYTES));
      yield* lines;
    }
    if (open !== '') yield open;
  }

  #checkAlphabet(): void {
    if (!this.#chosen && this.encoding === 'windows-1252') checkAlphabet(this.opening);
  }
}
