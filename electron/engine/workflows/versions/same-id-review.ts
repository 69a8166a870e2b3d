// Once an import has read all of its files, pairs each new record with the stored one that it may replace.
// Only then is it known which rows a file no longer has.
import { existsSync, statSync } from 'node:fs';
import { textOf } from '../../store/documents.ts';
import type { Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { finishedName, type Origin } from '../../text/origin.ts';
import { acrossFiles, clashOf, isOtherPatient, withinFile, type Pair, type Verdict } from './evidence.ts';
import type { SeenNotes } from './seen-notes.ts';

export interface NewRecord {
  id: number;
  path: string;
  idFrom: Origin['idFrom'];
}

export interface Finding extends NewRecord {
  verdict: Verdict;
  otherId?: number;
  clash?: ReturnType<typeof clashOf>;
}

/** A record is compared with only this many notes for each key, so that the time stays linear. */
const MOST_COMPARED = 3;

/** What two versions may share, the most telling first. Null where that tells nothing. */
const MATCH_KEYS: ((note: Version) => string | null)[] = [
  ({ textHash, patient, date }) => `${textHash} ${patient} ${date}`,
  ({ textHash }) => textHash,
  ({ patient, date, type }) => patient && `${patient}\n${date} ${type}`,
  ({ patient, givenId }) => patient && `${patient}\n${givenId}`,
  ({ givenId }) => givenId,
];

function changedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return NaN;
  }
}

/** Reviews the notes that share one id, or the positions of one file. */
export class SameIdReview {
  readonly #workspace: Workspace;
  readonly #seen: SeenNotes;
  readonly #notes: Version[];
  readonly #newRecords: Map<number, NewRecord>;
  readonly #findings = new Map<number, Finding>();
  readonly #replaced = new Set<number>();
  /** How many of the notes each file has with each id. */
  readonly #sharing = new Map<string, number>();

  /** `notes` are in the order of import, and have the new records among them. */
  constructor(workspace: Workspace, seen: SeenNotes, notes: Version[], newRecords: NewRecord[]) {
    this.#workspace = workspace;
    this.#seen = seen;
    this.#notes = notes;
    this.#newRecords = new Map(newRecords.map((newRecord) => [newRecord.id, newRecord]));
  }

  *findings(): Generator<Finding> {
    const bySource = Map.groupBy(this.#notes, ({ source }) => finishedName(source));
    const fresh = this.#notes.filter(({ id }) => this.#newRecords.has(id));
    for (const [path, own] of Map.groupBy(fresh, ({ id }) => this.#newRecords.get(id)!.path)) {
      const sameFile = bySource.get(finishedName(path)) ?? [];
      for (const note of sameFile.filter((one) => this.#seen.isIn(one, path)))
        this.#sharing.set(`${note.givenId}\n${path}`, this.#countSharing(note, path) + 1);
      const gone = sameFile.filter((note) => note.id < own[0].id && this.#seen.isGoneFrom(note, path));
      this.#pairWithinFile(gone, own, path);
    }

    const byKey = MATCH_KEYS.map(() => new Map<string | null, Version[]>());
    for (const note of this.#notes) {
      const buckets = MATCH_KEYS.map((keyOf, at) =>
        keyOf(note) ? byKey[at].getOrInsert(keyOf(note), []) : [],
      );
      const newRecord = this.#newRecords.get(note.id);
      if (newRecord) {
        const near = new Set(buckets.flatMap((bucket) => bucket.slice(-MOST_COMPARED).reverse()));
        yield this.#findings.get(note.id) ?? this.#compare(note, newRecord, [...near]);
      }
      for (const bucket of buckets) bucket.push(note);
    }
  }

  #countSharing({ givenId }: Version, path: string): number {
    return this.#sharing.get(`${givenId}\n${path}`) ?? 0;
  }

  #pairOf(stored: Version, fresh: Version, isShared: boolean): Pair {
    const { idFrom, path } = this.#newRecords.get(fresh.id)!;
    let texts: [string, string] | undefined;
    return {
      stored,
      fresh,
      idFrom: idFrom ?? (isShared || this.#countSharing(fresh, path) > 1 ? 'encounter' : undefined),
      texts: () => (texts ??= [textOf(this.#workspace, stored.id), textOf(this.#workspace, fresh.id)]),
    };
  }

  #found(pair: Pair, verdict: Verdict): Finding {
    if (verdict === 'later') this.#replaced.add(pair.stored.id);
    const record = this.#newRecords.get(pair.fresh.id)!;
    return { ...record, verdict, otherId: pair.stored.id, clash: clashOf(pair) };
  }

  /** A pair is made only where one note on each side has the key. What is left over is asked about. */
  #pairWithinFile(gone: Version[], fresh: Version[], path: string): void {
    const isEdit = this.#seen.keptBy(path) > 0;
    const shared = Map.groupBy(gone, ({ givenId }) => givenId);
    const left = new Set(gone.filter(({ id }) => !this.#replaced.has(id)));
    for (const keyOf of MATCH_KEYS) {
      const candidates = Map.groupBy(left, keyOf);
      for (const [key, own] of Map.groupBy(
        fresh.filter(({ id }) => !this.#findings.has(id)),
        keyOf,
      )) {
        const others = (key && candidates.get(key)) || [];
        const isLast = keyOf === MATCH_KEYS.at(-1);
        const isSingle = others.length === 1 && own.length === 1;
        for (const [at, note] of isSingle || isLast ? own.slice(0, others.length).entries() : []) {
          const pair = this.#pairOf(others[at], note, shared.get(others[at].givenId)!.length > 1);
          const verdict = withinFile(pair, isEdit);
          if (verdict === 'apart' && !isLast) continue;
          this.#findings.set(
            note.id,
            this.#found(pair, isSingle || verdict === 'apart' ? verdict : 'unsure'),
          );
          left.delete(others[at]);
        }
      }
    }
  }

  #compare(note: Version, newRecord: NewRecord, near: Version[]): Finding {
    const { path, idFrom } = newRecord;
    const sameId = near.filter(({ id, givenId }) => givenId === note.givenId && !this.#replaced.has(id));
    const { inFile = [], elsewhere = [] } = Object.groupBy(sameId, (other) =>
      this.#seen.isIn(other, path) ? 'inFile' : 'elsewhere',
    );
    const compared = elsewhere.map((other) => {
      const isShared =
        inFile.length > 0 || elsewhere.some((one) => one !== other && one.source === other.source);
      const pair = this.#pairOf(other, note, isShared);
      return { pair, verdict: acrossFiles(pair, () => !existsSync(other.source)) };
    });
    const { later = [], unsure = [] } = Object.groupBy(compared, ({ verdict }) => verdict);
    if (later.length === 1) {
      // Of two files in one import, the later by name must not be the older on the disk.
      const { stored } = later[0].pair;
      const isOlder = stored.id >= this.#seen.firstAdded && changedAt(path) + 2000 < changedAt(stored.source);
      return this.#found(later[0].pair, isOlder ? 'unsure' : 'later');
    }
    const doubted = [...later, ...unsure].at(0);
    if (doubted) return this.#found(doubted.pair, 'unsure');
    const sibling = inFile.find(
      (stored) => !isOtherPatient({ stored, fresh: note }) && !this.#isCopy(stored, note),
    );
    if (sibling && idFrom === undefined) return { ...newRecord, verdict: 'unsure', otherId: sibling.id };
    return compared.length > 0 ? this.#found(compared[0].pair, 'apart') : { ...newRecord, verdict: 'apart' };
  }

  /** Only their annotations differ. */
  #isCopy(stored: Version, fresh: Version): boolean {
    return MATCH_KEYS[0](stored) === MATCH_KEYS[0](fresh) && stored.type === fresh.type;
  }
}
