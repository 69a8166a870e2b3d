// Resolves the settings and sizes of a plan's embeddings and models, whether or not they have been trained yet.
import type { Design, TrainingStrategy } from '../../../contract/learning/experiment-plan.ts';
import { methodFacts } from '../../../contract/learning/embedding-kinds.ts';
import type { EmbeddingSummary, Recipe, TaggerSettings } from '../../../contract/learning/settings.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import {
  checkStrategy,
  formatStrategy,
  mapStrategy,
  parseStrategy,
  type Strategy,
} from '../../embeddings/expression.ts';
import type { Workspace } from '../../store/workspace.ts';
import { STARTER } from '../models/built-in.ts';
import { findEmbedding, findModel } from '../models/catalogue.ts';
import { checkTunable, embeddingPlan } from '../embeddings/embedding-plan.ts';
import { checkNothingToCopy, otherEmbedding, settingsOf, shapeObstacle } from '../training/training-plan.ts';
import { atField, refuse } from './design.ts';
import { embeddingRequest, dependenciesOf, trainRequest } from './requests.ts';

export type ResolvedEmbedding = Pick<EmbeddingSummary, 'name' | 'kind' | 'width'>;

export interface ResolvedTagger {
  recipe: Recipe;
  settings: TaggerSettings;
  /** As `train` takes it. */
  embedding: string;
  /** The model that it starts from. */
  from: string | undefined;
}

/** A name is looked up in the plan first, and then in the workspace. */
export class PlanResolver {
  readonly #workspace: Workspace;
  readonly #design: Design;

  constructor(workspace: Workspace, design: Design) {
    this.#workspace = workspace;
    this.#design = design;
  }

  embedding(wanted: string): ResolvedEmbedding {
    const planned = findNamed(this.#design.embeddings, wanted);
    if (!planned) return findEmbedding(this.#workspace, wanted).summary;
    const { name } = planned;
    const request = embeddingRequest(planned);
    if (request.kind === 'embed-train')
      return { name, kind: methodFacts[request.method].kind, width: embeddingPlan(request).width };
    const base = this.embedding(request.elmo);
    checkTunable(base);
    return { ...base, name };
  }

  embeddings(expression: string): Strategy<ResolvedEmbedding> {
    const strategy = mapStrategy(parseStrategy(expression), (name) => this.embedding(name));
    checkStrategy(strategy);
    return strategy;
  }

  /** By the rules of `train`. A strategy that breaks them is refused as `field`. */
  tagger(strategy: TrainingStrategy & { name: string }, field = strategy.name): ResolvedTagger {
    const request = trainRequest(strategy, this.#design.corpus);
    const expression = (written: string): string =>
      formatStrategy(
        mapStrategy(
          atField(`${field}.embedding`, () => this.embeddings(written)),
          ({ name }) => name,
        ),
      );
    const named = request.embedding && expression(request.embedding);
    const { model } = dependenciesOf(strategy);
    if (model !== undefined) {
      const planned = findNamed(this.#design.sources, model);
      const source = planned
        ? this.tagger(planned)
        : atField(`${field}.from`, () => findModel(this.#workspace, model).summary);
      const joined = named ? parseStrategy(named) : null;
      const isWidened = joined?.join === 'concat' && isSameName(joined.parts[0], source.embedding);
      const reason =
        named && !isWidened && !isSameName(named, source.embedding)
          ? otherEmbedding(source.embedding, named)
          : shapeObstacle(request, source);
      if (!reason)
        return {
          recipe: request.recipe,
          settings: settingsOf(request, source.settings),
          embedding: named || source.embedding,
          from: model,
        };
      if (request.from ?? request.layers)
        refuse(`${field}.from`, `Training cannot start from "${model}": ${reason}.`);
    }
    atField(`${field}.layers`, () => checkNothingToCopy(request));
    return {
      recipe: request.recipe,
      settings: settingsOf(request),
      embedding: named || STARTER,
      from: undefined,
    };
  }
}
