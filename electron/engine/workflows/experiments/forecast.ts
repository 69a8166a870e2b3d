// How much a plan has left to do, and how long that may take, from short trials on this machine.
import type { PlannedEmbedding, TrainingStrategy } from '../../../contract/learning/experiment-plan.ts';
import type { Forecast } from '../../../contract/learning/experiments.ts';
import type { Compute } from '../../../contract/jobs.ts';
import { findNamed } from '../../../contract/names.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import { sum } from '../../evaluation/statistics.ts';
import { onDevice } from '../../nn/on-device.ts';
import { findExperiment } from '../../store/experiments/experiments.ts';
import type { Workspace } from '../../store/workspace.ts';
import { architectureFor } from '../../taggers/architectures.ts';
import { annotatedSentences, MIN_DOCUMENTS_TO_HOLD_OUT } from '../../taggers/examples.ts';
import { LIKELY_EPOCHS, secondsForEachToken } from '../../taggers/training/trial.ts';
import { WITH_UNTUNED_ELMO, type OwnElmo } from '../training/auto-embedding.ts';
import { STARTER, STARTER_ELMO } from '../models/built-in.ts';
import { listEmbeddings } from '../models/catalogue.ts';
import { EmbeddingInspector } from '../embeddings/inspect-embedding.ts';
import { trainingDocuments, annotatedIn, charactersIn, learnableDocuments } from '../selection.ts';
import { checkedDesign } from './check.ts';
import { embeddingRequest } from './requests.ts';
import { RunNotes, type DesignAndDivision } from './run-notes.ts';
import { PlanResolver } from './plan-resolver.ts';
import { preparationsFor, runsLeft, tasksAtOnce, type Task } from './tasks.ts';
import type { RunKey } from '../../store/experiments/runs.ts';

const SAMPLE_SENTENCES = 400;
/** Loading embeddings, checking int8 and opening the model to score it. */
const SECONDS_AROUND_A_RUN = 4;
/** Tagging a token costs about this share of learning from it. */
const TAGGING_SHARE = 0.25;

/** Returns a function that estimates a task's seconds on one core. */
function timeEstimator(
  workspace: Workspace,
  { design, division }: DesignAndDivision,
  { device }: Compute,
): (task: Task) => Promise<number> {
  const compute = { device, threads: 1 };
  const resolver = new PlanResolver(workspace, design);
  const runNotes = new RunNotes(workspace, { design, division });
  const sentences = annotatedIn(workspace, design.corpus)
    .values()
    .flatMap((document) => annotatedSentences(document.read()));
  const sample = sentences.take(SAMPLE_SENTENCES).toArray();
  const sampled = sum(sample.map(({ tokens }) => tokens.at(-1)!.end - tokens[0].start + 1));
  const tokensPerCharacter = sum(sample.map(({ tokens }) => tokens.length)) / Math.max(1, sampled);
  /** Seconds for each token, by the settings that affect speed. Arms that agree in those share one trial. */
  const trials = new Map<string, Promise<number>>();
  const secondsByArm = new Map<string, Promise<number>>();
  /** Seconds to tune the built-in ELMo on the whole corpus. */
  let tuningAll: number | undefined;
  const charactersOf = (corpus: string): number =>
    charactersIn(trainingDocuments(workspace, corpus).training);

  async function taskSeconds(task: Task): Promise<number> {
    switch (task.kind) {
      case 'reading':
        return SECONDS_AROUND_A_RUN;
      case 'embedding':
        return task.tunedFor
          ? tuningSeconds(runNotes.elmoOf(task.tunedFor)!)
          : embeddingSeconds(findNamed(design.embeddings, task.name)!);
      case 'model': {
        const source = findNamed(design.sources, task.name)!;
        return taggerSeconds(source, charactersOf(source.corpus), 0, true);
      }
      case 'run':
        return secondsByArm.getOrInsertComputed(task.arm, () => runSeconds(task));
    }
  }

  function runSeconds(run: RunKey): Promise<number> {
    const arm = findNamed(design.arms, run.arm)!;
    const { training, test } = runNotes.of({ arm: arm.name, seed: 0, fold: 0 });
    const stopsEarly =
      arm.notes === undefined ? division.stopsOnValidation : arm.notes >= MIN_DOCUMENTS_TO_HOLD_OUT;
    // The tuned ELMo may not be there yet, and is as wide as the built-in one.
    const embedding = runNotes.elmoOf(run) ? WITH_UNTUNED_ELMO : arm.embedding;
    return taggerSeconds({ ...arm, embedding }, charactersIn(training), charactersIn(test), stopsEarly);
  }

  async function embeddingSeconds(planned: PlannedEmbedding): Promise<number> {
    const base = findNamed(design.embeddings, planned.tune);
    // An ELMo that has not been trained yet cannot be timed. Tuning it costs about as much as training one of its size.
    const standIn = base && {
      ...base,
      corpora: planned.corpora,
      settings: { ...base.settings, epochs: (planned.settings?.epochs ?? 3) + 1 },
    };
    const request = embeddingRequest(standIn ?? planned);
    if (standIn?.tune !== undefined) return embeddingSeconds(standIn);
    return (await new EmbeddingInspector(workspace, compute).estimate({ request })).seconds;
  }

  async function tuningSeconds({ name, notes }: OwnElmo): Promise<number> {
    const corpora = [design.corpus];
    tuningAll ??= await embeddingSeconds({ name, method: 'elmo', tune: STARTER_ELMO, corpora });
    return (tuningAll * charactersIn(notes)) / charactersIn(learnableDocuments(workspace, corpora));
  }

  async function taggerSeconds(
    strategy: TrainingStrategy & { name: string },
    trained: number,
    tested: number,
    stopsEarly: boolean,
  ): Promise<number> {
    const { recipe, settings, embedding } = resolver.tagger(strategy);
    const known = [...design.embeddings, ...listEmbeddings(workspace)];
    const { join, parts } = parseStrategy(embedding);
    const widths = parts.map((name) => resolver.embedding(findNamed(known, name) ? name : STARTER).width);
    const width = join === 'mix' ? widths[0] : sum(widths);
    const cost = architectureFor(recipe).cost(settings);
    const key = JSON.stringify([width, cost, settings.batchSize, settings.equalLengths]);
    const secondsForAToken = await trials.getOrInsertComputed(key, () =>
      onDevice(compute, silentMonitor, () => secondsForEachToken({ recipe, settings }, sample, width)),
    );

    const epochs = (most: number, stops: boolean): number => (stops ? Math.min(most, LIKELY_EPOCHS) : most);
    const alongside = sum(
      (strategy.alongside ?? []).map((corpus) => Math.min(trained, charactersOf(corpus))),
    );
    const first = sum((strategy.pretrain ?? []).map((corpus) => charactersOf(corpus)));
    const characters =
      (settings.refit && stopsEarly ? 2 : 1) * epochs(settings.epochs, stopsEarly) * (trained + alongside) +
      epochs(settings.pretrainEpochs, true) * first +
      TAGGING_SHARE * tested;
    return SECONDS_AROUND_A_RUN + characters * tokensPerCharacter * secondsForAToken;
  }

  return taskSeconds;
}

export async function forecast(workspace: Workspace, plan: unknown, compute: Compute): Promise<Forecast> {
  const { design, division } = checkedDesign(workspace, plan);
  const runs = runsLeft(workspace, design, division, findExperiment(workspace, design.name)?.id);
  const preparations = preparationsFor(workspace, { design, division }, runs);
  const secondsOf = timeEstimator(workspace, { design, division }, compute);
  const atOnce = tasksAtOnce(compute);
  let seconds = 0;
  for (const wave of [...preparations, runs.map((key): Task => ({ kind: 'run', ...key }))]) {
    const cores = Array<number>(atOnce).fill(0);
    for (const task of wave) cores[cores.indexOf(Math.min(...cores))] += await secondsOf(task);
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
