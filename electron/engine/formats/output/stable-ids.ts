// The ids that OMOP and FHIR need. Each is worked out from a hash, and a register keeps two from being the same.
import { hash } from 'node:crypto';
import { spanKey, type Span } from '../../text/document.ts';
import { fullId, idsOf, type PatientId } from '../../text/patient-id.ts';
import type { Exported } from './entities.ts';

/** From a patient's id to the site's own. */
export type Crosswalk = ReadonlyMap<string, string>;
export type NumberKind = 'person' | 'note' | 'terms';

export interface Person {
  /** Stays the same for this person, and is nobody else's. */
  key: string;
  id: PatientId;
  /** The forms in which a crosswalk may list the person, the most exact first. */
  names: string[];
}

/** The ids that have been given out. A workspace stores them; without one, they last for a single export. */
export interface IdRegister {
  /** Runs `work` in one transaction. */
  together<Result>(work: () => Result): Result;
  personOf(document: Exported & { patient: string }): Person;
  /** The key that the note had when it was first exported, which is otherwise `offered`. */
  noteKeyOf(document: Exported, offered: string): string;
  numberOf(kind: NumberKind, key: string): number | undefined;
  /** False if something else has the number. */
  take(kind: NumberKind, key: string, number: number): boolean;
  /** The keys of a note's terms, in the order in which they were first exported. */
  termsOf(key: string): string[];
  saveTerms(key: string, terms: string[]): void;
}

export const keyFrom = (...parts: unknown[]): string =>
  hash('sha256', JSON.stringify(parts), 'hex').slice(0, 32);

/** The person of a note that is not stored in a workspace. */
export function personInFile(document: Exported & { patient: string }): Person {
  const { patient, patientKey = patient } = document;
  const id = idsOf(document).find((own) => fullId(own) === patientKey) ?? {
    value: patientKey,
    authority: '',
  };
  return { key: keyFrom('person', patientKey), id, names: [patientKey, patient] };
}

export const siteIdOf = (person: Person | undefined, crosswalk: Crosswalk | undefined): string | undefined =>
  person?.names.map((name) => crosswalk?.get(name)).find(Boolean);

function inMemoryRegister(): IdRegister {
  const numbers = new Map<string, number>();
  const taken = new Set<string>();
  return {
    together: (work) => work(),
    personOf: personInFile,
    noteKeyOf: (_, offered) => offered,
    numberOf: (kind, key) => numbers.get(kind + key),
    take(kind, key, number) {
      if (taken.has(kind + number)) return false;
      taken.add(kind + number);
      numbers.set(kind + key, number);
      return true;
    },
    termsOf: () => [],
    saveTerms() {},
  };
}

/** OMOP's ids are 32-bit integers. A site's own are kept up to here, and made-up ones lie above. */
const MOST_KEPT = 2_000_000_000;
const LIMIT = 2 ** 31;
/** A note's terms are numbered in runs, which lie above the numbers that a site's own terms have. */
const RUN = 32;
const RANGES: Record<NumberKind, [first: number, end: number]> = {
  person: [MOST_KEPT + 1, LIMIT],
  note: [MOST_KEPT + 1, LIMIT],
  terms: [1_000_000_000 / RUN, LIMIT / RUN],
};
const GROUP = { notes: 200, characters: 1_000_000 };

/** A note with what its ids are made from. */
export interface Keyed {
  document: Exported;
  key: string;
  person: Person | undefined;
}

export class StableIds {
  readonly #register: IdRegister;
  /** How often each note has come, since files may hold the same one twice. */
  readonly #met = new Map<string, number>();

  constructor(register = inMemoryRegister()) {
    this.#register = register;
  }

  /** Notes are taken in groups, because each saving of the register waits for the disk. */
  async *map<Result>(
    documents: AsyncIterable<Exported>,
    write: (note: Keyed) => Result,
  ): AsyncGenerator<Result> {
    const group: Exported[] = [];
    let characters = 0;
    const written = (): Result[] =>
      this.#register.together(() => group.splice(0).map((document) => write(this.#keyed(document))));
    for await (const document of documents) {
      characters += document.text.length;
      if (group.push(document) < GROUP.notes && characters < GROUP.characters) continue;
      characters = 0;
      yield* written();
    }
    yield* written();
  }

  #keyed(document: Exported): Keyed {
    const { id, patient, date, text } = document;
    const person = patient ? this.#register.personOf({ ...document, patient }) : undefined;
    const key = this.#register.noteKeyOf(document, keyFrom('note', id, person?.key, date, text));
    const earlier = this.#met.get(key) ?? 0;
    this.#met.set(key, earlier + 1);
    return { document, person, key: earlier > 0 ? keyFrom(key, earlier) : key };
  }

  /** `own` is the site's id, which serves if it is a plain number that nothing else has taken. */
  numberOf(kind: NumberKind, key: string, own = ''): number {
    const known = this.#register.numberOf(kind, key);
    if (known !== undefined) return known;
    const isPlain = /^[1-9]\d*$/.test(own) && Number(own) <= MOST_KEPT;
    if (isPlain && this.#register.take(kind, key, Number(own))) return Number(own);
    const [first, end] = RANGES[kind];
    for (let source = key; ; source = keyFrom(source)) {
      const number = first + (parseInt(source.slice(0, 12), 16) % (end - first));
      if (this.#register.take(kind, key, number)) return number;
    }
  }

  /** Each model's reading of a note has numbers of its own, and a filter changes none of them. */
  termNumbers({ document, key: noteKey }: Keyed, reader: string, spans: Span[]): number[] {
    const key = keyFrom(noteKey, reader);
    const places = new Map(this.#register.termsOf(key).map((term, at) => [term, at]));
    const known = places.size;
    const runs = new Map<number, number>();
    // Salted with the note's text, so that a term's key reveals nothing once the note is erased.
    const salt = keyFrom('salt', document.text);
    const numbers = spans.map((span) => {
      const term = keyFrom(salt, spanKey(span)).slice(0, 16);
      const at = places.getOrInsert(term, places.size);
      const run = runs.getOrInsertComputed(Math.floor(at / RUN), (own) =>
        this.numberOf('terms', keyFrom(key, own)),
      );
      return RUN * run + (at % RUN);
    });
    if (places.size > known) this.#register.saveTerms(key, [...places.keys()]);
    return numbers;
  }
}
