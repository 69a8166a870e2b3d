// What a request to train comes to: its settings, its embeddings, and the model that it starts from.
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import {
  NO_SOURCE,
  type EmbeddingSummary,
  type ModelSummary,
  type TaggerSettings,
} from '../../../contract/learning/settings.ts';
import { defaultSettings, defaultSource } from '../../../contract/learning/training-defaults.ts';
import type { SavedEmbedding } from '../../embeddings/embedding.ts';
import {
  checkStrategy,
  formatStrategy,
  mapStrategy,
  parseStrategy,
  type Strategy,
} from '../../embeddings/expression.ts';
import type { Workspace } from '../../store/workspace.ts';
import { architectureFor } from '../../taggers/architectures.ts';
import { embeddingsOf, learnedOf, savedModelOf, type SavedModel } from '../../taggers/saved-model.ts';
import type { Source } from '../../taggers/weights.ts';
import { STARTER } from '../models/built-in.ts';
import { catalogueOf, type Catalogue, type Entry } from '../models/catalogue.ts';

type Request = RequestOf<'train'>;
type Named = Strategy<Entry<EmbeddingSummary>>;

export interface TrainingPlan {
  settings: TaggerSettings;
  embedding: string;
  /** An embedding's id in the workspace, if it is kept there, is the key to its cache. */
  loadEmbeddings(): Strategy<SavedEmbedding & { bundleId: number | null }>;
  from: ModelSummary['from'];
  source: Source | null;
  /** The documents that the source learned from. */
  learnedFrom: SavedModel['learnedFrom'];
  /** The workspace's bundles whose learning the model takes over. */
  baseIds: (number | null)[];
  warnings: string[];
}

function strategyOf(catalogue: Catalogue, expression: string): Named {
  const strategy = mapStrategy(parseStrategy(expression), (name) => catalogue.embedding(name));
  checkStrategy(mapStrategy(strategy, ({ summary }) => summary));
  return strategy;
}

export function settingsOf({ recipe, settings }: Request, source?: TaggerSettings): TaggerSettings {
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  return { ...defaultSettings(recipe, source, settings.optimiser), ...given };
}

function reading(strategy: Named): Pick<TrainingPlan, 'embedding' | 'loadEmbeddings'> {
  return {
    embedding: formatStrategy(mapStrategy(strategy, ({ summary }) => summary.name)),
    loadEmbeddings: () =>
      mapStrategy(strategy, ({ summary: { kind, width, words }, bundleId, load }) => ({
        kind,
        width,
        words,
        bundleId,
        bundle: load(),
      })),
  };
}

/** For a request that starts from nothing. */
export function checkNothingToCopy({ layers, pretrain }: Request): void {
  if (layers && pretrain.length === 0)
    throw new UserError(
      'usage',
      'Layers can be copied only from a model or from pre-training. Name a model to start from.',
    );
}

function fromNothing(catalogue: Catalogue, request: Request, warnings: string[]): TrainingPlan {
  checkNothingToCopy(request);
  const strategy = strategyOf(catalogue, request.embedding ?? STARTER);
  return {
    settings: settingsOf(request),
    ...reading(strategy),
    from: null,
    source: null,
    learnedFrom: [],
    warnings,
    baseIds: strategy.parts.map(({ bundleId }) => bundleId),
  };
}

/** By their numbers, since a name can be given again and an imported model brings its own. */
function isSameEmbedding(own: Strategy<SavedEmbedding>, { join, parts }: Named): boolean {
  return (
    join === own.join && parts.every(({ load }, index) => isDeepStrictEqual(load(), own.parts[index].bundle))
  );
}

export const otherEmbedding = (own: string, asked: string | undefined): string =>
  `it learned to read the embedding ${own}, and ${asked} is a different one`;

/** Why the request's network cannot start from this one, if it cannot. */
export function shapeObstacle(
  request: Request,
  source: Pick<ModelSummary, 'recipe' | 'settings'>,
): string | null {
  const architecture = architectureFor(request.recipe);
  if (architecture === architectureFor(source.recipe)) return architecture.obstacle(request, source.settings);
  return `it is a different kind of network from ${request.recipe}`;
}

export function trainingPlan(
  workspace: Workspace,
  request: Request,
  catalogue = catalogueOf(workspace),
): TrainingPlan {
  const name = request.from ?? defaultSource(request.recipe);
  if (name.toLowerCase() === NO_SOURCE) return fromNothing(catalogue, request, []);
  const entry = catalogue.model(name);
  const model = entry.summary.name;
  const bundle = entry.load();
  const saved = savedModelOf(bundle, `"${model}"`);
  const embeddings = embeddingsOf(saved, bundle);
  const named = request.embedding === undefined ? null : strategyOf(catalogue, request.embedding);
  const added = named?.join === 'concat' && embeddings.join === 'alone' ? named.parts[1] : null;
  const kept: Named | null = named && added ? { join: 'alone', parts: [named.parts[0]] } : named;
  const reason =
    kept && !isSameEmbedding(embeddings, kept)
      ? otherEmbedding(saved.summary.embedding, request.embedding)
      : shapeObstacle(request, saved.summary);
  if (reason && (request.from ?? request.layers))
    throw new UserError('bad-input', `Training cannot start from "${model}": ${reason}.`);
  if (reason)
    return fromNothing(catalogue, request, [
      `Training started from nothing, and not from "${model}": ${reason}.`,
    ]);

  const layers = request.layers ?? 'all';
  return {
    settings: settingsOf(request, saved.summary.settings),
    ...(named && added
      ? reading(named)
      : {
          embedding: saved.summary.embedding,
          loadEmbeddings: () =>
            mapStrategy(embeddings, (part, index) => ({
              ...part,
              bundleId: named?.parts[index].bundleId ?? null,
            })),
        }),
    from: { model, layers },
    source: {
      ...learnedOf(saved, bundle),
      layers,
      widened: added ? [embeddings.parts[0].width, added.summary.width] : undefined,
    },
    learnedFrom: saved.learnedFrom,
    baseIds: [entry.bundleId, added?.bundleId ?? null],
    warnings: [],
  };
}
