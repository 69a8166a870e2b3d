import type { Layer } from '../../electron/contract/records.ts';

/** The layer asked for if it is there, or else the newest run, or else the annotations. */
export function shownLayer<Found extends Pick<Layer, 'id' | 'kind' | 'name' | 'earlier'>>(
  layers: Found[],
  wantedId: number | null,
): Found | undefined {
  const runs = layers.filter(({ kind }) => kind === 'run').sort((a, b) => b.id - a.id);
  // An earlier version's results can be merged after the present version has run.
  const hasSuccessor = (run: Found): boolean =>
    run.earlier !== undefined && runs.some(({ name, earlier }) => name === run.name && !earlier);
  return (
    layers.find(({ id }) => id === wantedId) ??
    runs.find((run) => !hasSuccessor(run)) ??
    layers.find(({ kind }) => kind === 'annotations') ??
    layers[0]
  );
}
