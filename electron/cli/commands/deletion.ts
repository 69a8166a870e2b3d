import type { Command } from 'commander';
import { UserError } from '../../contract/errors.ts';
import type { Erasable } from '../../contract/workspace.ts';
import { deleteNamed, erase, erasureOf, type Deletable } from '../../engine/workflows/deletion.ts';
import { openWorkspace } from '../access.ts';
import { action, type Options } from '../options.ts';
import { count, printResult } from '../terminal.ts';

const CONFIRM = ['--yes', 'confirm it; it cannot be undone'] as const;

export function addDeleteCommand(parent: Command, kind: Deletable, description: string): void {
  parent
    .command('delete')
    .description(description)
    .argument('<name>', `the ${kind}`)
    .requiredOption(...CONFIRM)
    .action(
      action(async (options, name: string) => {
        using workspace = await openWorkspace(options);
        deleteNamed(workspace, kind, name);
        printResult(options, { deleted: name }, [`Deleted ${name}.`]);
      }),
    );
}

async function eraseNotes(options: Options, target: Erasable): Promise<void> {
  if (!options.yes && !options.preview)
    throw new UserError('usage', 'Add --yes to confirm it, or --preview to see what would be deleted.');
  using workspace = await openWorkspace(options);
  const erasure = (options.preview ? erasureOf : erase)(workspace, target);
  const { documents, annotated, corpora, learners, automaticBackups } = erasure;
  const where = target.kind === 'patient' ? `, in ${corpora.join(', ')}` : '';
  printResult(options, { deleted: options.preview ? null : target.name, ...erasure }, [
    `${options.preview ? 'Would delete' : 'Deleted'} ${target.name}: ${count(documents, 'note')}, ${annotated} annotated${where}.`,
    ...(learners.length > 0
      ? [
          'These learned from the notes and may hold words of them. They stay until you delete them:',
          ...learners.map(({ kind, name }) => `  the ${kind} ${name}`),
        ]
      : ['No model or embedding in this workspace learned from the notes.']),
    `Earlier backups and exports still hold the notes${automaticBackups.length > 0 ? ', among them:' : '.'}`,
    ...automaticBackups.map((path) => `  ${path}`),
  ]);
}

export function addEraseCommand(parent: Command, kind: Erasable['kind'], description: string): void {
  parent
    .command('delete')
    .description(description)
    .argument(kind === 'patient' ? '<id>' : '<name>', `the ${kind}`)
    .option(...CONFIRM)
    .option('--preview', 'only say what would be deleted, and what learned from it')
    .action(action((options, name: string) => eraseNotes(options, { kind, name: name.trim() })));
}
