// The options that make an entity filter.
import type { Command } from 'commander';
import type { EntityFilter } from '../contract/entities.ts';
import { UserError } from '../contract/errors.ts';
import { assertions, statuses } from '../contract/records.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { resolveConcept } from '../engine/workflows/vocabularies/resolve-concept.ts';
import { listNamedConcepts } from '../engine/workflows/linking/other-names.ts';
import { choice, number, type Options } from './options.ts';
import { say } from './terminal.ts';

/** One value each time, so that a phrase without its quotes is refused and not taken for several words. */
const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function addFilterOptions(command: Command): Command {
  return command
    .option('--label <labels...>', 'only entities with these labels')
    .option(
      '--text <words>',
      'only entities with these whole words, or with the concept that they name; * stands for any letters; repeat it for any of several',
      repeated,
    )
    .option('--exact-text', "match the words of --text alone, and not a concept's other names")
    .option(
      '--concept <name-or-code>',
      'only entities with this concept or one below it; repeat it for any of several',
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

/** The contract checks the values, and `withConceptsNamed` adds the concepts. */
export function filterOf(options: Options): Record<Exclude<keyof EntityFilter, 'concepts'>, unknown> {
  if (options.historical && options.notHistorical)
    throw new UserError('usage', 'Give --historical or --not-historical, not both.');
  // As from a script's unset variable. It would lift the condition, and export everyone.
  const blank = ['patient', 'text', 'heading', 'concept'].find((name) =>
    [options[name]].flat().some(isBlank),
  );
  if (blank) throw new UserError('usage', `--${blank} is empty. Give it a value, or leave it out.`);
  return {
    labels: options.label,
    text: options.text,
    exactText: options.exactText,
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

/** Looks up what --concept names, and says what the words of --text are taken for. */
export function withConceptsNamed(
  workspace: Workspace,
  layerId: number,
  options: Options,
  filter: EntityFilter,
): EntityFilter {
  const names = new Set(listNamedConcepts(workspace, layerId, filter).map(({ name }) => name));
  for (const name of names)
    say(
      `Also finding ${name} by any other name, and any concept below it. --exact-text finds only the words.`,
    );
  const concepts = (options.concept as string[] | undefined)?.flatMap(
    (concept) => resolveConcept(workspace, layerId, { concept, isBounded: false }).keys,
  );
  return concepts ? { ...filter, concepts } : filter;
}
