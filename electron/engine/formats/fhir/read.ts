// FHIR R4 DocumentReference and DiagnosticReport, alone or in a Bundle. Only what is in the record itself is read.
import type { Sent } from '../../text/origin.ts';
import { joinTexts, type NoteText } from '../../text/scanned-pages.ts';
import type { TextFile } from '../containers/text-file.ts';
import { plainDate } from '../dates.ts';
import type { ReadEmbedded } from '../documents/embedded.ts';
import { htmlText } from '../documents/markup.ts';
import { isObject, objectsAt, readObjects, textAt, type JsonObject } from '../json.ts';
import type { Details, Collector, Steps } from '../collector.ts';
import type { Reading } from '../reader.ts';
import { ONLY_A_REFERENCE, reasonOf, refuse } from '../wording.ts';
import { fhirPatient, patientsIn, type Surroundings } from './patient.ts';
import { deletionIn, isWithdrawn, sentInFhir } from './versions.ts';

type Resolve = (reference: string | undefined) => JsonObject | undefined;

interface Context {
  item: string;
  fallbackId: string;
  resolve: Resolve;
  around?: Surroundings;
  embedded: ReadEmbedded;
  collector: Collector;
}

/** Of one document in several forms, the plainest is read. */
const PREFERRED = ['plain', 'html', 'rtf', 'xml', 'pdf'];

/** "Patient/7", from the end of a whole address, and without a version. */
const shortened = (reference: string): string =>
  reference
    .replace(/\/_history\/.*/, '')
    .split('/')
    .slice(-2)
    .join('/');

function wordingAt(resource: JsonObject, key: string): string | undefined {
  return (
    textAt(resource, key, 'text') ??
    textAt(resource, key, 'coding', 0, 'display') ??
    textAt(resource, key, 'coding', 0, 'code')
  );
}

function detailsOf(resource: JsonObject, attachments: JsonObject[]): Details {
  const times = [
    ['date'],
    ['effectiveDateTime'],
    ['effectivePeriod', 'start'],
    ['context', 'period', 'start'],
    ['issued'],
  ];
  return {
    date: [...times.map((path) => textAt(resource, ...path)), textAt(attachments, 0, 'creation')]
      .map(plainDate)
      .find((date) => date),
    type: wordingAt(resource, 'type') ?? wordingAt(resource, 'code'),
    title: textAt(resource, 'description') ?? textAt(attachments, 0, 'title'),
  };
}

/** A report with no document of its own may say the same in its results and conclusion. */
function reportedText(report: JsonObject, results: (JsonObject | undefined)[]): string {
  const values = results.map((result) => textAt(result, 'valueString'));
  const stated = [...values, textAt(report, 'conclusion')].filter((text) => text).join('\n\n');
  return (
    stated ||
    (textAt(report, 'text', 'status') === 'empty' ? '' : htmlText(textAt(report, 'text', 'div') ?? ''))
  );
}

/** Attachments of one type are pages or parts; those of another type are the same document again. */
async function attachedText(
  attachments: JsonObject[],
  resolve: Resolve,
  embedded: ReadEmbedded,
  problems: Set<string>,
): Promise<NoteText> {
  const rankOf = (attachment: JsonObject): number =>
    [...PREFERRED, ''].findIndex((kind) => (textAt(attachment, 'contentType') ?? '').includes(kind));
  const ranked = attachments.toSorted((a, b) => rankOf(a) - rankOf(b));
  for (const alike of Map.groupBy(ranked, rankOf).values()) {
    const texts: NoteText[] = [];
    for (const attachment of alike) {
      const holder = textAt(attachment, 'data') ? attachment : resolve(textAt(attachment, 'url'));
      const data = textAt(holder, 'data');
      const mediaType = textAt(attachment, 'contentType') ?? textAt(holder, 'contentType');
      if (!data) problems.add(textAt(attachment, 'url') ? ONLY_A_REFERENCE : 'Its attachment is empty.');
      else
        await embedded(Buffer.from(data, 'base64'), mediaType).then(
          (text) => texts.push(text),
          (error) => problems.add(reasonOf(error)),
        );
    }
    if (texts.length > 0) return joinTexts(texts, '\n\n');
  }
  return { text: '' };
}

async function addNote(resource: JsonObject, context: Context, patient: Details, sent: Sent): Promise<void> {
  const { item, fallbackId, resolve, embedded, collector } = context;
  const contents = objectsAt(resource, 'content').map(({ attachment }) => attachment);
  const attachments = [...contents.filter(isObject), ...objectsAt(resource, 'presentedForm')];
  const problems = new Set<string>();
  const references = objectsAt(resource, 'result').map((result) => textAt(result, 'reference'));
  const results = [...new Set(references.map(resolve))];
  const attached = await attachedText(attachments, resolve, embedded, problems);
  let { text } = attached;
  if (!text && resource.resourceType === 'DiagnosticReport') {
    const standing = results.filter((result) => !isWithdrawn(result));
    const isAllWithdrawn = results.length > 0 && standing.length === 0 && !textAt(resource, 'conclusion');
    if (isAllWithdrawn) sent.ending = 'withdrawn';
    else if (standing.length < results.length)
      collector.remarkOften('Left out: results that the sender withdrew.', item);
    text = reportedText(resource, isAllWithdrawn ? results : standing);
  }
  const id = textAt(resource, 'id') ?? fallbackId;
  const details = { ...patient, ...detailsOf(resource, attachments), origin: { sent } };
  if (text.trim() === '') {
    if (collector.addNotice(id, details) && sent.ending) return;
    const onlyPoints = results.length > 0 ? ', only references to its results' : '';
    refuse([...problems].join(' ') || `It has no narrative${onlyPoints}.`);
  }
  for (const problem of problems) collector.remarkOften(`An attachment was not read. ${problem}`, item);
  collector.addDocument(id, text, null, { ...details, pages: attached.pages });
}

async function* readBundle(entries: JsonObject[], context: Context): Steps {
  const held = new Map<string | undefined, JsonObject>();
  for (const { resource, fullUrl } of entries) {
    if (!isObject(resource)) continue;
    held.set(`${textAt(resource, 'resourceType')}/${textAt(resource, 'id')}`, resource);
    if (typeof fullUrl === 'string') held.set(shortened(fullUrl), resource);
  }
  const patients = patientsIn(entries);
  for (const [index, entry] of entries.entries()) {
    const deletion = deletionIn(entry);
    if (deletion) context.collector.addNotice(deletion.ids[0].givenId!, { origin: { sent: deletion } });
    else if (isObject(entry.resource))
      yield* readResource(entry.resource, {
        ...context,
        item: `${context.item}, entry ${index + 1}`,
        fallbackId: `${context.fallbackId}/${index + 1}`,
        resolve: (reference) => held.get(reference && shortened(reference)),
        around: { patients, fullUrl: textAt(entry, 'fullUrl') },
      });
  }
}

async function* readResource(resource: JsonObject, context: Context): Steps {
  const { item, around, collector } = context;
  const type = textAt(resource, 'resourceType') ?? '';
  if (type === 'Bundle') return yield* readBundle(objectsAt(resource, 'entry'), context);
  if (type === 'DocumentReference' || type === 'DiagnosticReport') {
    const contained = Map.groupBy(objectsAt(resource, 'contained'), ({ id }) => `#${id}`);
    const resolve: Resolve = (reference) => contained.get(reference ?? '')?.[0] ?? context.resolve(reference);
    const patient = fhirPatient(resource, resolve(textAt(resource, 'subject', 'reference')), around);
    const sent = sentInFhir(resource, around?.fullUrl);
    await collector.attempt(item, () => addNote(resource, { ...context, resolve }, patient, sent));
  } else {
    const kind = /^[A-Za-z]{1,40}$/.test(type) ? `FHIR ${type} resources` : 'records';
    collector.remarkOften(`Left out: ${kind}, which are not notes.`, item);
  }
  yield;
}

export function readFhir(file: TextFile, reading: Reading): Steps {
  const { collector } = reading;
  return readObjects(file, reading, (resource, item, fallbackId) => {
    const embedded = reading.embedded((remark) => collector.remarkOften(remark, item));
    return readResource(resource, { item, fallbackId, resolve: () => undefined, embedded, collector });
  });
}
