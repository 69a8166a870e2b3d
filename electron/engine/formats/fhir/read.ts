// FHIR R4 DocumentReference and DiagnosticReport, alone or in a Bundle. Only what is in the record itself is read.
import type { Sent } from '../../text/origin.ts';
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

class FhirReader {
  readonly #embedded: ReadEmbedded;
  readonly #collector: Collector;

  constructor(embedded: ReadEmbedded, collector: Collector) {
    this.#embedded = embedded;
    this.#collector = collector;
  }

  async *read(
    resource: JsonObject,
    item: string,
    fallbackId: string,
    resolve: Resolve,
    around?: Surroundings,
  ): Steps {
    const type = textAt(resource, 'resourceType') ?? '';
    if (type === 'Bundle') {
      const entries = objectsAt(resource, 'entry');
      const held = new Map<string | undefined, JsonObject>();
      for (const { resource: own, fullUrl } of entries) {
        if (!isObject(own)) continue;
        held.set(`${textAt(own, 'resourceType')}/${textAt(own, 'id')}`, own);
        if (typeof fullUrl === 'string') held.set(shortened(fullUrl), own);
      }
      const patients = patientsIn(entries);
      for (const [index, { resource: own }] of entries.entries()) {
        const deletion = deletionIn(entries[index]);
        if (deletion) this.#collector.addNotice(deletion.ids[0].givenId!, { origin: { sent: deletion } });
        else if (isObject(own))
          yield* this.read(
            own,
            `${item}, entry ${index + 1}`,
            `${fallbackId}/${index + 1}`,
            (reference) => held.get(reference && shortened(reference)),
            { patients, fullUrl: textAt(entries[index], 'fullUrl') },
          );
      }
      return;
    }
    if (type === 'DocumentReference' || type === 'DiagnosticReport') {
      const contained = Map.groupBy(objectsAt(resource, 'contained'), ({ id }) => `#${id}`);
      const near: Resolve = (reference) => contained.get(reference ?? '')?.[0] ?? resolve(reference);
      const patient = fhirPatient(resource, near(textAt(resource, 'subject', 'reference')), around);
      const sent = sentInFhir(resource, around?.fullUrl);
      await this.#collector.attempt(item, () =>
        this.#addNote(resource, item, fallbackId, near, patient, sent),
      );
    } else
      this.#collector.remarkOften(
        `Left out: ${/^[A-Za-z]{1,40}$/.test(type) ? `FHIR ${type} resources` : 'records'}, which are not notes.`,
        item,
      );
    yield;
  }

  async #addNote(
    resource: JsonObject,
    item: string,
    fallbackId: string,
    resolve: Resolve,
    patient: Details,
    sent: Sent,
  ): Promise<void> {
    const attachments = [
      ...objectsAt(resource, 'content')
        .map(({ attachment }) => attachment)
        .filter(isObject),
      ...objectsAt(resource, 'presentedForm'),
    ];
    const problems = new Set<string>();
    const results = [
      ...new Set(objectsAt(resource, 'result').map((result) => resolve(textAt(result, 'reference')))),
    ];
    let text = await this.#attachedText(attachments, resolve, problems);
    if (!text && resource.resourceType === 'DiagnosticReport') {
      const standing = results.filter((result) => !isWithdrawn(result));
      const isAllWithdrawn = results.length > 0 && standing.length === 0 && !textAt(resource, 'conclusion');
      if (isAllWithdrawn) sent.ending = 'withdrawn';
      else if (standing.length < results.length)
        this.#collector.remarkOften('Left out: results that the sender withdrew.', item);
      text = reportedText(resource, isAllWithdrawn ? results : standing);
    }
    const id = textAt(resource, 'id') ?? fallbackId;
    const details = { ...patient, ...detailsOf(resource, attachments), origin: { sent } };
    if (text.trim() === '') {
      if (this.#collector.addNotice(id, details) && sent.ending) return;
      const onlyPoints = results.length > 0 ? ', only references to its results' : '';
      refuse([...problems].join(' ') || `It has no narrative${onlyPoints}.`);
    }
    for (const problem of problems)
      this.#collector.remarkOften(`An attachment was not read. ${problem}`, item);
    this.#collector.addDocument(id, text, null, details);
  }

  /** Attachments of one type are pages or parts; those of another type are the same document again. */
  async #attachedText(attachments: JsonObject[], resolve: Resolve, problems: Set<string>): Promise<string> {
    const rankOf = (attachment: JsonObject): number =>
      [...PREFERRED, ''].findIndex((kind) => (textAt(attachment, 'contentType') ?? '').includes(kind));
    for (const [, alike] of Map.groupBy(
      attachments.toSorted((a, b) => rankOf(a) - rankOf(b)),
      rankOf,
    )) {
      const texts: string[] = [];
      for (const attachment of alike) {
        const holder = textAt(attachment, 'data') ? attachment : resolve(textAt(attachment, 'url'));
        const data = textAt(holder, 'data');
        if (!data) problems.add(textAt(attachment, 'url') ? ONLY_A_REFERENCE : 'Its attachment is empty.');
        else
          await this.#embedded(
            Buffer.from(data, 'base64'),
            textAt(attachment, 'contentType') ?? textAt(holder, 'contentType'),
          ).then(
            (text) => texts.push(text),
            (error) => problems.add(reasonOf(error)),
          );
      }
      if (texts.length > 0) return texts.join('\n\n');
    }
    return '';
  }
}

export function readFhir(file: TextFile, reading: Reading): Steps {
  const { collector, embedded } = reading;
  return readObjects(file, reading, (resource, item, id) => {
    const readEmbedded = embedded((remark) => collector.remarkOften(remark, item));
    return new FhirReader(readEmbedded, collector).read(resource, item, id, () => undefined);
  });
}
