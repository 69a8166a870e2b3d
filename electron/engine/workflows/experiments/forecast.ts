// How much a plan has left to do, and how long that may take, from short trials on this machine.
import type {
  Design,
  PlannedEmbedding,
  TrainingStrategy,
} from '../../../contract/learning/experiment-plan.ts';
import type { Forecast } from '../../../contract/learning/experiments.ts';
import type { Compute } from '../../../contract/jobs.ts';
import { findNamed } from '../../../contract/names.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import { sum } from '../../evaluation/statistics.ts';
import { onDevice } from '../../nn/on-device.ts';
import { findExperiment, type Division } from '../../store/experiments/experiments.ts';
import type { Workspace } from '../../store/workspace.ts';
import { architectureFor } from '../../taggers/architectures.ts';
import {
  annotatedSentences,
  MIN_DOCUMENTS_TO_HOLD_OUT,
  type AnnotatedSentence,
} from '../../taggers/examples.ts';
import { LIKELY_EPOCHS, secondsForEachToken } from '../../taggers/training/trial.ts';
import { WITH_UNTUNED_ELMO, type OwnElmo } from '../training/auto-embedding.ts';
import { STARTER, STARTER_ELMO } from '../models/built-in.ts';
import { listEmbeddings } from '../models/catalogue.ts';
import { EmbeddingInspector } from '../embeddings/inspect-embedding.ts';
import {
  trainingDocuments,
  annotatedIn,
  charactersIn,
  learnableDocuments,
  type Annotated,
} from '../selection.ts';
import { checkedDesign } from './check.ts';
import { embeddingRequest } from './requests.ts';
import { RunNotes } from './run-notes.ts';
import { PlanResolver } from './plan-resolver.ts';
import { preparationsFor, runsLeft, tasksAtOnce, type Task } from './tasks.ts';

const SAMPLE_SENTENCES = 400;
/** Loading embeddings, checking int8 and opening the model to score it. */
const SECONDS_AROUND_A_RUN = 4;
/** Tagging a token costs about this share of learning from it. */
const TAGGING_SHARE = 0.25;

class TimeEstimator {
  readonly #workspace: Workspace;
  readonly #design: Design;
  readonly #division: Division;
  readonly #compute: Compute;
  readonly #resolver: PlanResolver;
  readonly #notes: RunNotes;
  readonly #sample: AnnotatedSentence[];
  readonly #tokensPerCharacter: number;
  /** Seconds for each token, by the settings that affect speed. Arms that agree in those share one trial. */
  readonly #trials = new Map<string, number>();
  readonly #arms = new Map<string, number>();
  /** Seconds to tune the built-in ELMo on the whole corpus. */
  #tuningAll: number | undefined;

  constructor(workspace: Workspace, design: Design, division: Division, { device }: Compute) {
    this.#workspace = workspace;
    this.#design = design;
    this.#division = division;
    this.#compute = { device, threads: 1 };
    this.#resolver = new PlanResolver(workspace, design);
    this.#notes = new RunNotes(workspace, { design, division });
    const sentences = annotatedIn(workspace, design.corpus)
      .values()
      .flatMap((document: Annotated) => annotatedSentences(document.read()));
    this.#sample = sentences.take(SAMPLE_SENTENCES).toArray();
    const characters = sum(this.#sample.map(({ tokens }) => tokens.at(-1)!.end - tokens[0].start + 1));
    this.#tokensPerCharacter = sum(this.#sample.map(({ tokens }) => tokens.length)) / Math.max(1, characters);
  }

  /** On one core. */
  async seconds(task: Task): Promise<number> {
    const { embeddings, sources, arms } = this.#design;
    switch (task.kind) {
      case 'reading':
        return SECONDS_AROUND_A_RUN;
      case 'embedding':
        return task.tunedFor
          ? this.#tuning(this.#notes.elmoOf(task.tunedFor)!)
          : this.#embedding(findNamed(embeddings, task.name)!);
      case 'model': {
        const source = findNamed(sources, task.name)!;
        return this.#tagger(source, this.#charactersOf(source.corpus), 0, true);
      }
      case 'run': {
        const arm = findNamed(arms, task.arm)!;
        if (!this.#arms.has(arm.name)) {
          const { training, test } = this.#notes.of({ arm: arm.name, seed: 0, fold: 0 });
          const stopsEarly =
            arm.notes === undefined
              ? this.#division.stopsOnValidation
              : arm.notes >= MIN_DOCUMENTS_TO_HOLD_OUT;
          // The tuned ELMo may not be there yet, and is as wide as the built-in one.
          const embedding = this.#notes.elmoOf(task) ? WITH_UNTUNED_ELMO : arm.embedding;
          this.#arms.set(
            arm.name,
            await this.#tagger({ ...arm, embedding }, charactersIn(training), charactersIn(test), stopsEarly),
          );
        }
        return this.#arms.get(arm.name)!;
      }
    }
  }

  #charactersOf(corpus: string): number {
    return charactersIn(trainingDocuments(this.#workspace, corpus).training);
  }

  async #embedding(planned: PlannedEmbedding): Promise<number> {
    const base = findNamed(this.#design.embeddings, planned.tune);
    // An ELMo that has not been trained yet cannot be timed. Tuning it costs about as much as training one of its size.
    const standIn = base && {
      ...base,
      corpora: planned.corpora,
      settings: { ...base.settings, epochs: (planned.settings?.epochs ?? 3) + 1 },
    };
    const request = embeddingRequest(standIn ?? planned);
    if (standIn?.tune !== undefined) return this.#embedding(standIn);
    return (await new EmbeddingInspector(this.#workspace, this.#compute).estimate({ request })).seconds;
  }

  async #tuning({ name, notes }: OwnElmo): Promise<number> {
    const corpora = [this.#design.corpus];
    this.#tuningAll ??= await this.#embedding({ name, method: 'elmo', tune: STARTER_ELMO, corpora });
    return (
      (this.#tuningAll * charactersIn(notes)) / charactersIn(learnableDocuments(this.#workspace, corpora))
    );
  }

  async #tagger(
    strategy: TrainingStrategy & { name: string },
    trained: number,
    tested: number,
    stopsEarly: boolean,
  ): Promise<number> {
    const { recipe, settings, embedding } = this.#resolver.tagger(strategy);
    const known = [...this.#design.embeddings, ...listEmbeddings(this.#workspace)];
    const { join, parts } = parseStrategy(embedding);
    const widths = parts.map(
      (name) => this.#resolver.embedding(findNamed(known, name) ? name : STARTER).width,
    );
    const width = join === 'mix' ? widths[0] : sum(widths);
    const cost = architectureFor(recipe).cost(settings);
    const key = JSON.stringify([width, cost, settings.batchSize, settings.equalLengths]);
    if (!this.#trials.has(key))
      this.#trials.set(
        key,
        await onDevice(this.#compute, silentMonitor, () =>
          secondsForEachToken({ recipe, settings }, this.#sample, width),
        ),
      );

    const epochs = (most: number, stops: boolean): number => (stops ? Math.min(most, LIKELY_EPOCHS) : most);
    const alongside = sum(
      (strategy.alongside ?? []).map((corpus) => Math.min(trained, this.#charactersOf(corpus))),
    );
    const first = sum((strategy.pretrain ?? []).map((corpus) => this.#charactersOf(corpus)));
    const characters =
      (settings.refit && stopsEarly ? 2 : 1) * epochs(settings.epochs, stopsEarly) * (trained + alongside) +
      epochs(settings.pretrainEpochs, true) * first +
      TAGGING_SHARE * tested;
    return SECONDS_AROUND_A_RUN + characters * this.#tokensPerCharacter * this.#trials.get(key)!;
  }
}

export async function forecast(workspace: Workspace, plan: unknown, compute: Compute): Promise<Forecast> {
  const { design, division } = checkedDesign(workspace, plan);
  const runs = runsLeft(workspace, design, division, findExperiment(workspace, design.name)?.id);
  const preparations = preparationsFor(workspace, { design, division }, runs);
  const estimator = new TimeEstimator(workspace, design, division, compute);
  const atOnce = tasksAtOnce(compute);
  let seconds = 0;
  for (const wave of [...preparations, runs.map((key): Task => ({ kind: 'run', ...key }))]) {
    const cores = Array<number>(atOnce).fill(0);
    for (const task of wave) cores[cores.indexOf(Math.min(...cores))] += await estimator.seconds(task);
    seconds += Math.max(...cores);
  }
  const named = (kind: string): string[] =>
    preparations
      .flat()
      .filter((task) => task.kind === kind)
      .map(({ name }) => name);
  return {
    arms: design.arms.length,
    runs: design.arms.length * design.seeds.length * division.folds.length,
    runsLeft: runs.length,
    embeddings: named('embedding'),
    sources: named('model'),
    seconds,
    atOnce,
  };
}
