// Enters each message under its sender's ids. A text is compared only with the latest so far, so the order of arrival
// decides nothing that the messages themselves tell.
import { textOf } from '../../store/documents.ts';
import { notesWithoutSenderIds } from '../../store/versions/candidates.ts';
import {
  addSentRow,
  patientHash,
  rowsReplacedBy,
  rowsWithKey,
  saveSentRow,
  sentRow,
  type RowKey,
  type SenderFacts,
  type SentRow,
} from '../../store/versions/sent-ids.ts';
import { newestOf, versionOf, type Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Document } from '../../text/document.ts';
import { compareOrders, shortHash, type Sent, type SentId } from '../../text/origin.ts';
import { areAlike, beginsAlike, holdsText } from '../../text/unchanged-words.ts';
import type { SeenNotes } from './seen-notes.ts';
import { agree, applyLinks, endingOf, isSameIssuer, rowsOfSameId } from './sender-links.ts';
import type { VersionChanges } from './version-changes.ts';

export interface Message {
  document: Document;
  sent: Sent;
  path: string;
  /** Its text as it is stored. A notice has none. */
  note?: { id: number; isNew: boolean };
}

const hashed = (text: string | undefined): number | undefined => (text ? shortHash(text) : undefined);

const saidOf = (sent: Sent, { authority }: SentId): SenderFacts => ({
  standard: sent.standard,
  authority: hashed(authority),
  sender: hashed(sent.sender),
  part: hashed(sent.part),
});

function rowKeyOf(corpusId: number, { document, sent }: Message, id: SentId): RowKey {
  return { corpusId, key: shortHash(id.key), patient: patientHash(document.patient), said: saidOf(sent, id) };
}

export function isRowOf(row: SentRow, sent: Sent, id: SentId): boolean {
  return row.key === shortHash(id.key) && isSameIssuer(row.said, saidOf(sent, id));
}

/** Positive if the message's text is later than the row's. A text that comes only to be withdrawn is never the later. */
function orderAgainst({ order, stage, ending }: Sent, said: SenderFacts): number {
  if (ending) return -1;
  if (said.order) return compareOrders(order, said.order);
  return stage === 'preliminary' && !said.ending ? -1 : 1;
}

export class SenderVersions {
  readonly #workspace: Workspace;
  readonly #corpusId: number;
  readonly #changes: VersionChanges;
  readonly #seen: SeenNotes;
  /** The rows that the message at hand has changed. */
  readonly #changed = new Set<number>();
  #mayReturn = false;

  constructor(workspace: Workspace, corpusId: number, changes: VersionChanges, seen: SeenNotes) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
    this.#changes = changes;
    this.#seen = seen;
  }

  /** Call inside a transaction. `mayReturn`: it is an earlier version, and only its arrival made it so. */
  follow(message: Message): { isNews: boolean; mayReturn: boolean } {
    const { sent, note } = message;
    this.#changed.clear();
    this.#mayReturn = false;
    const aliases = [...(sent.aliases ?? [])];
    const affectsOthers = sent.ending || sent.replaces?.length;
    if (sent.ids.length === 0 && note && affectsOthers) aliases.unshift({ key: `note/${note.id}` });
    const rows = [
      ...sent.ids.map((id) => this.#enter(message, id)),
      // A shared accession number must not withdraw the other reports that have it.
      ...(note || sent.ids.length === 0 ? aliases.map((id) => this.#enterAlias(message, id)) : []),
    ];
    for (const [ids, isInDoubt] of [
      [sent.replaces, undefined],
      [sent.mayReplace, true],
    ] as const)
      for (const parent of rows.length > 0 ? (ids ?? []) : [])
        for (const row of this.#rowsAbout(message, parent))
          this.#save({
            ...row,
            successorId: rows.at(sent.ids.length - 1)!.id,
            said: { ...row.said, isInDoubt },
          });

    const due = [...this.#changed].flatMap((id) => {
      const waiting = rowsOfSameId(this.#workspace, sentRow(this.#workspace, id)).filter(
        ({ documentId }) => documentId === null,
      );
      return [...rowsReplacedBy(this.#workspace, id), ...waiting].map((row) => row.id).concat(id);
    });
    for (const id of new Set(due)) applyLinks(this.#workspace, this.#changes, id);
    return { isNews: this.#changed.size > 0, mayReturn: this.#mayReturn };
  }

  #save(row: SentRow): SentRow {
    if (saveSentRow(this.#workspace, row)) this.#changed.add(row.id);
    return row;
  }

  #add(rowKey: RowKey, documentId: number | null = null): SentRow {
    const row = addSentRow(this.#workspace, { ...rowKey, documentId });
    this.#changed.add(row.id);
    return row;
  }

  #ownRows({ document }: Message, rowKey: RowKey): SentRow[] {
    return rowsOfSameId(this.#workspace, rowKey).filter(
      ({ patient, documentId }) =>
        patient === rowKey.patient &&
        (documentId === null ||
          versionOf(this.#workspace, documentId).patient === (document.patient ?? null)),
    );
  }

  /** Notes that were stored before senders' ids were kept. */
  #withoutSenderIds({ document, note }: Message, { givenId }: SentId): Version[] {
    if (givenId === undefined) return [];
    return notesWithoutSenderIds(this.#workspace, this.#corpusId, givenId).filter(
      ({ id, patient }) => id !== note?.id && id < this.#seen.firstAdded && agree(patient, document.patient),
    );
  }

  /** The rows of an id that a message speaks of, made if there are none. */
  #rowsAbout(message: Message, id: SentId): SentRow[] {
    const rowKey = rowKeyOf(this.#corpusId, message, id);
    const isOwn = message.sent.ids.includes(id);
    const adopted = this.#withoutSenderIds(message, id)
      .filter(({ type }) => !isOwn || agree(type, message.document.type))
      .map((note) => this.#add({ ...rowKey, patient: patientHash(note.patient) }, note.id));
    const rows = this.#ownRows(message, rowKey);
    return rows.length + adopted.length > 0
      ? [...new Map([...rows, ...adopted].map((row) => [row.id, row])).values()]
      : [this.#add(rowKey)];
  }

  #end(row: SentRow, { ending, order }: Sent): SentRow {
    const before = row.said.ending;
    const lead = before ? compareOrders(order, before.order) : 1;
    const isLater = lead > 0 || (lead === 0 && ending === 'withdrawn');
    return ending && isLater
      ? this.#save({ ...row, said: { ...row.said, ending: { kind: ending, order } } })
      : row;
  }

  #withText(row: SentRow, { sent, note }: Message): SentRow {
    const text = sent.ending ? {} : { order: sent.order, stage: sent.stage, lacksReport: sent.lacksReport };
    return this.#save({ ...row, documentId: note!.id, said: { ...row.said, ...text } });
  }

  #enterAlias(message: Message, id: SentId): SentRow {
    const { note, sent } = message;
    const rowKey = rowKeyOf(this.#corpusId, message, id);
    const series = (documentId: number): number => versionOf(this.#workspace, documentId).series;
    const row =
      this.#ownRows(message, rowKey).findLast(
        ({ documentId }) => documentId === null || !note || series(documentId) === series(note.id),
      ) ?? this.#add(rowKey);
    const held = note && row.documentId === null ? this.#withText(row, message) : row;
    return sent.ids.length === 0 ? this.#end(held, sent) : held;
  }

  #enter(message: Message, id: SentId): SentRow {
    const { note, sent, document } = message;
    const rowKey = rowKeyOf(this.#corpusId, message, id);
    const rows =
      sent.ending || !note
        ? this.#rowsAbout(message, id).map((row) => this.#end(row, sent))
        : this.#ownRows(message, rowKey);
    if (!note) return rows.at(-1)!;

    const own = versionOf(this.#workspace, note.id);
    const known = rows.findLast(
      ({ documentId }) => documentId !== null && versionOf(this.#workspace, documentId).series === own.series,
    );
    if (known) return this.#enterKnownText(known, message, own);
    if (rows.length === 0) {
      const type = document.type ?? null;
      const older = this.#withoutSenderIds(message, id).filter((one) => one.type === type);
      if (older.length === 1 && note.isNew) rows.push(this.#add(rowKey, older[0].id));
      else if (older.length > 0 && note.isNew) this.#changes.ask(older.at(-1)!.id, note.id);
    }
    // An addendum that stands beside the report is not what a correction replaces.
    const main = rows.filter(({ said }) => said.stage !== 'addendum');
    const row =
      main.findLast(({ said }) => said.lacksReport === sent.lacksReport) ?? main.at(-1) ?? rows.at(-1);
    if (row?.documentId) return this.#enterOtherText(row, message, own, rowKey, rows);
    const held = this.#withText(row ?? this.#add(rowKey), message);
    if (!own.placed) this.#checkOtherPatients(held, message, own);
    return held;
  }

  /** A text that is already among the row's versions. */
  #enterKnownText(row: SentRow, message: Message, own: Version): SentRow {
    const lead = orderAgainst(message.sent, row.said);
    if (lead === 0) this.#mayReturn ||= own.retired === 'replaced' && row.successorId === null;
    if (lead <= 0) return row;
    const isRowNewest = newestOf(this.#workspace, own.id).id === row.documentId;
    if (isRowNewest && row.successorId === null && !own.placed) this.#changes.bringBack(own.id);
    return this.#withText(row, message);
  }

  /** Another text with the same id and patient. */
  #enterOtherText(row: SentRow, message: Message, own: Version, rowKey: RowKey, rows: SentRow[]): SentRow {
    const { sent, document, path, note } = message;
    const other = versionOf(this.#workspace, row.documentId!);
    const lead = orderAgainst(sent, row.said);
    const text = textOf(this.#workspace, other.id);
    const isLater = lead > 0 || (lead === 0 && (note!.isNew || own.id > other.id));
    const [earlierText, laterText] = isLater ? [text, document.text] : [document.text, text];
    const stages = [sent.stage, row.said.stage];
    const [earlierSaid, laterSaid] = isLater ? [row.said, sent] : [sent, row.said];
    const isPartial = stages.includes('addendum') || (laterSaid.lacksReport && !earlierSaid.lacksReport);
    const onlyAdds = isPartial && !sent.ending && !holdsText(laterText, earlierText);
    const isSameDay = other.date === own.date;
    // Some senders give one setId to documents of every kind, or one order number to every visit.
    const isVersion =
      (stages.some((stage) => stage) && (sent.standard !== 'cda' || other.type === own.type)) ||
      (sent.ending ?? row.said.ending) !== undefined ||
      this.#seen.isGoneFrom(other, path) ||
      (sent.standard !== 'cda' && isSameDay && own.date !== null) ||
      (isSameDay || sent.standard === 'fhir' ? areAlike : beginsAlike)(text, document.text);
    if (own.placed || onlyAdds || !isVersion) {
      if (!own.placed && !onlyAdds) this.#changes.ask(other.id, own.id);
      return this.#withText(
        this.#add({ ...rowKey, said: { ...rowKey.said, ending: row.said.ending } }),
        message,
      );
    }
    // Under an id that was itself replaced, even a later text is no longer the newest.
    const isOverruled = row.successorId !== null && other.retired === 'replaced';
    if (isLater && !isOverruled) this.#changes.replace(other.id, own.id);
    else this.#changes.replace(own.id, other.id);
    // A whole report takes in the addenda that it repeats.
    for (const { documentId, said } of isLater ? rows : [])
      if (
        documentId !== null &&
        said.stage === 'addendum' &&
        holdsText(document.text, textOf(this.#workspace, documentId))
      )
        this.#changes.replace(documentId, own.id);
    return isLater ? this.#withText(row, message) : row;
  }

  /** The first text under an id and patient may be another patient's report, put right. */
  #checkOtherPatients(row: SentRow, { sent, document, path }: Message, own: Version): void {
    const rows = rowsWithKey(this.#workspace, row).filter(
      ({ id, documentId, said }) => id !== row.id && documentId !== null && agree(said.part, row.said.part),
    );
    const sameId = rows.findLast(({ said }) => isSameIssuer(said, row.said));
    if (!sameId) {
      const samePatient = rows.findLast(
        ({ documentId }) => versionOf(this.#workspace, documentId!).patient === own.patient,
      );
      if (samePatient) this.#changes.ask(samePatient.documentId!, own.id);
      return;
    }
    const other = versionOf(this.#workspace, sameId.documentId!);
    const isCorrection =
      [sent.stage, sameId.said.stage].includes('correction') || this.#seen.isGoneFrom(other, path);
    const isSame =
      other.textHash === own.textHash ||
      (isCorrection && areAlike(textOf(this.#workspace, other.id), document.text));
    const [isEnded, isOtherEnded] = [row, sameId].map(({ said }) => endingOf(said, said) !== undefined);
    const told = compareOrders(sent.order, sameId.said.ending?.order ?? sameId.said.order ?? []);
    // HL7 withdraws one patient's copy, and FHIR the resource.
    const byEnding = Number(isOtherEnded) - Number(isEnded);
    const lead = sent.standard === 'hl7' ? byEnding || told : told || -byEnding;
    if (!isSame || (lead === 0 && this.#seen.isIn(other, path))) this.#changes.ask(other.id, own.id);
    else if (lead >= 0) this.#changes.replace(other.id, own.id);
    else this.#changes.replace(own.id, other.id);
  }
}
