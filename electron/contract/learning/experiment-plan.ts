// An experiment's plan, as a person writes it. Unknown fields are refused, since a misspelt one would change the study.
import { z } from 'zod';
import { embeddingMethods, staticSettings } from './embedding-kinds.ts';
import { recipes, taggerSettings, transferModes } from './settings.ts';
import { embeddingName, name } from '../names.ts';

export const MOST_ARMS = 500;
export const MOST_SEEDS = 100;
export const MOST_FOLDS = 20;
/** Arms, times seeds, times folds. */
export const MOST_RUNS = 10_000;
const MOST_LISTED = 100;

const listOf = <Item extends z.ZodType>(item: Item, most = MOST_LISTED): z.ZodArray<Item> =>
  z.array(item).max(most, `It lists more than the limit of ${most}`);

const armName = z.string().trim().min(1, 'must not be empty').max(300);
const corpora = listOf(name).min(1);

const trainedEmbedding = z.strictObject({
  name: embeddingName,
  method: z.enum(embeddingMethods),
  corpora,
  preset: z.string().optional(),
  settings: z.strictObject(staticSettings.shape).partial().optional(),
  /** With the method `elmo`: an ELMo to tune, in place of starting from nothing. */
  tune: name.optional(),
});
export type PlannedEmbedding = z.infer<typeof trainedEmbedding>;

/** The fields of `train`, without the seed, which the experiment sets. */
const strategy = z.strictObject({
  recipe: z.enum(recipes).optional(),
  embedding: z.string().min(1).optional(),
  from: name.optional(),
  layers: z.enum(transferModes).optional(),
  pretrain: listOf(name).optional(),
  alongside: listOf(name).optional(),
  settings: z.strictObject(taggerSettings.shape).omit({ seed: true }).partial().optional(),
});
export type TrainingStrategy = z.infer<typeof strategy>;

const source = z.strictObject({ name, corpus: name, ...strategy.shape });
export type PlannedSource = z.infer<typeof source>;

export const arm = z.strictObject({
  name: armName,
  ...strategy.shape,
  /** It learns from only this many of the training notes, drawn by the seed. */
  notes: z.number().int().min(1).optional(),
  /** For an arm that a grid made, its value of each field that the grid varies. */
  varied: z.record(z.string(), z.string()).optional(),
});
export type Arm = z.infer<typeof arm>;

/** An arm for every combination of the values of `vary`, whose keys are an arm's fields or settings. */
const grid = arm.omit({ varied: true }).extend({ vary: z.record(z.string(), z.array(z.json()).min(1)) });
export type Grid = z.infer<typeof grid>;

const table = z.strictObject({
  title: armName,
  columns: listOf(armName).min(1),
  /** The arm for each column, or null. */
  rows: listOf(z.strictObject({ title: armName, arms: listOf(armName.nullable()) }), MOST_ARMS).min(1),
});
export type TableLayout = z.infer<typeof table>;

export const experimentPlan = z.strictObject({
  name,
  description: z.string().max(2000).optional(),
  corpus: name,
  /** Cross-validation. Without it, the corpus's own splits are used. */
  folds: z.number().int().min(2).max(MOST_FOLDS).optional(),
  /** How many, counted from 0, or which. */
  seeds: z
    .union(
      [z.number().int().min(1).max(MOST_SEEDS), z.array(taggerSettings.shape.seed).min(1).max(MOST_SEEDS)],
      {
        error: `must be a count from 1 to ${MOST_SEEDS}, or a list of whole numbers`,
      },
    )
    .optional(),
  /** Embeddings and models that are trained once, and kept in the workspace. */
  embeddings: listOf(trainedEmbedding).optional(),
  sources: listOf(source).optional(),
  /** For every arm and source that does not say otherwise. */
  defaults: strategy.pick({ recipe: true, embedding: true, settings: true }).optional(),
  arms: z.array(arm).optional(),
  grids: z.array(grid).optional(),
  /** The arm that the others are tested against; by default the first. */
  baseline: armName.optional(),
  tables: listOf(table).optional(),
  /** Arms, each of which adds something to the one before. */
  ladder: listOf(armName, MOST_ARMS).min(2).optional(),
});
export type ExperimentPlan = z.infer<typeof experimentPlan>;

/** A plan with its defaults filled in and its grids spelled out. It is still a plan. */
export type Design = Omit<ExperimentPlan, 'defaults' | 'grids' | 'seeds'> &
  Required<Pick<ExperimentPlan, 'embeddings' | 'sources' | 'arms' | 'baseline' | 'tables'>> & {
    seeds: number[];
  };

type TemplatePart = 'text' | 'general' | 'large' | 'sources';
type TemplateFacts = { title: string; asks: string; uses: TemplatePart[]; needs: TemplatePart[] };

const facts = {
  quick: {
    title: 'Quick comparison',
    asks: 'Does the built-in model help, and would vectors from your own notes do better? Under 15 minutes.',
    uses: ['text'],
    needs: [],
  },
  'learning-curve': {
    title: 'Learning curve',
    asks: 'How much does the score rise with more annotated notes?',
    uses: [],
    needs: [],
  },
  'paper-1': {
    title: 'Embedding strategies (El Boukkouri et al.)',
    asks: 'Each embedding alone, concatenated and mixed, and a large medical corpus against a small one.',
    uses: ['text', 'general', 'large'],
    needs: ['general'],
  },
  'paper-2-transfer': {
    title: 'Layer transfer (Hofer et al.)',
    asks: 'With ten notes, which source helps most, and which of its layers?',
    uses: ['general', 'sources'],
    needs: ['sources'],
  },
  'paper-2-grid': {
    title: 'Grid of settings (Hofer et al.)',
    asks: 'Optimiser, source, normalisation, trainable vectors, rate and decay: 40 arms with two sources.',
    uses: ['general', 'sources'],
    needs: ['sources'],
  },
  'paper-2-vectors': {
    title: 'Vectors by corpus and width (Hofer et al.)',
    asks: 'With ten notes, which text should word vectors come from, and how wide should they be?',
    uses: ['text', 'general', 'large', 'sources'],
    needs: ['sources'],
  },
  'paper-2-ladder': {
    title: 'The five-step ladder (Hofer et al.)',
    asks: 'What does each of the five improvements add to the one before?',
    uses: ['text', 'general', 'sources'],
    needs: ['sources'],
  },
} satisfies Record<string, TemplateFacts>;

export type Template = keyof typeof facts;
export const templateFacts: Record<Template, TemplateFacts> = facts;
export const templates = Object.keys(facts) as Template[];

/** The corpora that fill a template's parts. */
export const templateRequest = z.object({
  template: z.enum(templates),
  corpus: name,
  /** The site's own notes; by default the corpus itself. */
  text: name.optional(),
  /** General text, such as Wikipedia. */
  general: name.optional(),
  /** A large medical corpus, such as PubMed. */
  large: name.optional(),
  /** Annotated corpora to transfer from, the likeliest to help first. */
  sources: z.array(name).default([]),
});
export type TemplateRequest = z.output<typeof templateRequest>;
