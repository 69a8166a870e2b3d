import type { Command } from 'commander';
import { deleteRun } from '../../engine/workflows/deletion/deletion.ts';
import { openWorkspace } from '../access.ts';
import { action, type Options } from '../options.ts';
import { printResult } from '../terminal.ts';

async function remove(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  deleteRun(workspace, String(options.corpus), name);
  printResult(options, { deleted: name }, [`Deleted the run of ${name} on ${options.corpus}.`]);
}

export function addRunCommands(program: Command): void {
  program
    .command('run')
    .description('delete what a model extracted from a corpus')
    .command('delete')
    .description("delete a run's entities; the notes, their annotations and people's corrections stay")
    .argument('<name>', 'the run, as "corpus list" names it')
    .requiredOption('--corpus <name>', 'the corpus')
    .requiredOption('--yes', 'confirm it; it cannot be undone')
    .action(action(remove));
}
