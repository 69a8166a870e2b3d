import type { Command } from 'commander';
import { linkLines } from '../../contract/concepts/link-wording.ts';
import { runCommand } from '../access.ts';
import { addLinkingOptions } from '../link-options.ts';
import { subcommand, type Options } from '../options.ts';
import { printResult } from '../terminal.ts';

async function link(options: Options): Promise<void> {
  const result = await runCommand('link', { ...options, vocabularies: options.vocabulary });
  printResult(options, result, linkLines(result));
}

export function addLinkCommand(program: Command): void {
  const command = subcommand(program, 'link', link)
    .description("link a corpus's annotations, or a model's run, to the concepts of vocabularies")
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--model <name>', 'link what "extract" stored for this model (default: the annotations)');
  addLinkingOptions(command).option(
    '--learn <corpora...>',
    "also use the codes in these corpora's annotations",
  );
}
