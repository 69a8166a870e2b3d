// Once an import has read all of its files, pairs each new record with the stored one that it may replace.
// Only then is it known which rows a file no longer has.
import { existsSync, statSync } from 'node:fs';
import { textOf } from '../../store/documents.ts';
import type { Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { finishedName, type Origin } from '../../text/origin.ts';
import { acrossFiles, clashOf, isOtherPatient, withinFile, type Pair, type Verdict } from './evidence.ts';
import type { Meetings } from './meetings.ts';

export interface Arrival {
  id: number;
  path: string;
  idFrom: Origin['idFrom'];
}

export interface Finding extends Arrival {
  verdict: Verdict;
  otherId?: number;
  clash?: ReturnType<typeof clashOf>;
}

/** Of the notes in other files that share something with a record, so that the time grows only with their number. */
const MOST_COMPARED = 3;

/** What two versions may share, the most telling first. Null where that tells nothing. */
const LIKENESSES: ((note: Version) => string | null)[] = [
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
export class NamesakeReview {
  readonly #workspace: Workspace;
  readonly #meetings: Meetings;
  readonly #notes: Version[];
  readonly #arrivals: Map<number, Arrival>;
  readonly #findings = new Map<number, Finding>();
  readonly #replaced = new Set<number>();
  /** How many of the notes each file has with each id. */
  readonly #sharing = new Map<string, number>();

  /** `notes` are in the order of import, and have the arrivals among them. */
  constructor(workspace: Workspace, meetings: Meetings, notes: Version[], arrivals: Arrival[]) {
    this.#workspace = workspace;
    this.#meetings = meetings;
    this.#notes = notes;
    this.#arrivals = new Map(arrivals.map((arrival) => [arrival.id, arrival]));
  }

  *findings(): Generator<Finding> {
    const bySource = Map.groupBy(this.#notes, ({ source }) => finishedName(source));
    const fresh = this.#notes.filter(({ id }) => this.#arrivals.has(id));
    for (const [path, own] of Map.groupBy(fresh, ({ id }) => this.#arrivals.get(id)!.path)) {
      const sameFile = bySource.get(finishedName(path)) ?? [];
      for (const note of sameFile.filter((one) => this.#meetings.isIn(one, path)))
        this.#sharing.set(`${note.givenId}\n${path}`, this.#countSharing(note, path) + 1);
      const gone = sameFile.filter((note) => note.id < own[0].id && this.#meetings.isGoneFrom(note, path));
      this.#pairWithinFile(gone, own, path);
    }

    const seen = LIKENESSES.map(() => new Map<string | null, Version[]>());
    for (const note of this.#notes) {
      const buckets = LIKENESSES.map((keyOf, at) =>
        keyOf(note) ? seen[at].getOrInsert(keyOf(note), []) : [],
      );
      const arrival = this.#arrivals.get(note.id);
      if (arrival) {
        const near = new Set(buckets.flatMap((bucket) => bucket.slice(-MOST_COMPARED).reverse()));
        yield this.#findings.get(note.id) ?? this.#compare(note, arrival, [...near]);
      }
      for (const bucket of buckets) bucket.push(note);
    }
  }

  #countSharing({ givenId }: Version, path: string): number {
    return this.#sharing.get(`${givenId}\n${path}`) ?? 0;
  }

  #pairOf(stored: Version, fresh: Version, isShared: boolean): Pair {
    const { idFrom, path } = this.#arrivals.get(fresh.id)!;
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
    return { ...this.#arrivals.get(pair.fresh.id)!, verdict, otherId: pair.stored.id, clash: clashOf(pair) };
  }

  /** A pair is made only where one note on each side has a likeness. What is left over is asked about. */
  #pairWithinFile(gone: Version[], fresh: Version[], path: string): void {
    const isEdit = this.#meetings.keptBy(path) > 0;
    const shared = Map.groupBy(gone, ({ givenId }) => givenId);
    const left = new Set(gone.filter(({ id }) => !this.#replaced.has(id)));
    for (const keyOf of LIKENESSES) {
      const candidates = Map.groupBy(left, keyOf);
      for (const [key, own] of Map.groupBy(
        fresh.filter(({ id }) => !this.#findings.has(id)),
        keyOf,
      )) {
        const others = (key && candidates.get(key)) || [];
        const isLast = keyOf === LIKENESSES.at(-1);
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

  #compare(note: Version, arrival: Arrival, near: Version[]): Finding {
    const { path, idFrom } = arrival;
    const namesakes = near.filter(({ id, givenId }) => givenId === note.givenId && !this.#replaced.has(id));
    const { inFile = [], elsewhere = [] } = Object.groupBy(namesakes, (other) =>
      this.#meetings.isIn(other, path) ? 'inFile' : 'elsewhere',
    );
    const judged = elsewhere.map((other) => {
      const isShared =
        inFile.length > 0 || elsewhere.some((one) => one !== other && one.source === other.source);
      const pair = this.#pairOf(other, note, isShared);
      return { pair, verdict: acrossFiles(pair, () => !existsSync(other.source)) };
    });
    const { later = [], unsure = [] } = Object.groupBy(judged, ({ verdict }) => verdict);
    if (later.length === 1) {
      // Of two files in one import, the later by name must not be the older on the disk.
      const { stored } = later[0].pair;
      const isOlder =
        stored.id >= this.#meetings.firstAdded && changedAt(path) + 2000 < changedAt(stored.source);
      return this.#found(later[0].pair, isOlder ? 'unsure' : 'later');
    }
    const doubted = [...later, ...unsure].at(0);
    if (doubted) return this.#found(doubted.pair, 'unsure');
    const twin = inFile.find(
      (stored) => !isOtherPatient({ stored, fresh: note }) && !this.#isCopy(stored, note),
    );
    if (twin && idFrom === undefined) return { ...arrival, verdict: 'unsure', otherId: twin.id };
    return judged.length > 0 ? this.#found(judged[0].pair, 'apart') : { ...arrival, verdict: 'apart' };
  }

  /** Only their annotations differ. */
  #isCopy(stored: Version, fresh: Version): boolean {
    return LIKENESSES[0](stored) === LIKENESSES[0](fresh) && stored.type === fresh.type;
  }
}
