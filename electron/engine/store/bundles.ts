import { UserError } from '../../contract/errors.ts';
import type { EmbeddingSummary, ModelSummary } from '../../contract/learning/settings.ts';
import { decodeBundle, encodeBundle, type Bundle } from '../common/bundle.ts';
import type { Workspace } from './workspace.ts';

/** What can be read of each kind without loading its weights. */
interface Summaries {
  model: Omit<ModelSummary, 'name' | 'builtIn'>;
  /** The draft of a corpus that is being taught, named by its corpus's id. */
  draft: Summaries['model'];
  embedding: Omit<EmbeddingSummary, 'name' | 'builtIn'>;
  /** A deleted model or embedding that an experiment keeps, named by its id. */
  ingredient: Summaries['model' | 'embedding'];
  /** A checkpoint is of no use once the documents behind it have changed. */
  checkpoint: { documents: string };
}
export type BundleKind = keyof Summaries;

export interface StoredBundle<Kind extends BundleKind> {
  id: number;
  name: string;
  summary: Summaries[Kind];
}

export function listBundles<Kind extends BundleKind>(
  workspace: Workspace,
  kind: Kind,
  name: string | null = null,
): StoredBundle<Kind>[] {
  return workspace
    .sql<{ id: number; name: string; summary: string }>(
      'SELECT id, name, summary FROM bundles WHERE kind = @kind AND (@name IS NULL OR name = @name) ORDER BY id DESC',
    )
    .all({ kind, name })
    .map((row) => ({ ...row, summary: JSON.parse(row.summary) }));
}

export function findBundle<Kind extends BundleKind>(
  workspace: Workspace,
  kind: Kind,
  name: string,
): StoredBundle<Kind> | undefined {
  return listBundles(workspace, kind, name).at(0);
}

export function checkNameIsFree(workspace: Workspace, kind: BundleKind, name: string): void {
  if (findBundle(workspace, kind, name)) {
    throw new UserError(
      'already-exists',
      `The ${kind} "${name}" already exists. Choose another name, or delete it first.`,
    );
  }
}

/** One transaction, so a bundle is there whole or not at all. Returns its id. */
export function saveBundle<Kind extends BundleKind>(
  workspace: Workspace,
  kind: Kind,
  name: string,
  summary: Summaries[Kind],
  bundle: Bundle,
): number {
  return workspace.write(() => {
    checkNameIsFree(workspace, kind, name);
    const { lastInsertRowid } = workspace
      .sql('INSERT INTO bundles (kind, name, summary) VALUES (?, ?, ?)')
      .run(kind, name, JSON.stringify(summary));
    for (const bytes of encodeBundle(bundle))
      workspace.sql('INSERT INTO chunks (bundle_id, bytes) VALUES (?, ?)').run(lastInsertRowid, bytes);
    return Number(lastInsertRowid);
  });
}

export function loadBundle(workspace: Workspace, { id, name }: { id: number; name: string }): Bundle {
  return workspace.read(() => {
    const size =
      workspace.value<number>('SELECT total(length(bytes)) FROM chunks WHERE bundle_id = ?', id) ?? 0;
    const chunks = workspace.sql<Buffer>('SELECT bytes FROM chunks WHERE bundle_id = ? ORDER BY id').pluck();
    return decodeBundle(chunks.iterate(id), size, `"${name}"`);
  });
}

export function deleteBundle(workspace: Workspace, kind: BundleKind, name: string): void {
  workspace.sql('DELETE FROM bundles WHERE kind = ? AND name = ?').run(kind, name);
}

/** A job's own checkpoint, and those of the tasks that it runs side by side. */
export function deleteCheckpoints(workspace: Workspace, jobId: number): void {
  workspace
    .sql("DELETE FROM bundles WHERE kind = 'checkpoint' AND (name = @job OR name LIKE @job || ' %')")
    .run({ job: String(jobId) });
}

/** Call inside a transaction. The model takes the place of the corpus's draft, and is no longer listed. */
export function makeDraft(workspace: Workspace, model: string, corpusId: number): void {
  deleteBundle(workspace, 'draft', String(corpusId));
  workspace
    .sql("UPDATE bundles SET kind = 'draft', name = ? WHERE kind = 'model' AND name = ?")
    .run(String(corpusId), model);
}
