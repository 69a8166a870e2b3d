// Part of a migration, so once released it never changes.
import { hashOfMark, type Mark } from './deletions.ts';
import type { Migration } from './migrate.ts';

/**
 * For a deleted note, or one earlier `version` of a note, that the readers of a format before 9 made. Its file may now
 * give another text, and then only its id and the number of its patient identify it.
 */
export const earlierMark = (what: 'note' | 'version', id: string, patient: string | null): Mark => [
  'earlier',
  what,
  id,
  patient?.split('@')[0] ?? null,
];

export const earlierDeletionsSchema: Migration = (database) => {
  const key = database.prepare<[], Buffer>('SELECT key FROM deletion_key').pluck().get()!;
  const add = database.prepare('INSERT OR IGNORE INTO deletion_marks VALUES (?, ?)');
  const deleted = database
    .prepare<[], { id: number; record: string; patient: string | null }>(
      "SELECT id, record, patient FROM deletions JOIN audit ON number = entry WHERE kind = 'record' AND record IS NOT NULL",
    )
    .all();
  for (const { id, record, patient } of deleted) {
    // The log has the id as it was shown, which may have been numbered to make it unique.
    const shown = record.replace(/~replaced-\d+$/, '');
    for (const given of [shown, shown.replace(/~\d+$/, '')])
      add.run(hashOfMark(key, earlierMark(shown === record ? 'note' : 'version', given, patient)), id);
  }
};
