// Tells people apart where notes go straight from files to an export, and none can be given another id afterwards.
import { openSource, readOpened, type ReadOptions, type Source } from '../../formats/read.ts';
import type { Reader } from '../../formats/reader.ts';
import type { Document } from '../../text/document.ts';
import { fullId, idsOf } from '../../text/patient-id.ts';
import { peopleAmong, type Identity } from '../../text/people.ts';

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
    await this.#gather('with-authority', identities);
    // Where all ids are bare, each is already one person.
    if (identities.size > 0) await this.#gather('bare', identities);
    return new Map(
      peopleAmong([...identities.values()]).flatMap(({ name, id, identities: own }) =>
        own.map((ids) => [JSON.stringify(ids), { patient: name, patientKey: fullId(id) }]),
      ),
    );
  }

  async #gather(kind: Reader['patientIds'], identities: Map<string, Identity>): Promise<void> {
    for (const source of this.#sources)
      for await (const opened of openSource(source, this.#options)) {
        await this.#onStep();
        if (!('found' in opened && opened.found.reader.patientIds === kind)) continue;
        for await (const item of readOpened(opened)) {
          await this.#onStep();
          if (item.kind === 'skipped') continue;
          for (const ids of item.documents.map(({ document }) => idsOf(document)))
            if (ids.length > 0) identities.set(JSON.stringify(ids), ids);
        }
      }
  }
}
