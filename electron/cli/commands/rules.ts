import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../contract/errors.ts';
import { ruleTables } from '../../contract/rule-tables.ts';
import {
  fieldKinds,
  hiddenPhraseWarning,
  MOST_TRIED_CHARACTERS,
  type Rules,
  type TriedEntity,
} from '../../contract/rules.ts';
import type { Split } from '../../contract/records.ts';
import { builtInRules } from '../../engine/clinical/built-in-rules.ts';
import { hiddenPhrases } from '../../engine/clinical/hidden-phrases.ts';
import { rulesOf } from '../../engine/store/rules.ts';
import { readRules, scoreRules, tryRules, writeRules } from '../../engine/workflows/extraction/rules.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { splitOption, subcommand, type Options } from '../options.ts';
import { count, printResult, say, table, tableLines } from '../terminal.ts';

async function chosenRules(options: Options): Promise<Rules> {
  if (options.rules) return readRules(String(options.rules));
  using workspace = options.workspace ? await openWorkspace(options) : null;
  return rulesOf(workspace);
}

async function exportRules(options: Options): Promise<void> {
  const path = resolve(String(options.out));
  await writeRules(await chosenRules(options), { out: path, overwrite: options.overwrite === true });
  printResult(options, { path }, [`Wrote ${path}.`]);
}

async function apply(options: Options, rules: Rules | undefined): Promise<void> {
  const result = await runCommand('rules', { ...options, rules });
  for (const phrase of rules ? hiddenPhrases(rules) : []) say(hiddenPhraseWarning(phrase));
  printResult(options, result, [
    `Read ${count(result.documents, 'note')} again, and changed ${count(result.changed, 'entity', 'entities')}.`,
  ]);
}

const withCue = (value: string, cue: string | null): string => (cue ? `${value} (${cue})` : value);

function triedRow(entity: TriedEntity): string[] {
  const { text, label, assertion, cueText, section, status, statusCueText, historical, timeCueText, fields } =
    entity;
  const tied = fieldKinds.map((kind) => fields?.[kind]).filter(Boolean);
  return [
    text.replace(/\s+/g, ' '),
    label,
    assertion ?? '',
    cueText ?? '',
    status ? withCue(status, statusCueText) : '',
    historical ? withCue('historical', timeCueText) : '',
    section ?? '',
    tied.join(', '),
  ];
}

async function tryOut(options: Options, text: string): Promise<void> {
  if (text.length > MOST_TRIED_CHARACTERS)
    throw new UserError(
      'usage',
      `The text can have ${count(MOST_TRIED_CHARACTERS, 'character')}. For more, use "tag --rules".`,
    );
  const { entities, hidden } = await tryRules({ rules: await chosenRules(options), text });
  const columns = ['Entity', 'Label', 'Assertion', 'Cue', 'Status', 'Time', 'Section', 'Tied to it'];
  printResult(options, entities, table([columns, ...entities.map(triedRow)]));
  for (const phrase of hidden) say(hiddenPhraseWarning(phrase));
}

async function score(options: Options): Promise<void> {
  const given = options.rules ? readRules(String(options.rules)) : undefined;
  using workspace = await openWorkspace(options);
  const scores = scoreRules(workspace, {
    rules: given ?? rulesOf(workspace),
    corpus: String(options.corpus),
    split: options.split as Split | undefined,
  });
  printResult(options, scores, ruleTables(scores).flatMap(tableLines).slice(1));
}

export function addRuleCommands(program: Command): void {
  const rules = program
    .command('rules')
    .description('the rules for assertion, status, time, sections and medication entries');
  const other = [
    '--rules <file>',
    "rules from this file (default: the workspace's, or the built-in ones)",
  ] as const;
  subcommand(rules, 'export', exportRules)
    .description('write the rules in force, to edit or to share')
    .requiredOption('--out <file>', 'a JSON file');
  subcommand(rules, 'import', (options, file: string) => apply(options, readRules(file)))
    .description("make a file's rules the workspace's, and apply them to all that it holds")
    .argument('<file>', 'a JSON file, as "rules export" writes');
  subcommand(rules, 'reset', (options) => apply(options, builtInRules)).description(
    'go back to the built-in rules, and apply them',
  );
  subcommand(rules, 'apply', (options) => apply(options, undefined)).description(
    'apply the rules to notes that were read under others',
  );
  subcommand(rules, 'try', tryOut)
    .description('show what the rules make of a text')
    .argument('<text>', 'with entities in [[double brackets]], or none for "starter" to find')
    .option(...other);
  subcommand(rules, 'score', score)
    .description("score the rules on annotated spans, against i2b2's files and corrections")
    .requiredOption('--corpus <name>', 'the corpus')
    .addOption(splitOption('only this split'))
    .option(...other);
}
