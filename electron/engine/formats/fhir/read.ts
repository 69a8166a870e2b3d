// FHIR R4 DocumentReference, DiagnosticReport and Composition, alone or in a Bundle. Only what is in the record itself is read.
import type { Sent } from '../../text/origin.ts';
import type { Details, Collector, Steps } from '../collector.ts';
import type { TextFile } from '../containers/text-file.ts';
import { firstDated } from '../dates.ts';
import { isObject, objectsAt, readObjects, textAt, type JsonObject } from '../json.ts';
import type { Reading } from '../reader.ts';
import { refuse } from '../wording.ts';
import type { Resolve } from './attachments.ts';
import { attachmentsOf, resourceText } from './note-text.ts';
import { fhirPatient, patientsIn, type Surroundings } from './patient.ts';
import { deletionIn, sentInFhir } from './versions.ts';

interface Context {
  item: string;
  fallbackId: string;
  resolve: Resolve;
  around?: Surroundings;
  embedded: Reading['embedded'];
  collector: Collector;
}

const NOTES = ['DocumentReference', 'DiagnosticReport', 'Composition'];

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

/** When it was written. A DocumentReference's own date is when it was indexed, which may be years later. */
function timesOf(resource: JsonObject): (string | undefined)[] {
  const created = attachmentsOf(resource).map((attachment) => textAt(attachment, 'creation'));
  const [date, issued] = ['date', 'issued'].map((key) => textAt(resource, key));
  const [start, end] = ['start', 'end'].map(
    (key) => textAt(resource, 'context', 'period', key) ?? textAt(resource, 'period', 0, key),
  );
  // One that was indexed during a long stay was written nearer to then than to the admission.
  const isDuring =
    date && start && end && date.slice(0, 10) > start.slice(0, 10) && date.slice(0, 10) <= end.slice(0, 10);
  const effective = [textAt(resource, 'effectiveDateTime'), textAt(resource, 'effectivePeriod', 'start')];
  return [...effective, ...created, textAt(resource, 'created'), isDuring ? date : start, end, date, issued];
}

/** As workspace formats before 9 read it. */
const formerDateOf = (resource: JsonObject): string | undefined =>
  firstDated([
    ...[
      ['date'],
      ['effectiveDateTime'],
      ['effectivePeriod', 'start'],
      ['context', 'period', 'start'],
      ['issued'],
    ].map((path) => textAt(resource, ...path)),
    textAt(attachmentsOf(resource), 0, 'creation'),
  ]).date;

function detailsOf(resource: JsonObject): Details {
  return {
    ...firstDated(timesOf(resource)),
    type: wordingAt(resource, 'type') ?? wordingAt(resource, 'code'),
    title:
      textAt(resource, 'description') ??
      textAt(resource, 'title') ??
      textAt(attachmentsOf(resource), 0, 'title'),
  };
}

async function addNote(resource: JsonObject, context: Context, patient: Details, sent: Sent): Promise<void> {
  const { item, fallbackId, resolve, collector } = context;
  const remarks = new Set<string>();
  const remark = (reason: string): void => void remarks.add(reason);
  const reading = { resolve, remark, embedded: context.embedded(remark) };
  const { text, pages, problems, isAllWithdrawn, formerText } = await resourceText(resource, reading);
  if (isAllWithdrawn) sent.ending = 'withdrawn';
  const id = textAt(resource, 'id') ?? fallbackId;
  const details = { ...patient, ...detailsOf(resource) };
  if (text.trim() === '' && !pages) {
    if (collector.addNotice(id, { ...details, origin: { sent } }) && sent.ending) return;
    refuse([...problems].join(' ') || ['It has no narrative.', ...remarks].join(' '));
  }
  for (const problem of problems) remark(`An attachment was not read. ${problem}`);
  for (const reason of remarks) collector.remarkOften(reason, item);
  const former = { text: formerText, date: formerDateOf(resource) };
  collector.addDocument(id, text, null, { ...details, pages, origin: { sent, former, isFormatted: true } });
}

async function* readBundle(entries: JsonObject[], context: Context): Steps {
  const held = new Map<string | undefined, JsonObject>();
  for (const { resource, fullUrl } of entries) {
    if (!isObject(resource)) continue;
    held.set(`${textAt(resource, 'resourceType')}/${textAt(resource, 'id')}`, resource);
    if (typeof fullUrl === 'string') held.set(shortened(fullUrl), resource);
  }
  const patients = patientsIn(entries);
  const used = new Set<unknown>();
  const resolve: Resolve = (reference) => {
    const found = held.get(reference && shortened(reference));
    if (found?.resourceType === 'Observation' || found?.resourceType === 'Binary') used.add(found);
    return found;
  };
  const others: [JsonObject, Context][] = [];
  for (const [index, entry] of entries.entries()) {
    const { resource } = entry;
    const deletion = deletionIn(entry);
    const own = {
      ...context,
      item: `${context.item}, entry ${index + 1}`,
      fallbackId: `${context.fallbackId}/${index + 1}`,
      resolve,
      around: { patients, fullUrl: textAt(entry, 'fullUrl') },
    };
    if (deletion) context.collector.addNotice(deletion.ids[0].givenId!, { origin: { sent: deletion } });
    else if (!isObject(resource)) continue;
    else if ([...NOTES, 'Bundle'].includes(textAt(resource, 'resourceType') ?? ''))
      yield* readResource(resource, own);
    else others.push([resource, own]);
  }
  // What a note has read is not left out.
  for (const [resource, own] of others) if (!used.has(resource)) yield* readResource(resource, own);
}

async function* readResource(resource: JsonObject, context: Context): Steps {
  const { item, around, collector } = context;
  const type = textAt(resource, 'resourceType') ?? '';
  if (type === 'Bundle') return yield* readBundle(objectsAt(resource, 'entry'), context);
  if (NOTES.includes(type)) {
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
  const { collector, embedded } = reading;
  return readObjects(file, reading, (resource, item, fallbackId) =>
    readResource(resource, { item, fallbackId, resolve: () => undefined, embedded, collector }),
  );
}
