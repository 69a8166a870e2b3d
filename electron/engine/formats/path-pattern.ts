// Takes a note's patient from its file's path, by a pattern such as {patient}/*.txt.
import { basename, resolve } from 'node:path';
import { PATIENT_MARK } from '../../contract/importing.ts';
import { withoutExtension } from './file-kinds.ts';
import type { Source } from './sources.ts';

const ARCHIVE = /\.zip$/i;

const stepsOf = (path: string): string[] =>
  path
    .normalize()
    .split(/[\\/]+/)
    .filter((step) => step !== '' && step !== '.');

function expressionOf(steps: string[]): RegExp {
  const meanings: Record<string, string> = {
    [PATIENT_MARK]: '([^/]+?)',
    '**/': '(?:[^/]+/)*?',
    '**': '.*',
    '*': '[^/]*?',
    '?': '[^/]',
  };
  const source = steps
    .join('/')
    .replace(/\{patient\}|\*\*\/?|[^]/giu, (part) => meanings[part.toLowerCase()] ?? RegExp.escape(part));
  return new RegExp(`^${source}$`, 'diu');
}

export class PathPattern {
  readonly #expression: RegExp;
  readonly #isOfName: boolean;
  /** "{patient}" takes no extension into the id. */
  readonly #endsInPatient: boolean;

  constructor(pattern: string) {
    const steps = stepsOf(pattern.trim().replace(/[\\/]$/, '/**'));
    this.#expression = expressionOf(steps);
    this.#isOfName = steps.length === 1;
    this.#endsInPatient = steps.at(-1)!.toLowerCase().endsWith(PATIENT_MARK);
  }

  /**
   * `path` goes on through any archives. A pattern with folders starts at the imported folder or at an archive, since
   * from any other place it could take a folder such as "letters" for a patient.
   */
  patientOf(path: string, { id, mayBeNamedAbove }: Source): string | undefined {
    const steps = stepsOf(path);
    const top = steps.length - stepsOf(id).length;
    const archives = [...steps.keys()].filter((at) => at > top && ARCHIVE.test(steps[at - 1]));
    const above = [...steps.keys().take(top)].reverse();
    for (const start of this.#isOfName ? [steps.length - 1] : [...archives.reverse(), top, ...above]) {
      const whole = steps.slice(start).join('/');
      const plain = whole.replace(/\.gz$/i, '');
      const found = this.#endsInPatient
        ? this.#expression.exec(withoutExtension(plain))
        : (this.#expression.exec(plain) ?? this.#expression.exec(whole));
      if (!found || ARCHIVE.test(found[1])) continue;
      const step = start + whole.slice(0, found.indices![1]![0]).split('/').length - 1;
      if (step >= top || mayBeNamedAbove) return found[1].trim();
    }
    return undefined;
  }
}

/**
 * Marks the files that were named one by one, and those of an imported folder that may itself be a patient's: it has a
 * digit in its name, and no folders.
 */
export function withFoldersAbove(sources: Source[], roots: string[]): Source[] {
  const rootOf = ({ path, id }: Source): string => resolve(path, ...id.split('/').map(() => '..'));
  const given = new Set(roots);
  const deep = new Set(sources.filter(({ id }) => id.includes('/')).map(rootOf));
  return sources.map((source) => {
    const root = rootOf(source);
    const mayBeNamedAbove = !given.has(root) || (!deep.has(root) && /\d/.test(basename(root)));
    return { ...source, mayBeNamedAbove };
  });
}
