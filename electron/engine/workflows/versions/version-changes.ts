// Puts one version of a note in another's place, or withdraws it, and records what the user should know of that.
import type { Retirement, VersionTally } from '../../../contract/versions.ts';
import { counted } from '../../formats/wording.ts';
import { setSplit } from '../../store/documents.ts';
import { isUndecided, markPossible, movePossibleVersions } from '../../store/versions/possible-versions.ts';
import { moveSentRows } from '../../store/versions/sent-ids.ts';
import {
  joinSeries,
  markPlaced,
  newestOf,
  setRecordId,
  setRetired,
  versionOf,
  type Version,
} from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { carryWork, type Carried, type CarryOptions } from './carried-work.ts';

function changesBetween(earlier: Version, later: Version): string {
  const names = { textHash: 'text', patient: 'patient', date: 'date', type: 'type' } as const;
  const fields = Object.keys(names) as (keyof typeof names)[];
  const changed = fields.filter((field) => earlier[field] !== later[field]);
  const list = new Intl.ListFormat('en-GB').format(changed.map((field) => names[field]));
  return list && `, with another ${list}`;
}

function describeCarried({ annotations, corrections, isReopened, aside }: Carried): string[] {
  const listed = (outcome: 'carried' | 'left'): string =>
    [
      annotations[outcome] && counted(annotations[outcome], 'annotation'),
      corrections[outcome] && counted(corrections[outcome], 'correction'),
    ]
      .filter((part) => part)
      .join(' and ');
  return [
    listed('carried') && `Carried over: ${listed('carried')}.`,
    listed('left') && `Not carried over, and kept with the earlier version: ${listed('left')}.`,
    isReopened && 'It has many new words, so it is no longer marked finished.',
    aside && `Its file's annotations are kept in the layer "${aside}".`,
  ].filter((sentence): sentence is string => Boolean(sentence));
}

/** Call its methods inside a transaction. */
export class VersionChanges {
  readonly tally: Omit<VersionTally, 'undecided'> = { replaced: 0, withdrawn: 0, leftBehind: 0 };
  /** The notes whose files had annotations that did not fit them. */
  readonly withLostSpans = new Set<number>();
  readonly #workspace: Workspace;
  readonly #remarks: string[] = [];
  readonly #asked = new Set<number>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get hasRemarks(): boolean {
    return this.#remarks.length > 0;
  }

  remark(remark: string): void {
    this.#remarks.push(remark);
  }

  /** What the user should know of all that was done since the last time. */
  takeRemarks(): string[] {
    return this.#remarks.splice(0);
  }

  /** Of two notes, one replaces the other. Nothing happens if they are versions of one already. */
  replace(earlierId: number, laterId: number, isChosen = false): void {
    const [earlier, later] = [earlierId, laterId].map((id) => newestOf(this.#workspace, id));
    if (earlier.id === later.id) return;
    const hasSameId = earlier.givenId === later.givenId;
    // Of `a` and `a~2`, the note goes by `a`.
    const [recordId] = [earlier.recordId, later.recordId].sort(
      (a, b) => a.length - b.length || (a < b ? -1 : 1),
    );
    const opening =
      isChosen || later.id > earlier.id
        ? `"${hasSameId ? recordId : later.recordId}" is a new version${hasSameId ? '' : ` of "${earlier.recordId}"`}${changesBetween(earlier, later)}. The earlier one is kept, and no longer counts.`
        : `A later version${hasSameId ? '' : ` of "${earlier.recordId}"`} is here already, as "${later.recordId}". The earlier one is kept, and does not count.`;
    this.#supersede(earlier, later, opening, { hasLostSpans: this.withLostSpans.has(later.id) });
    joinSeries(this.#workspace, earlier, later);
    for (const { id } of hasSameId ? [earlier, later] : []) setRecordId(this.#workspace, id, recordId);
  }

  /** A new reading of a record stands where its earlier reading stood, and counts only if that did. */
  readAnew(earlier: Version, id: number): void {
    if (earlier.retired === 'replaced') {
      const own = versionOf(this.#workspace, id);
      carryWork(this.#workspace, earlier, own);
      if (earlier.split && !own.split) setSplit(this.#workspace, id, earlier.split);
      setRetired(this.#workspace, id, 'replaced');
      joinSeries(this.#workspace, earlier, own);
      setRecordId(this.#workspace, id, earlier.recordId);
    } else this.replace(earlier.id, id);
    if (earlier.retired) {
      setRetired(this.#workspace, id, earlier.retired);
      this.remark(
        `"${earlier.recordId}" was read anew. It had been ${earlier.retired}, and still does not count.`,
      );
    }
    if (earlier.placed) markPlaced(this.#workspace, id);
    moveSentRows(this.#workspace, earlier.id, id);
  }

  /** An earlier version becomes the newest again. */
  bringBack(id: number): void {
    const own = versionOf(this.#workspace, id);
    const newest = newestOf(this.#workspace, id);
    if (own.id === newest.id) return;
    const opening = `An earlier version of "${newest.recordId}" is the newest again. The other is kept, and no longer counts.`;
    this.#supersede(newest, own, opening, { isReturn: true });
    if (own.givenId === newest.givenId) setRecordId(this.#workspace, id, newest.recordId);
    setRetired(this.#workspace, id, null);
  }

  /** For a note's newest version. Null makes it count again. */
  withdrawOrRestore(note: Version, retired: Exclude<Retirement, 'replaced'> | null): void {
    if (note.retired === retired) return;
    setRetired(this.#workspace, note.id, retired);
    if (retired && !note.retired) this.tally.withdrawn++;
    this.remark(
      retired
        ? `Its sender has ${retired === 'withdrawn' ? 'withdrawn' : 'replaced'} "${note.recordId}". It is kept${note.edited ? ' with its annotations' : ''}, and does not count.`
        : `Its sender has issued "${note.recordId}" again, so it counts.`,
    );
  }

  /** Both count until a person decides. */
  ask(otherId: number, id: number): void {
    const [other, own] = [otherId, id].map((one) => newestOf(this.#workspace, one));
    if (other.id === own.id || other.retired || own.retired || own.placed) return;
    markPossible(this.#workspace, own.id, other.id);
    this.#asked.add(own.id);
    this.remark(
      `It cannot be told whether "${own.recordId}" and "${other.recordId}" are versions of one note. Both count until you choose.`,
    );
  }

  /** A later message may have answered a question. */
  countUndecided(): number {
    return [...this.#asked].filter((id) => isUndecided(this.#workspace, id)).length;
  }

  #supersede(earlier: Version, later: Version, opening: string, how: CarryOptions): void {
    const carried = carryWork(this.#workspace, earlier, later, how);
    // Otherwise a corrected test note would be learned from.
    if (earlier.split && !later.split) setSplit(this.#workspace, later.id, earlier.split);
    setRetired(this.#workspace, earlier.id, 'replaced');
    if (this.#asked.delete(earlier.id)) this.#asked.add(later.id);
    movePossibleVersions(this.#workspace, earlier.id, later.id);
    this.tally.replaced++;
    if (carried) this.tally.leftBehind += carried.annotations.left + carried.corrections.left;
    this.remark([opening, ...(carried ? describeCarried(carried) : [])].join(' '));
  }
}
