// The workspace's own rules, or else the built-in ones.
import { crc32 } from 'node:zlib';
import type { Rules } from '../../contract/rules.ts';
import { builtInRules, completeRules } from '../clinical/built-in-rules.ts';
import { Rulebook } from '../clinical/rulebook.ts';
import type { Workspace } from './workspace.ts';

export interface Edition {
  /** Marks the notes that these rules have read. */
  stamp: number;
  rulebook: Rulebook;
}

/** Raise it when a change of code or of a learned file makes the same rules read a note differently. */
const READING_VERSION = 2;

let [builtInStamp, latest]: [number | undefined, Edition | undefined] = [undefined, undefined];

const stampOf = (rules: Rules): number => crc32(JSON.stringify(rules));

export function rulesOf(workspace: Workspace | null): Rules {
  const stored = workspace?.sql<string>('SELECT rules FROM rules').pluck().get();
  return stored ? completeRules(JSON.parse(stored)) : builtInRules;
}

/** A site's rules depend on this version of Chartmark too: it reads them, and fills in what they lack. */
export function currentStamp(workspace: Workspace): number {
  builtInStamp ??= crc32(String(READING_VERSION), stampOf(builtInRules));
  const own = workspace.sql<number>('SELECT stamp FROM rules').pluck().get();
  return own === undefined ? builtInStamp : crc32(String(own), builtInStamp);
}

/** Asked for each note, since another process may have changed the rules. */
export function currentEdition(workspace: Workspace): Edition {
  const stamp = currentStamp(workspace);
  if (latest?.stamp !== stamp) latest = { stamp, rulebook: new Rulebook(rulesOf(workspace)) };
  return latest;
}

/** Null goes back to the built-in rules, and so to those of each later version. */
export function saveRules(workspace: Workspace, rules: Rules | null): void {
  workspace.write(() => {
    workspace.sql('DELETE FROM rules').run();
    if (rules)
      workspace
        .sql('INSERT INTO rules (stamp, rules) VALUES (?, ?)')
        .run(stampOf(rules), JSON.stringify(rules));
  });
}
