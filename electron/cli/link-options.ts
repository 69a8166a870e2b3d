import type { Command } from 'commander';

export const addLinkingOptions = (command: Command): Command =>
  command
    .option(
      '--vocabulary <names...>',
      'link entities to these (default: core, or those that the layer already has)',
    )
    .option('--match-terms', "also find the vocabularies' names where the model has marked nothing");
