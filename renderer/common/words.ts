import type { Layer } from '../../electron/contract/records.ts';

export { count, duration, plural } from '../../electron/contract/quantities.ts';

/** Rounds down, so that a span shown as 90% passes a filter of 90%, and only certainty reads 100%. */
export function confidence(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** In UTC, so that it is the day by which the command line names a run. */
export function day(iso: string): string {
  return new Date(iso).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
}

export function fileSize(bytes: number): string {
  return bytes < 999.95e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function modelOfRun({ name, earlier }: Pick<Layer, 'name' | 'earlier'>): string {
  return earlier === undefined ? name : `the earlier ${name}, of ${day(earlier)}`;
}

export function layerName({ kind, name, earlier }: Pick<Layer, 'kind' | 'name' | 'earlier'>): string {
  if (kind === 'run') return `Found by ${modelOfRun({ name, earlier })}`;
  return kind === 'aside' ? `Set aside: ${name}` : name;
}

export const oneLine = (words: string): string => words.replace(/\s+/g, ' ');

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** A path as seen from the one of `folders` that holds it, or else its last part. */
export function pathBelow(folders: string[], path: string): string {
  const folder = folders.find((start) => path.startsWith(start) && /[\\/]/.test(path.charAt(start.length)));
  return folder === undefined ? baseName(path) : path.slice(folder.length + 1);
}

/** `wanted`, numbered if need be to differ from every name taken. */
export function freeName(wanted: string, taken: { name: string }[]): string {
  const names = new Set(taken.map(({ name }) => name));
  let name = wanted;
  for (let number = 2; names.has(name); number++) name = `${wanted}-${number}`;
  return name;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
