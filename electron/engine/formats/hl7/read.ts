// HL7 v2 ORU and MDM messages: one document for each report, from its OBX-5 values.
import type { TextFile } from '../containers/text-file.ts';
import { plainDate } from '../dates.ts';
import { joinTexts, type NoteText } from '../../text/scanned-pages.ts';
import { withoutMarkup, type ReadEmbedded } from '../documents/embedded.ts';
import type { Details, Steps } from '../collector.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import type { Reading } from '../reader.ts';
import { reasonOf, refuse, tooLarge } from '../wording.ts';
import { segmentsOf, type Segment } from './segments.ts';
import { hl7Patient } from './patient.ts';
import { isWithdrawn, sentInHl7 } from './versions.ts';

interface Report {
  patient?: Segment;
  order?: Segment;
  observations: Segment[];
}

const TEXT_TYPES = ['TX', 'FT', 'ST', undefined];
const BATCH_SEGMENT = /^(?:[FB]HS|[FB]TS)(?:\W|$)/;
/** The bytes that frame a message on the wire. */
// eslint-disable-next-line no-control-regex
const FRAMING = /^[\x0B\x1C\uFEFF]+|(?<![\x1A\x1C])[\x1A\x1C]+$/g;
/** The first characters of a PDF, RTF, ZIP or markup file in Base64. */
const STARTS_A_FILE = /^(?:JVBER|e1xyd|UEsDB|PD94b|PCFET|PGh0b)/;

async function* messagesOf(file: TextFile): AsyncGenerator<string[]> {
  let message: string[] = [];
  let length = 0;
  for await (const framed of file.lines()) {
    const line = framed.replace(FRAMING, '');
    const isHeader = /^\s*MSH[^\w\s]{4}/.test(line);
    if (isHeader || BATCH_SEGMENT.test(line)) {
      if (message.length > 0) yield message;
      message = isHeader ? [line.trimStart()] : [];
      length = 0;
    } else if (message.length > 0) message.push(line);
    if ((length += line.length) > MAX_WHOLE_BYTES) refuse(tooLarge('one message', MAX_WHOLE_BYTES));
  }
  if (message.length > 0) yield message;
}

/** In ORU each OBR starts a report. An MDM message is one, however many orders it answers. */
function reportsOf(segments: Segment[], isOne: boolean): Report[] {
  const reports: Report[] = [{ observations: [] }];
  for (const segment of segments) {
    const last = reports.at(-1)!;
    if (segment.name === 'OBX') last.observations.push(segment);
    else if (segment.name === 'PID' && !last.patient) last.patient = segment;
    else if (segment.name === 'PID') reports.push({ patient: segment, observations: [] });
    else if (segment.name === 'OBR' && (isOne || !last.order)) last.order ??= segment;
    else if (segment.name === 'OBR')
      reports.push({ patient: last.patient, order: segment, observations: [] });
  }
  return reports;
}

const narrativeAmong = (observations: Segment[]): Segment[] =>
  observations.filter((own) => [...TEXT_TYPES, 'ED'].includes(own.component(2)?.toUpperCase()));

type Part = { lines: string[] } | { data: string[]; mediaType: string; encoding: string; of?: string };

/** Runs of text lines, and embedded documents, each of which may be spread over several segments. */
function partsOf(observations: Segment[], leaveOut: (what: string) => void): Part[] {
  const parts: Part[] = [];
  for (const observation of observations) {
    const type = observation.component(2)?.toUpperCase();
    const last = parts.at(-1);
    if (TEXT_TYPES.includes(type)) {
      if (last && 'lines' in last) last.lines.push(observation.text(5));
      else parts.push({ lines: [observation.text(5)] });
    } else if (type === 'ED') {
      const [, kind = '', subtype = '', encoding = '', ...rest] = observation.repetitions(5)[0];
      const data = rest.join('^');
      const of = observation.component(3);
      const goesOn =
        last &&
        'data' in last &&
        last.of === of &&
        /64/.test(encoding) &&
        !/=\s*$/.test(last.data.at(-1)!.slice(-4));
      if (goesOn && !STARTS_A_FILE.test(data)) last.data.push(data);
      else parts.push({ data: [data], mediaType: `${kind}/${subtype}`, encoding, of });
    } else
      leaveOut(
        type === 'RP'
          ? 'references to documents outside the file, which Chartmark never follows'
          : 'numbers and codes, which are not narrative',
      );
  }
  return parts;
}

async function textOfPart(part: Part, embedded: ReadEmbedded): Promise<NoteText> {
  if ('lines' in part) return { text: await withoutMarkup(part.lines.join('\n')) };
  const encoding = /64/.test(part.encoding) ? 'base64' : /hex/i.test(part.encoding) ? 'hex' : 'utf8';
  return embedded(Buffer.from(part.data.join(''), encoding), part.mediaType);
}

function detailsOf(
  { patient, order }: Report,
  header: Segment,
  document: Segment | undefined,
): Details & { id?: string } {
  const service = order?.component(4, 2) ?? order?.component(4);
  const times = [
    document?.component(4),
    document?.component(6),
    order?.component(7),
    order?.component(22),
    header.component(7),
  ];
  return {
    id:
      document?.component(12) ??
      document?.component(12, 3) ??
      order?.component(3) ??
      order?.component(2) ??
      header.component(10),
    ...hl7Patient(patient, header),
    date: times.map(plainDate).find((date) => date),
    type: document?.component(2, 2) ?? document?.component(2) ?? order?.component(24) ?? service,
    title: document?.component(25) ?? service,
  };
}

async function narrativeOf(
  all: Segment[],
  isEnded: boolean,
  embedded: ReadEmbedded,
  remark: (remark: string) => void,
): Promise<NoteText> {
  const texts: NoteText[] = [];
  const problems = new Set<string>();
  // Of a report that is withdrawn whole, the text says which note is meant.
  const observations =
    isEnded && narrativeAmong(all).every(isWithdrawn) ? all : all.filter((own) => !isWithdrawn(own));
  if (observations.length < all.length) problems.add('Left out: values that the sender withdrew.');
  for (const part of partsOf(observations, (what) => problems.add(`Left out: ${what}.`)))
    await textOfPart(part, embedded).then(
      (text) => texts.push(text),
      (error) => problems.add(reasonOf(error)),
    );
  const joined = joinTexts(
    texts.filter(({ text }) => text.trim() !== ''),
    '\n\n',
  );
  if (joined.text === '') refuse(['It has no narrative in an OBX-5 field.', ...problems].join(' '));
  problems.forEach(remark);
  return joined;
}

export async function* readHl7(file: TextFile, { source, collector, embedded }: Reading): Steps {
  const readEmbedded = embedded((reason) => collector.remark(reason, null, true));
  let number = 0;
  for await (const lines of messagesOf(file)) {
    const segments = segmentsOf(lines);
    const header = segments[0];
    const message = `message ${++number}`;
    const kind = header.component(9)?.toUpperCase() ?? '';
    if (kind !== 'ORU' && kind !== 'MDM') {
      collector.dropRecord(
        message,
        `It is ${/^\w{3}$/.test(kind) ? `an HL7 ${kind} message` : 'an HL7 message of no known type'}. Only ORU and MDM messages hold reports.`,
      );
      yield;
      continue;
    }
    if (segments.some(({ name }) => name === 'NTE'))
      collector.remarkOften('Left out: comments in NTE segments.', message);
    const document = kind === 'MDM' ? segments.find(({ name }) => name === 'TXA') : undefined;
    const reports = reportsOf(segments, kind === 'MDM');
    const event = segments.find(({ name }) => name === 'EVN');
    const repeats = new Map<string, number>();
    for (const [index, report] of reports.entries()) {
      const item = reports.length > 1 ? `${message}, report ${index + 1}` : message;
      const { id = `${source.id}/${number}`, ...details } = detailsOf(report, header, document);
      const { order, observations } = report;
      const alike = `${id}\n${order?.component(4)}\n${details.patient}`;
      const repeat = repeats.set(alike, (repeats.get(alike) ?? 0) + 1).get(alike)!;
      const narrative = narrativeAmong(observations);
      const sent = sentInHl7({ header, order, document, event, observations, narrative, repeat });
      details.origin = { sent };
      const remark = (reason: string): void => collector.remarkOften(reason, item);
      await collector.attempt(item, async () => {
        try {
          const { text, pages } = await narrativeOf(observations, Boolean(sent.ending), readEmbedded, remark);
          collector.addDocument(id, text, null, { ...details, pages });
        } catch (error) {
          if (!collector.addNotice(id, details) || (narrative.length > 0 && !sent.ending)) throw error;
        }
      });
      yield;
    }
  }
}
