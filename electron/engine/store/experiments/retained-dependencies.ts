// Deleted models and embeddings that experiments still depend on. Each is removed with the last such experiment. The table
// `kept_ingredients` and the bundle kind `ingredient` hold them.
import type { StoredBundle } from '../bundles.ts';
import type { Workspace } from '../workspace.ts';

export type DependencyKind = 'model' | 'embedding';

/** Call inside a transaction. The bundle is no longer listed, and its name is free. */
export function retainDependency(workspace: Workspace, bundleId: number, experimentIds: number[]): void {
  for (const experimentId of experimentIds)
    workspace
      .sql(
        'INSERT INTO kept_ingredients (bundle_id, experiment_id, kind, name) SELECT id, ?, kind, name FROM bundles WHERE id = ?',
      )
      .run(experimentId, bundleId);
  workspace.sql("UPDATE bundles SET kind = 'ingredient', name = CAST(id AS TEXT) WHERE id = ?").run(bundleId);
  workspace.sql('DELETE FROM cached_layers WHERE bundle_id = ?').run(bundleId);
}

/** Oldest first. `name` is the one that they had before they were deleted. */
export function retainedDependencies<Kind extends DependencyKind>(
  workspace: Workspace,
  experimentId: number,
  kind: Kind,
  name: string,
): StoredBundle<Kind>[] {
  return workspace
    .sql<{ id: number; name: string; summary: string }>(
      `SELECT id, k.name, summary FROM kept_ingredients k JOIN bundles ON id = bundle_id
       WHERE experiment_id = ? AND k.kind = ? AND k.name = ? ORDER BY id`,
    )
    .all(experimentId, kind, name)
    .map((row) => ({ ...row, summary: JSON.parse(row.summary) }));
}

export function experimentsRetaining(workspace: Workspace, bundleId: number): string[] {
  return workspace.column<string>(
    'SELECT e.name FROM kept_ingredients JOIN experiments e ON e.id = experiment_id WHERE bundle_id = ?',
    bundleId,
  );
}
