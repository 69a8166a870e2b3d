import type { Command } from 'commander';
import { deleteNamed, type Deletable } from '../../engine/workflows/deletion.ts';
import { openWorkspace } from '../access.ts';
import { action } from '../options.ts';
import { printResult } from '../terminal.ts';

export function addDeleteCommand(parent: Command, kind: Deletable, description: string): void {
  parent
    .command('delete')
    .description(description)
    .argument('<name>', `the ${kind}`)
    .requiredOption('--yes', 'confirm it; it cannot be undone')
    .action(
      action(async (options, name: string) => {
        using workspace = await openWorkspace(options);
        deleteNamed(workspace, kind, name);
        printResult(options, { deleted: name }, [`Deleted ${name}.`]);
      }),
    );
}
