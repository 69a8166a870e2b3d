// The folders that the window watches, and the files that ingest jobs have read.
import { UserError } from '../../../contract/errors.ts';
import type { IngestRequest, Watch } from '../../../contract/safekeeping/ingest.ts';
import { ensureCorpus } from '../corpora.ts';
import type { Workspace } from '../workspace.ts';

export type StoredWatch = Pick<Watch, 'id' | 'request'>;

export function listWatches(workspace: Workspace): StoredWatch[] {
  return workspace
    .sql<{ id: number; request: string }>('SELECT id, request FROM watches ORDER BY id')
    .all()
    .map(({ id, request }) => ({ id, request: JSON.parse(request) }));
}

export function getWatch(workspace: Workspace, id: number): StoredWatch {
  const watch = listWatches(workspace).find((other) => other.id === id);
  if (!watch) throw new UserError('not-found', 'That folder is no longer watched.');
  return watch;
}

/** Call inside a transaction. A watch that is there already keeps its id. */
export function addWatch(workspace: Workspace, request: IngestRequest): number {
  const add = workspace.sql<number>(
    'INSERT INTO watches (corpus_id, request) VALUES (?, ?) ON CONFLICT DO UPDATE SET request = request RETURNING id',
  );
  return add.pluck().all(ensureCorpus(workspace, request.corpus), JSON.stringify(request))[0];
}

export function removeWatch(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM watches WHERE id = ?').run(id);
}

export function isIngested(workspace: Workspace, corpus: string, stamp: string): boolean {
  const find = 'SELECT 1 FROM ingested_files JOIN corpora ON id = corpus_id WHERE name = ? AND stamp = ?';
  return workspace.exists(find, corpus, stamp);
}

/** Call inside the transaction that saves the file's last record. */
export function markIngested(workspace: Workspace, corpus: string, stamp: string): void {
  workspace
    .sql('INSERT OR IGNORE INTO ingested_files (corpus_id, stamp) VALUES (?, ?)')
    .run(ensureCorpus(workspace, corpus), stamp);
}

export function restamp(
  workspace: Workspace,
  corpus: string,
  files: { stamp: string; formerStamp: string }[],
): void {
  const update = workspace.sql(
    'UPDATE OR REPLACE ingested_files SET stamp = ? WHERE corpus_id = ? AND stamp = ?',
  );
  workspace.write(() => {
    const id = ensureCorpus(workspace, corpus);
    for (const { stamp, formerStamp } of files) update.run(stamp, id, formerStamp);
  });
}
