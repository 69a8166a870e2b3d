// Deleted models and embeddings that experiments still need. Each goes with the last experiment that keeps it.
import type { StoredBundle } from '../bundles.ts';
import type { Workspace } from '../workspace.ts';

export type IngredientKind = 'model' | 'embedding';

/** Call inside a transaction. The bundle is no longer listed, and its name is free. */
export function keepIngredient(workspace: Workspace, bundleId: number, experimentIds: number[]): void {
  for (const experimentId of experimentIds)
    workspace
      .sql(
        'INSERT INTO kept_ingredients (bundle_id, experiment_id, kind, name) SELECT id, ?, kind, name FROM bundles WHERE id = ?',
      )
      .run(experimentId, bundleId);
  workspace.sql("UPDATE bundles SET kind = 'ingredient', name = CAST(id AS TEXT) WHERE id = ?").run(bundleId);
  workspace.sql('DELETE FROM cached_layers WHERE bundle_id = ?').run(bundleId);
}

/** Oldest first, under the name that they had. */
export function keptIngredients<Kind extends IngredientKind>(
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

/** The names of the experiments that keep a bundle. */
export function keepersOf(workspace: Workspace, bundleId: number): string[] {
  return workspace
    .sql<string>(
      'SELECT e.name FROM kept_ingredients JOIN experiments e ON e.id = experiment_id WHERE bundle_id = ?',
    )
    .pluck()
    .all(bundleId);
}
