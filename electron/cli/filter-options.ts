// The options that make an entity filter.
import type { Command } from 'commander';
import type { EntityFilter } from '../contract/entities.ts';
import { UserError } from '../contract/errors.ts';
import { assertions, statuses } from '../contract/records.ts';
import { choice, number, type Options } from './options.ts';

/** One value each time, so that a phrase without its quotes is refused and not taken for several words. */
const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function addFilterOptions(command: Command): Command {
  return command
    .option('--label <labels...>', 'only entities with these labels')
    .option(
      '--text <words>',
      'only entities with these whole words, where * stands for any letters; repeat it for any of several',
      repeated,
    )
    .option('--min-confidence <share>', 'only entities at least this sure, from 0 to 1', number)
    .addOption(choice('--assertion <assertions...>', 'only entities with these assertions', assertions))
    .addOption(
      choice('--status <statuses...>', 'only drugs, treatments and tests with these statuses', statuses),
    )
    .option('--affirmed', 'only entities that are present and, if they have a status, active')
    .option('--historical', 'only entities from before this episode of care')
    .option('--not-historical', 'only entities that are not historical')
    .option('--doubtful', 'only entities or medications that rest on a doubtful word of a scan')
    .option('--section <names...>', 'only entities in these sections')
    .option('--not-section <names...>', 'only entities outside these sections')
    .option(
      '--heading <words>',
      'only entities under a heading with these words, matched as --text is',
      repeated,
    )
    .option('--type <types...>', 'only notes of these types')
    .option('--from <day>', 'only notes from this day on, as in 2024-03-31')
    .option('--to <day>', 'only notes up to this day')
    .option('--patient <id>', "only this patient's notes");
}

const isBlank = (value: unknown): boolean => typeof value === 'string' && value.trim() === '';

/** The contract checks the values. */
export function filterOf(options: Options): Record<keyof EntityFilter, unknown> {
  if (options.historical && options.notHistorical)
    throw new UserError('usage', 'Give --historical or --not-historical, not both.');
  // As from a script's unset variable. It would lift the condition, and export everyone.
  const blank = ['patient', 'text', 'heading'].find((name) => [options[name]].flat().some(isBlank));
  if (blank) throw new UserError('usage', `--${blank} is empty. Give it a value, or leave it out.`);
  return {
    labels: options.label,
    text: options.text,
    minConfidence: options.minConfidence,
    assertions: options.assertion,
    statuses: options.status,
    affirmed: options.affirmed,
    historical: options.notHistorical ? false : options.historical,
    doubtful: options.doubtful,
    sections: options.section,
    notSections: options.notSection,
    headings: options.heading,
    types: options.type,
    from: options.from,
    to: options.to,
    patient: options.patient,
  };
}
