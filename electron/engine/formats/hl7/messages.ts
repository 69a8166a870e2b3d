// The messages of a file, each decoded by its own character set, and joined to the messages that continue it.
import type { Collector } from '../collector.ts';
import { firstBytes } from '../containers/content.ts';
import { OPENING_BYTES, TextFile } from '../containers/text-file.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import type { Reading } from '../reader.ts';
import { refuse, tooLarge } from '../wording.ts';
import { decodeMessage, encodingNamed } from './character-sets.ts';
import { Continuations, type Whole } from './continuations.ts';
import { headerOf, segmentsOf, type Segment } from './segments.ts';

export interface Message extends Omit<Whole, 'lines'> {
  item: string;
  segments: Segment[];
}

const BATCH_SEGMENT = /^(?:[FB]HS|[FB]TS)(?:\W|$)/;
/** A message that was pasted from elsewhere may be indented. */
const INDENT = /^[ \t]+(?=(?:EVN|PID|PV1|ORC|OBR|TXA|OBX|NTE|ADD|DSC)\|)/;
/** The bytes that frame a message on the wire, and a byte-order mark. */
// eslint-disable-next-line no-control-regex
const FRAMING = /^(?:[\x0B\x1C\uFEFF]|\xEF\xBB\xBF)+|(?<![\x1A\x1C])[\x1A\x1C]+$/g;

async function* linesOfEach(file: TextFile, collector: Collector): AsyncGenerator<string[]> {
  let message: string[] = [];
  let length = 0;
  let number = 0;
  for await (const framed of file.lines()) {
    const line = framed.replace(FRAMING, '');
    const isHeader = /^\s*MSH[^\w\s]{4}/.test(line);
    number++;
    if (isHeader || BATCH_SEGMENT.test(line)) {
      if (message.length > 0) yield message;
      message = isHeader ? [line.trimStart()] : [];
      length = 0;
    } else if (message.length > 0) message.push(line.replace(INDENT, ''));
    else if (/\p{L}/u.test(line))
      collector.remarkOften('Left out: lines that are in no message.', `line ${number}`);
    if ((length += line.length) > MAX_WHOLE_BYTES) refuse(tooLarge('one message', MAX_WHOLE_BYTES));
  }
  if (message.length > 0) yield message;
}

/** Gives undefined where there is nothing to read yet, so that the caller can pause. */
export async function* messagesOf(
  file: TextFile,
  { options, collector }: Reading,
): AsyncGenerator<Message | void> {
  // The user's choice holds for every message, and so does the mark of UTF-16 or UTF-32.
  const isDecoded = options.encoding !== undefined || /^UTF-(?:16|32)/i.test(file.encoding);
  const source = isDecoded
    ? file
    : new TextFile(file.content, await firstBytes(file.content, OPENING_BYTES), 'latin1');
  const encodings = new Set<string>();
  const continuations = new Continuations();

  function messageOf({ lines: raw, ...whole }: Whole): Promise<Message | void> {
    const item = `message ${whole.number}`;
    return collector.attempt(item, () => {
      const remark = (reason: string): void => collector.remarkOften(reason, item);
      const given = headerOf(raw[0]).component(18) ?? '';
      const { lines, encoding } = isDecoded
        ? { lines: raw, encoding: undefined }
        : decodeMessage(raw, given, remark);
      if (encoding) encodings.add(encoding);
      if (encoding && lines.some((line) => line.includes('\uFFFD'))) file.hasUnreadableCharacters = true;
      return {
        ...whole,
        item,
        segments: segmentsOf(lines, encoding ?? options.encoding ?? encodingNamed(given)),
      };
    });
  }

  for await (const lines of linesOfEach(source, collector)) {
    file.shareRead = source.shareRead;
    const wholes = continuations.add(lines);
    if (wholes.length === 0) yield;
    for (const whole of wholes) yield messageOf(whole);
  }
  for (const whole of continuations.rest()) yield messageOf(whole);
  if (encodings.size > 0) file.encoding = new Intl.ListFormat('en-GB').format(encodings);
}
