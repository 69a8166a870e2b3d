// What a grid can vary, and the values that each can take.
import { kindFacts } from '../../electron/contract/learning/embedding-kinds.ts';
import { NO_SOURCE, recipes, transferModes } from '../../electron/contract/learning/settings.ts';
import { settingGroups, settingsIn } from '../../electron/contract/learning/setting-names.ts';
import type { Choices } from '../models/StrategyFields.svelte';

export interface Factor {
  key: string;
  label: string;
  /** Null where numbers are typed. */
  values: (string | boolean)[] | null;
}

function expressions({ embeddings }: Choices): string[] {
  const pairs = embeddings.flatMap((first, at) =>
    embeddings.slice(at + 1).map((second) => `concat(${first.name},${second.name})`),
  );
  const vectors = embeddings.filter(({ kind }) => !kindFacts[kind].contextual);
  const mixtures = embeddings
    .filter(({ kind }) => kindFacts[kind].contextual)
    .flatMap((first) => vectors.map((second) => `mix(${first.name},${second.name})`));
  return [...embeddings.map(({ name }) => name), ...mixtures, ...pairs];
}

export function factorsFor(choices: Choices): Factor[] {
  const settings = settingGroups.flatMap(settingsIn).filter(({ key }) => key !== 'seed');
  return [
    { key: 'embedding', label: 'Embedding', values: expressions(choices) },
    { key: 'recipe', label: 'Recipe', values: [...recipes] },
    {
      key: 'from',
      label: 'Model to start from',
      values: [...choices.models.map(({ name }) => name), NO_SOURCE],
    },
    { key: 'layers', label: 'Layers to copy', values: [...transferModes] },
    { key: 'notes', label: 'Number of notes', values: null },
    ...settings.map((setting) => ({
      key: setting.key,
      label: setting.label,
      values: { switch: [false, true], choice: 'choices' in setting ? setting.choices : [], number: null }[
        setting.kind
      ],
    })),
  ];
}
