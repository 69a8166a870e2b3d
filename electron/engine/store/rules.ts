// The workspace's own rules, or else the built-in ones.
import { crc32 } from 'node:zlib';
import type { Rules } from '../../contract/rules.ts';
import { builtInRules, completeRules } from '../clinical/built-in-rules.ts';
import type { Workspace } from './workspace.ts';

let builtInStamp: number | undefined;

const stampOf = (rules: Rules): number => crc32(JSON.stringify(rules));

export function rulesOf(workspace: Workspace | null): Rules {
  const stored = workspace?.value<string>('SELECT rules FROM rules');
  return stored ? completeRules(JSON.parse(stored)) : builtInRules;
}

/** A site's rules depend on the built-in ones too, which fill in what they lack. The '2' is in every stored stamp. */
export function rulesStamp(workspace: Workspace): number {
  builtInStamp ??= crc32('2', stampOf(builtInRules));
  const own = workspace.value<number>('SELECT stamp FROM rules');
  return own === undefined ? builtInStamp : crc32(String(own), builtInStamp);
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
