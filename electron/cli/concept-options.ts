// What the commands about concepts share.
import type { Command } from 'commander';
import type { Link } from '../contract/concepts/links.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { layerToLink } from '../engine/workflows/linking/link-layer.ts';
import type { Options } from './options.ts';

export const nameOf = (concepts: Pick<Link, 'name' | 'code'>[]): string =>
  concepts.map(({ name, code }) => `${name} (${code})`).join('; ') || 'no concept';

export const layerOf = (workspace: Workspace, { corpus, model }: Options): number =>
  layerToLink(workspace, { corpus: String(corpus), model: model as string | undefined });

export const inLayer = (command: Command): Command =>
  command
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--model <name>', 'what "extract" stored for this model (default: the annotations)');
