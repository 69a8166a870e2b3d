import type { Layer } from '../../electron/contract/records.ts';

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function plural(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

/** Rounds down, so that a span shown as 90% passes a filter of 90%, and only certainty reads 100%. */
export function confidence(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

export function duration(seconds: number): string {
  if (seconds < 57.5) return `${Math.max(5, Math.round(seconds / 5) * 5)} seconds`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 90) return plural(minutes, 'minute');
  const hours = Math.round(seconds / 360) / 10;
  return hours < 48 ? plural(hours, 'hour') : plural(Math.round(hours / 24), 'day');
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function layerName({ kind, name }: Pick<Layer, 'kind' | 'name'>): string {
  if (kind === 'run') return `Found by ${name}`;
  return kind === 'aside' ? `Set aside: ${name}` : name;
}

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
