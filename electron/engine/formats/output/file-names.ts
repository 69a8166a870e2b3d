import { isSystemFile } from '../file-kinds.ts';

const MAX_NAME_BYTES = 180;
const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;

function safePart(part: string, isFolder: boolean): string {
  const safe = part.replace(/[<>:"\\|?*\p{Cc}]|^[. ]|[. ]$/gu, '_');
  // A folder must not take the name of another document's file.
  if (isFolder && /\.(?:txt|ann)$/i.test(safe)) return `${safe}_`;
  return DEVICE.test(safe) || isSystemFile(safe) ? `_${safe}` : safe;
}

/** Turns ids into relative paths that stay inside a folder and apart from each other on every system. */
export class FileNames {
  /** By folded name, the last number that was tried after it. */
  private readonly taken = new Map<string, number>();

  /** With `/`, and without an extension. */
  claim(id: string): string {
    const { read } = new TextEncoder().encodeInto(id, new Uint8Array(MAX_NAME_BYTES));
    const parts = id
      .slice(0, read)
      .toWellFormed()
      .split('/')
      .filter((part) => part !== '');
    const base = parts.map((part, index) => safePart(part, index < parts.length - 1)).join('/') || '_';
    const fold = (name: string): string => name.normalize().toUpperCase().toLowerCase();
    let name = base;
    let number = this.taken.get(fold(base)) ?? 1;
    while (this.taken.has(fold(name))) name = `${base}~${++number}`;
    this.taken.set(fold(name), 1).set(fold(base), number);
    return name;
  }
}
