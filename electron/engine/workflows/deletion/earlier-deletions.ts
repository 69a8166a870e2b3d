// Keeps out a deleted note that an earlier release read, though its file may now give another text.
// Only its id and its patient identify it, so a record that matches a note which is still stored is let in.
import type { ReadDocument } from '../../formats/collector.ts';
import { findCorpus } from '../../store/corpora.ts';
import { hashOf } from '../../store/documents.ts';
import type { DeletionFinder } from '../../store/safekeeping/deletions.ts';
import { versionsWithId } from '../../store/safekeeping/erasure.ts';
import { earlierMark } from '../../store/schema/earlier-deletions.ts';
import { patientHash, rowsWithKey, type SentRow } from '../../store/versions/sent-ids.ts';
import { versionOf } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { compareOrders, finishedName, shortHash, type SentId } from '../../text/origin.ts';
import { idsOf, keysToSeek } from '../../text/patient-id.ts';
import { EarlierReadings } from '../versions/earlier-readings.ts';
import { isRowOf } from '../versions/sender-versions.ts';
import { recordMarks } from './deletion-marks.ts';

/** The patient's stored texts that have any of these ids of a sender's. */
function rowsWith(
  workspace: Workspace,
  corpus: string,
  ids: SentId[],
  { document, origin }: ReadDocument,
): SentRow[] {
  const corpusId = findCorpus(workspace, corpus);
  if (corpusId === undefined) return [];
  const [sent, patient] = [origin.sent!, patientHash(document.patient)];
  return ids
    .flatMap((id) =>
      rowsWithKey(workspace, { corpusId, key: shortHash(id.key), patient }).filter((row) =>
        isRowOf(row, sent, id),
      ),
    )
    .filter((row) => row.patient === patient && row.documentId !== null && row.said.stage !== 'addendum');
}

export function mayBeEarlierDeletion(
  workspace: Workspace,
  corpus: string,
  read: ReadDocument & { path: string },
  find: DeletionFinder,
): boolean {
  const { document, origin, path } = read;
  const { isFormatted, idFrom, sent, rows } = origin;
  if (!isFormatted || idFrom === 'position' || idFrom === 'encounter') return false;
  const patients = document.patient ? idsOf(document).map(({ value }) => value) : [null];
  const deleted = (what: 'note' | 'version'): number[] =>
    find(patients.map((patient) => earlierMark(what, document.id, patient))).map(({ id }) => id);
  const notes = deleted('note');
  // A row with a known id is a later version, whatever it says.
  const isVersion = !rows && deleted('version').length > 0;
  if (notes.length === 0 && !isVersion) return false;
  // Where its id was remembered as its own, the usual marks have decided.
  const keys = keysToSeek(document);
  const decided = sent || keys.length > 0 ? find(recordMarks(document.id, keys)) : [];
  const isNote = notes.some((id) => !decided.some((own) => own.id === id));
  if (!isNote && !isVersion) return false;

  const stored = versionsWithId(workspace, corpus, document.id);
  const textHashes = [document.text, origin.former?.text].flatMap((text) => (text ? hashOf(text) : []));
  if (stored.some(({ textHash }) => textHashes.includes(textHash))) return false;
  const isReadAgain = (): boolean =>
    stored.length > 0 && new EarlierReadings(workspace, stored[0].corpusId).of(read) !== undefined;
  if (!sent)
    return !stored.some(({ source }) => finishedName(source) === finishedName(path)) && !isReadAgain();
  if (sent.stage === 'addendum') return isNote && !isReadAgain();
  const replaced = rowsWith(workspace, corpus, sent.replaces ?? [], read);
  if (replaced.some(({ documentId }) => !versionOf(workspace, documentId!).retired)) return false;
  const said = rowsWith(workspace, corpus, sent.ids, read).map((row) => row.said);
  if (said.length === 0) return !isReadAgain();
  return isVersion && said.some(({ order }) => order && compareOrders(sent.order, order) < 0);
}
