// HL7 v2 ORU and MDM messages: one document for each report.
import type { Details, Steps } from '../collector.ts';
import type { TextFile } from '../containers/text-file.ts';
import { firstDated } from '../dates.ts';
import type { Remark } from '../documents/embedded.ts';
import type { Reading } from '../reader.ts';
import { refuse } from '../wording.ts';
import { messagesOf, type Message } from './messages.ts';
import { hl7Patient } from './patient.ts';
import { reportText, type ReportText, type TextReading } from './report-text.ts';
import type { Segment } from './segments.ts';
import { isNarrative, reasonsFor } from './values.ts';
import { isWithdrawn, sentInHl7 } from './versions.ts';

interface Report {
  patient?: Segment;
  order?: Segment;
  /** Its OBX and NTE segments. */
  body: Segment[];
}

/** These say who, where and when, and hold none of a report's words. */
const ADMINISTRATIVE = new Set(
  `MSH MSA SFT UAC EVN PID PD1 NK1 PV1 PV2 ARV ROL PRT GT1 IN1 IN2 IN3 OH1 OH2 OH3 OH4 ORC OBR TQ1 TQ2 CTD CTI FT1 SPM
   SAC TCD SID IPC DEV TXA CON SGH SGT ZDS`.split(/\s+/),
);
const TOGETHER = 'Put all the parts of the message in one file, and import that.';

/** In ORU each OBR starts a report. An MDM message is one, however many orders it answers. */
function reportsOf(segments: Segment[], isOne: boolean): Report[] {
  const reports: Report[] = [{ body: [] }];
  for (const [at, segment] of segments.entries()) {
    const last = reports.at(-1)!;
    // A comment between ORC and OBR is about the next order.
    const startsOrder =
      segment.name === 'OBR' || (segment.name === 'ORC' && segments[at + 1]?.name === 'NTE');
    if (segment.name === 'OBX' || segment.name === 'NTE') last.body.push(segment);
    else if (segment.name === 'PID' && !last.patient) last.patient = segment;
    else if (segment.name === 'PID') reports.push({ patient: segment, body: [] });
    else if (startsOrder && !isOne && last.order) reports.push({ patient: last.patient, body: [] });
    if (segment.name === 'OBR') reports.at(-1)!.order ??= segment;
  }
  return reports;
}

function detailsOf(
  { patient, order, body }: Report,
  header: Segment,
  document: Segment | undefined,
): Details & { id?: string; formerDate?: string } {
  const service = order?.component(4, 2) ?? order?.component(4);
  const [activity, origination, transcription] = [4, 6, 7].map((field) => document?.component(field));
  const [observed, reported, sent] = [order?.component(7), order?.component(22), header.component(7)];
  const firstObserved = body.find((own) => own.name === 'OBX' && own.component(14))?.component(14);
  return {
    id:
      document?.component(12) ??
      document?.component(12, 3) ??
      order?.component(3) ??
      order?.component(2) ??
      header.component(10),
    ...hl7Patient(patient, header),
    ...firstDated([origination, activity, transcription, observed, firstObserved, reported, sent]),
    formerDate: firstDated([activity, origination, observed, reported, sent]).date,
    type: document?.component(2, 2) ?? document?.component(2) ?? order?.component(24) ?? service,
    title: document?.component(25) ?? service,
  };
}

/** A comment goes with the value that it follows. */
function withoutWithdrawn(body: Segment[]): Segment[] {
  let isLeftOut = false;
  return body.filter((segment) => !(isLeftOut = segment.name === 'OBX' ? isWithdrawn(segment) : isLeftOut));
}

async function textOf(
  { body: all, order }: Report,
  { isEnded, isDocument }: Record<'isEnded' | 'isDocument', boolean>,
  reading: TextReading,
): Promise<ReportText> {
  const problems = new Set<string>();
  // Of a report that is withdrawn whole, the text says which note is meant.
  const isWhole = isEnded && all.filter((own) => own.name === 'OBX' && isNarrative(own)).every(isWithdrawn);
  const body = isWhole ? all : withoutWithdrawn(all);
  if (body.length < all.length) problems.add('Left out: values that the sender withdrew.');
  const read = await reportText(
    body,
    { ...reading, remark: (problem) => problems.add(problem) },
    reasonsFor(order),
  );
  const { kinds, hasUnreadDocument } = read;
  // What only stands beside a document must not be filed in its place, and replace a version that could be read.
  const needsNarrative = kinds.has('value')
    ? isDocument && hasUnreadDocument
    : isDocument || isEnded || hasUnreadDocument;
  if (kinds.size === 0 || (needsNarrative && !kinds.has('text') && !kinds.has('document'))) {
    if (kinds.size > 0) problems.add('Left out: the comments and values that came without it.');
    refuse(['It has no narrative in an OBX-5 field.', ...problems].join(' '));
  }
  problems.forEach(reading.remark);
  return read;
}

function remarkOnUnread(segments: Segment[], remark: Remark): void {
  const remarks = new Set<string>();
  for (const segment of segments) {
    const place = segment.name === 'OBX' ? 5 : segment.name === 'NTE' ? 3 : undefined;
    if (!place && !ADMINISTRATIVE.has(segment.name)) {
      if (segment.hasWords)
        remarks.add(`Left out: the words in ${segment.name} segments, which Chartmark does not read.`);
    } else if (segment.hasLinesOutside(place))
      remarks.add('Left out: lines that are no segments, and stand outside any text.');
    if (place && /\\(?:Z\w{1,20}|[CM][\dA-F]{4,6})\\/.test(segment.text(place)))
      remarks.add('Escape sequences that Chartmark does not know were kept as they stand.');
  }
  remarks.forEach(remark);
}

/** Why a message gives no notes, if it does not. */
function faultOf({ segments, lacks }: Message): string | undefined {
  const kind = segments[0].component(9)?.toUpperCase() ?? '';
  const has = (name: string): boolean => segments.some((own) => own.name === name);
  // Without its start it has no patient, or begins in the middle of a sentence.
  if ((lacks === 'start' && !has('PID')) || has('ADD'))
    return `It continues a message that is not in this file, or that cannot be told from another. ${TOGETHER}`;
  if (kind === 'ORU' || kind === 'MDM') return undefined;
  return `It is ${/^\w{3}$/.test(kind) ? `an HL7 ${kind} message` : 'an HL7 message of no known type'}. Only ORU and MDM messages hold reports.`;
}

async function* readMessage(message: Message, { source, collector, embedded }: Reading): Steps {
  const { segments, laterHeaders, lacks } = message;
  const [header] = segments;
  const isDocument = header.component(9)?.toUpperCase() === 'MDM';
  const document = isDocument ? segments.find(({ name }) => name === 'TXA') : undefined;
  const event = segments.find(({ name }) => name === 'EVN');
  const reports = reportsOf(segments, isDocument);
  const repeats = new Map<string, number>();
  remarkOnUnread(segments, (reason) => collector.remarkOften(reason, message.item));
  if (lacks)
    collector.remarkOften(
      `The ${lacks} of a continued message is missing, so its note is not whole. ${TOGETHER}`,
      message.item,
    );
  for (const [index, report] of reports.entries()) {
    const item = reports.length > 1 ? `${message.item}, report ${index + 1}` : message.item;
    const {
      id = `${source.id}/${message.number}`,
      formerDate,
      ...details
    } = detailsOf(report, header, document);
    const { order, body } = report;
    const alike = `${id}\n${order?.component(4)}\n${details.patient}`;
    const repeat = repeats.set(alike, (repeats.get(alike) ?? 0) + 1).get(alike)!;
    const observations = body.filter(({ name }) => name === 'OBX');
    const narrative = observations.filter(isNarrative);
    // A continued message was sent when its last part was.
    const sent = sentInHl7({
      header: laterHeaders.at(-1) ?? header,
      first: header,
      order,
      document,
      event,
      observations,
      narrative,
      repeat,
    });
    // The second half of a report must not replace the first.
    if (lacks === 'start') sent.stage = 'addendum';
    const remark = (reason: string): void => collector.remarkOften(reason, item);
    const reading = { embedded: embedded(remark), remark, encoding: header.encoding };
    await collector.attempt(item, async () => {
      try {
        const { text, pages, kinds, hasUnreadDocument, formerText, isFormatted } = await textOf(
          report,
          { isEnded: Boolean(sent.ending), isDocument },
          reading,
        );
        if (!kinds.has('text') && !kinds.has('document') && (hasUnreadDocument || !kinds.has('value')))
          sent.lacksReport = true;
        const former = {
          text: formerText,
          date: formerDate,
          partIds: laterHeaders.flatMap((own) => own.component(10) ?? []),
        };
        const origin = { sent, former, isFormatted: isFormatted || laterHeaders.length > 0 };
        collector.addDocument(id, text, null, { ...details, pages, origin });
      } catch (error) {
        const isNotice = collector.addNotice(id, { ...details, origin: { sent } });
        if (!isNotice || (narrative.length > 0 && !sent.ending)) throw error;
      }
    });
    yield;
  }
}

export async function* readHl7(file: TextFile, reading: Reading): Steps {
  for await (const message of messagesOf(file, reading)) {
    const fault = message && faultOf(message);
    if (message && fault) reading.collector.dropRecord(message.item, fault);
    else if (message) yield* readMessage(message, reading);
    yield;
  }
}
