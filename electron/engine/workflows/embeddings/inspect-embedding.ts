import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { CallOutput, CheckedInput } from '../../../contract/calls.ts';
import { UserError } from '../../../contract/errors.ts';
import type { Compute } from '../../../contract/jobs.ts';
import type { Coverage } from '../../../contract/learning/settings.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { embeddingFromBundle, type Embedding } from '../../embeddings/embedding.ts';
import { coverageOf } from '../../embeddings/static/coverage.ts';
import { estimateStatic } from '../../embeddings/static/train.ts';
import type { WordVectors } from '../../embeddings/static/word-vectors.ts';
import { corpusId } from '../../store/corpora.ts';
import { headingsOf, textOf } from '../../store/documents.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findEmbedding } from '../models/catalogue.ts';
import { corpusOf, tokenised } from './embedding-corpus.ts';
import { elmoToTune, embeddingPlan } from './embedding-plan.ts';
import { learnableDocuments } from '../selection.ts';

const SAMPLE_CHARACTERS = 500_000;

/** Answers questions about embeddings. It keeps the last two loaded, since they are compared side by side. */
export class EmbeddingInspector {
  readonly #workspace: Workspace;
  readonly #compute: Compute;
  readonly #loaded = new LRUCache<string, Embedding>({ max: 2 });

  constructor(workspace: Workspace, compute: Compute) {
    this.#workspace = workspace;
    this.#compute = compute;
  }

  async neighbours({
    name,
    word,
    count,
  }: CheckedInput<'embeddings.neighbours'>): Promise<CallOutput<'embeddings.neighbours'>> {
    const vectors = await this.#vectors(name);
    return { known: vectors.rowOf(word) >= 0, neighbours: vectors.neighbours(word, count) };
  }

  async coverage({ name, corpus }: CheckedInput<'embeddings.coverage'>): Promise<Coverage> {
    const documents = headingsOf(this.#workspace, corpusId(this.#workspace, corpus));
    return coverageOf(await this.#vectors(name), corpusOf(this.#workspace, documents).corpus);
  }

  /** Word vectors have one layer, in which a word with no vector is all zeros. */
  async show({ name, text, state }: CheckedInput<'embeddings.show'>): Promise<CallOutput<'embeddings.show'>> {
    const tokens = text.split(/[ \t\r\n]+/).filter(Boolean);
    if (tokens.length === 0) throw new UserError('usage', 'The text has no words.');
    const embedding = await this.#load(name);
    if (embedding.kind === 'static') {
      const { vectors } = embedding;
      return {
        tokens,
        layers: [tokens.map((token) => [...(vectors.exactVector(token) ?? new Float32Array(vectors.width))])],
      };
    }
    const { elmo } = embedding;
    const { width } = elmo;
    const { onDevice } = await import('../../nn/on-device.ts');
    const [values] = await onDevice(this.#compute, silentMonitor, () =>
      elmo.layers([tokens], { state, verbatim: true }).finally(() => elmo.dispose()),
    );
    const row = (index: number): number[] => [...values.subarray(index * width, (index + 1) * width)];
    return { tokens, layers: [0, 1, 2].map((layer) => tokens.map((_, token) => row(3 * token + layer))) };
  }

  async estimate({
    request,
  }: CheckedInput<'embeddings.estimate'>): Promise<CallOutput<'embeddings.estimate'>> {
    const { sample, tokens } = this.#sample(request.corpora);
    const compute = {
      device: request.device ?? this.#compute.device,
      threads: request.threads ?? this.#compute.threads,
    };
    const plan = request.kind === 'embed-train' ? embeddingPlan(request) : null;
    if (plan && plan.method !== 'elmo') {
      const threads = compute.threads ?? availableParallelism();
      return {
        tokens,
        seconds: await estimateStatic(plan.method, () => sample, tokens, plan.settings, { threads }),
      };
    }
    const { estimateElmo } = await import('../../embeddings/elmo/train.ts');
    if (plan) return { tokens, seconds: await estimateElmo(plan.settings, () => sample, tokens, compute) };
    const { elmo, settings, freezeTokenEncoder } = request as Extract<typeof request, { kind: 'embed-tune' }>;
    const base = (await this.#load(elmoToTune(this.#workspace, elmo).summary.name)) as Extract<
      Embedding,
      { kind: 'elmo' }
    >;
    return {
      tokens,
      seconds: await estimateElmo(
        { base: base.elmo, epochs: settings.epochs, freezeTokenEncoder },
        () => sample,
        tokens,
        compute,
      ),
    };
  }

  /** The corpora's opening documents, and from them the number of tokens in the whole. */
  #sample(corpora: string[]): { sample: string[][][]; tokens: number } {
    const sample: string[][][] = [];
    let [sampled, characters] = [0, 0];
    for (const { id, length } of learnableDocuments(this.#workspace, corpora)) {
      characters += length;
      if (sampled >= SAMPLE_CHARACTERS) continue;
      const text = textOf(this.#workspace, id).slice(0, SAMPLE_CHARACTERS - sampled);
      sample.push(tokenised(text));
      sampled += text.length;
    }
    return { sample, tokens: Math.round((sample.flat(2).length * characters) / Math.max(1, sampled)) };
  }

  async #vectors(name: string): Promise<WordVectors> {
    const embedding =
      findEmbedding(this.#workspace, name).summary.kind === 'static' ? await this.#load(name) : null;
    if (embedding?.kind === 'static') return embedding.vectors;
    throw new UserError(
      'bad-input',
      `"${name}" is an ELMo. It reads any word from its spelling and its sentence, so it has no vocabulary to look in.`,
    );
  }

  async #load(name: string): Promise<Embedding> {
    const { summary, load } = findEmbedding(this.#workspace, name);
    const key = `${summary.createdAt} ${summary.name}`;
    const known = this.#loaded.get(key);
    if (known) return known;
    const embedding = await embeddingFromBundle(summary.kind, load());
    this.#loaded.set(key, embedding);
    return embedding;
  }
}
