import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The files below a folder that hold a word, in UTF-8 or UTF-16, and in any letter case. */
export function filesHolding(folder, word) {
  const forms = [word, [...word].join('\0')].map((form) => form.toLowerCase());
  return globSync(['**/*', '**/.*'], { cwd: folder }).filter((name) => {
    if (!statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()) return false;
    const bytes = readFileSync(join(folder, name), 'latin1').toLowerCase();
    return forms.some((form) => bytes.includes(form));
  });
}
