import { Option, type Command } from 'commander';
import { recipes, recipeSettings, transferModes } from '../../contract/learning/settings.ts';
import {
  settingGroups,
  settingsIn,
  settingText,
  type Setting,
} from '../../contract/learning/setting-names.ts';
import { runCommand } from '../access.ts';
import { estimateLines, unknownWordLines } from '../model-lines.ts';
import { choice, flagName, number, subcommand, type Options } from '../options.ts';
import { printResult, speed } from '../terminal.ts';

async function train(options: Options): Promise<void> {
  const result = await runCommand('train', { ...options, settings: options });
  const { name, labels, from, validationF1 } = result;
  const score = validationF1 === null ? '' : `, with a validation F1 of ${validationF1.toFixed(2)}`;
  printResult(options, result, [
    `Trained ${name} (${labels.join(', ')})${from ? ` from ${from.model}` : ''} at ${speed(result)}.`,
    `Kept epoch ${result.bestEpoch} of ${result.epochs}${score}.`,
    ...unknownWordLines(result.unknownWords),
    ...estimateLines(result.estimate),
  ]);
}

function optionsOf(setting: Setting): Option[] {
  const flag = flagName(setting.key);
  const values = recipes.map((recipe) => settingText(recipeSettings[recipe][setting.key]).toLowerCase());
  const help = `${setting.help} [${new Set(values).size > 1 ? values.join(', ') : values[0]}]`;
  switch (setting.kind) {
    case 'switch':
      return [new Option(`--${flag}`, help), new Option(`--no-${flag}`).hideHelp()];
    case 'choice':
      return [choice(`--${flag} <name>`, help, setting.choices)];
    case 'number':
      return [new Option(`--${flag} <${setting.whole ? 'count' : 'number'}>`, help).argParser(number)];
  }
}

export function addTrainCommand(program: Command): void {
  const command = subcommand(program, 'train', train)
    .description('train a tagger on the train split or, with no splits, on every annotated document')
    .requiredOption('--corpus <name>', 'an annotated corpus')
    .requiredOption('--name <name>', 'a name for the new model')
    .addOption(
      choice(
        '--recipe <recipe>',
        'auto suits any number of notes; stacked-crf is a 3 × 256 BiLSTM-CRF; char-cnn reads spelling, with a softmax',
        recipes,
      ).default('auto'),
    )
    .option(
      '--embedding <expression>',
      'a name, concat(a,b) or mix(elmo,b) (default: that of --from, or else of starter)',
    )
    .option('--from <model>', 'a model to start from, or none (default: starter for auto, otherwise none)')
    .addOption(choice('--layers <layers>', 'which of its layers to copy; all by default', transferModes))
    .option('--pretrain <corpora...>', 'annotated corpora to train on first, in this order')
    .option('--alongside <corpora...>', 'annotated corpora to train on at the same time')
    .option('--estimate', 'estimate its score on new notes by cross-validation; takes several times as long')
    .addHelpText(
      'after',
      `
In square brackets are a setting's defaults for ${recipes.join(', ')}.
--no- turns any switch off, as in --no-average-weights.`,
    );
  for (const group of settingGroups) {
    command.optionsGroup(`${group}:`);
    for (const option of settingsIn(group).flatMap(optionsOf)) command.addOption(option);
  }
}
