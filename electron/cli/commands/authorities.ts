import type { Command } from 'commander';
import { listAuthorities } from '../../engine/store/patients/authorities.ts';
import { setSameAuthorities } from '../../engine/workflows/import/same-authorities.ts';
import { openWorkspace } from '../access.ts';
import { subcommand, type Options } from '../options.ts';
import { count, printResult, table } from '../terminal.ts';

async function list(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const authorities = listAuthorities(workspace);
  const rows = authorities.map(({ name, patients, sameAs }) => [name, patients, sameAs ?? '']);
  if (rows.length === 0) return printResult(options, authorities, ["No patient's id names an authority."]);
  printResult(options, authorities, table([['Authority', 'Patients', 'Same as'], ...rows]));
}

async function set(options: Options, names: string[], sameAs: string | null): Promise<void> {
  using workspace = await openWorkspace(options);
  const choices = names.map((name) => ({ name, sameAs }));
  const changed = setSameAuthorities(workspace, choices);
  printResult(options, { changed }, [`The patient's id has changed on ${count(changed, 'note')}.`]);
}

export function addAuthorityCommands(program: Command): void {
  const authority = program
    .command('authority')
    .description("list the authorities that issue patients' ids, or say that several names are one");
  subcommand(authority, 'list', list).description('list them, with their numbers of patients');
  subcommand(authority, 'join', (options: Options, name: string, others: string[]) =>
    set(options, others, name),
  )
    .description('say that these names are one authority, so that one number under them is one patient')
    .argument('<name>', 'the name to show')
    .argument('<others...>', 'its other names');
  subcommand(authority, 'separate', (options: Options, name: string) => set(options, [name], null))
    .description('undo that for one of the other names')
    .argument('<name>', 'the authority');
}
