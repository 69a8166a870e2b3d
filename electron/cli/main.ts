import { Command, CommanderError } from 'commander';
import type { Failure } from '../contract/errors.ts';
import { keepMemoryOutOfCoreDumps } from '../contract/core-dumps.ts';
import { failureOf } from '../engine/common/failures.ts';
import { version } from '../engine/common/paths.ts';
import { addAuditCommands } from './commands/audit.ts';
import { addAuthorityCommands } from './commands/authorities.ts';
import { addCohortCommands } from './commands/cohorts.ts';
import { addReviewCommands } from './commands/review.ts';
import { addCompareCommand } from './commands/compare.ts';
import { addConceptCommands } from './commands/concepts.ts';
import { addRunCommands } from './commands/deletion.ts';
import { addEmbedCommands } from './commands/embed.ts';
import { addExperimentCommands } from './commands/experiment.ts';
import { addImportCommand } from './commands/import.ts';
import { addLinkCommand } from './commands/link.ts';
import { addModelCommands } from './commands/models.ts';
import { addRecordCommands } from './commands/records.ts';
import { addIngestCommands } from './commands/ingest.ts';
import { addRuleCommands } from './commands/rules.ts';
import { addSafekeepingCommands } from './commands/safekeeping.ts';
import { addSecretCommands } from './commands/secrets.ts';
import { addSelfTestCommand } from './commands/self-test.ts';
import { addTagCommand } from './commands/tag.ts';
import { addTrainCommand } from './commands/train.ts';
import { addVocabularyCommands } from './commands/vocabularies.ts';
import { addWorkspaceCommands } from './commands/workspace.ts';
import { addGlobalOptions } from './options.ts';
import { addOutputOptions } from './output-options.ts';
import { EXIT, say } from './terminal.ts';

keepMemoryOutOfCoreDumps();

const program = new Command('chartmark')
  .description('Finds problems, treatments, tests and medications in clinical notes, with no network.')
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride()
  .addHelpText(
    'after',
    `
Try it:
  chartmark tag notes/ --format csv --out entities.csv

Train a tagger of your own:
  export CHARTMARK_WORKSPACE=~/study
  chartmark init
  chartmark import annotated/ --corpus clinic
  chartmark train --corpus clinic --name mine
  chartmark extract --corpus clinic --model mine

The passphrase comes from --passphrase-file, CHARTMARK_PASSPHRASE or a prompt.
Exit status: 0 done, 1 failed, 2 wrong usage, 3 done with some files or records skipped or runs failed.`,
  );
for (const add of [
  addGlobalOptions,
  addTagCommand,
  addWorkspaceCommands,
  addSecretCommands,
  addSafekeepingCommands,
  addAuditCommands,
  addImportCommand,
  addRecordCommands,
  addAuthorityCommands,
  addRunCommands,
  addIngestCommands,
  addRuleCommands,
  addLinkCommand,
  addConceptCommands,
  addVocabularyCommands,
  addCohortCommands,
  addReviewCommands,
  addEmbedCommands,
  addTrainCommand,
  addModelCommands,
  addExperimentCommands,
  addCompareCommand,
  addSelfTestCommand,
  addOutputOptions,
])
  add(program);

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') say(`Error: ${failureOf(error).message}`);
  process.exit(error.code === 'EPIPE' ? EXIT.done : EXIT.failed);
});

/** Commander has already told the person at the terminal. */
function usageFailure({ code, message }: CommanderError): Failure {
  return {
    code: 'usage',
    message: code === 'commander.help' ? 'Name a command.' : message.replace(/^error: /, ''),
  };
}

function fail(failure: Failure): void {
  // Parsing may have stopped before it came to the flag.
  if (process.argv.includes('--json')) console.log(JSON.stringify({ error: failure }));
  process.exitCode = failure.code === 'usage' ? EXIT.usage : EXIT.failed;
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) {
    const failure = failureOf(error);
    say(failure.code === 'cancelled' ? failure.message : `Error: ${failure.message}`);
    fail(failure);
  } else if (error.exitCode !== 0) fail(usageFailure(error));
}
