import type { Layer } from '../../electron/contract/records.ts';

/** The layer asked for if it is there, or else the newest run, or else the annotations. */
export function shownLayer<Found extends Pick<Layer, 'id' | 'kind'>>(
  layers: Found[],
  wantedId: number | null,
): Found | undefined {
  return (
    layers.find(({ id }) => id === wantedId) ??
    layers.filter(({ kind }) => kind === 'run').sort((a, b) => b.id - a.id)[0] ??
    layers.find(({ kind }) => kind === 'annotations') ??
    layers[0]
  );
}
