// Tells people apart where notes go straight from files to an export, and none can be given another id afterwards.
import { openSource, readOpened, type ReadFormat } from '../../formats/read.ts';
import type { ReadOptions } from '../../formats/recognise.ts';
import type { Source } from '../../formats/sources.ts';
import type { Document } from '../../text/document.ts';
import { fullId, idsOf } from '../../text/patient-id.ts';
import { peopleAmong, type Identity } from '../../text/people.ts';

const WITH_AUTHORITIES: ReadFormat[] = ['hl7', 'fhir', 'cda'];
const WITH_BARE_IDS: ReadFormat[] = ['table', 'xlsx', 'json-table', 'annotated-json'];

type Named = Pick<Document, 'patient' | 'patientKey'>;

export class PatientsInFiles {
  readonly #sources: Source[];
  readonly #options: ReadOptions;
  readonly #onStep: () => Promise<void>;
  #names: Map<string, Named> | undefined;

  constructor(sources: Source[], options: ReadOptions, onStep: () => Promise<void>) {
    this.#sources = sources;
    this.#options = options;
    this.#onStep = onStep;
  }

  /** The first note that has a patient has the files read for their ids. */
  async named(document: Document): Promise<Document> {
    if (!document.patient) return document;
    this.#names ??= await this.#survey();
    return { ...document, ...this.#names.get(JSON.stringify(idsOf(document))) };
  }

  async #survey(): Promise<Map<string, Named>> {
    const identities = new Map<string, Identity>();
    await this.#gather((format) => WITH_AUTHORITIES.includes(format), identities);
    // Among themselves, bare ids are people as they stand.
    if (identities.size > 0) await this.#gather((format) => WITH_BARE_IDS.includes(format), identities);
    return new Map(
      peopleAmong([...identities.values()]).flatMap(({ name, id, identities: own }) =>
        own.map((ids) => [JSON.stringify(ids), { patient: name, patientKey: fullId(id) }]),
      ),
    );
  }

  async #gather(isWanted: (format: ReadFormat) => boolean, identities: Map<string, Identity>): Promise<void> {
    for (const source of this.#sources)
      for await (const opened of openSource(source, this.#options)) {
        await this.#onStep();
        if (!('found' in opened && isWanted(opened.found.format))) continue;
        for await (const item of readOpened(opened)) {
          await this.#onStep();
          for (const ids of item.kind === 'skipped'
            ? []
            : item.documents.map(({ document }) => idsOf(document)))
            if (ids.length > 0) identities.set(JSON.stringify(ids), ids);
        }
      }
  }
}
