import { LRUCache } from 'lru-cache';
import type { CallOutput, CheckedInput } from '../../../contract/calls.ts';
import { UserError } from '../../../contract/errors.ts';
import type { Compute, RequestOf } from '../../../contract/jobs.ts';
import { kindFacts } from '../../../contract/learning/embedding-kinds.ts';
import type { Coverage } from '../../../contract/learning/settings.ts';
import type { Embedding, Tuner, Vocabulary } from '../../embeddings/embedding.ts';
import { embeddingKinds } from '../../embeddings/kinds.ts';
import { corpusId } from '../../store/corpora.ts';
import { headingsOf, textOf } from '../../store/documents.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findEmbedding } from '../models/catalogue.ts';
import { corpusOf, tokenised } from './embedding-corpus.ts';
import { embeddingPlan, embeddingToTune } from './embedding-plan.ts';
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
    return (await this.#vocabulary(name)).neighbours(word, count);
  }

  async coverage({ name, corpus }: CheckedInput<'embeddings.coverage'>): Promise<Coverage> {
    const documents = headingsOf(this.#workspace, corpusId(this.#workspace, corpus));
    return (await this.#vocabulary(name)).coverage(corpusOf(this.#workspace, documents).corpus);
  }

  async show({ name, text, state }: CheckedInput<'embeddings.show'>): Promise<CallOutput<'embeddings.show'>> {
    const tokens = text.split(/[ \t\r\n]+/).filter(Boolean);
    if (tokens.length === 0) throw new UserError('usage', 'The text has no words.');
    const embedding = await this.#load(name);
    return { tokens, layers: await embedding.show(tokens, state, this.#compute) };
  }

  async estimate({
    request,
  }: CheckedInput<'embeddings.estimate'>): Promise<CallOutput<'embeddings.estimate'>> {
    const { sample, tokens } = this.#sample(request.corpora);
    const compute = {
      device: request.device ?? this.#compute.device,
      threads: request.threads ?? this.#compute.threads,
    };
    const trainer = request.kind === 'embed-train' ? embeddingPlan(request) : await this.#tuner(request);
    return { tokens, seconds: await trainer.estimate(() => sample, tokens, compute) };
  }

  async #tuner({ elmo, settings, freezeTokenEncoder }: RequestOf<'embed-tune'>): Promise<Tuner> {
    const base = await this.#load(embeddingToTune(this.#workspace, elmo).summary.name);
    return base.tuner!({ ...settings, freezeTokenEncoder });
  }

  /** The corpora's opening documents, and from them the number of tokens in the whole. */
  #sample(corpora: string[]): { sample: string[][][]; tokens: number } {
    const sample: string[][][] = [];
    let sampled = 0;
    let characters = 0;
    for (const { id, length } of learnableDocuments(this.#workspace, corpora)) {
      characters += length;
      if (sampled >= SAMPLE_CHARACTERS) continue;
      const text = textOf(this.#workspace, id).slice(0, SAMPLE_CHARACTERS - sampled);
      sample.push(tokenised(text));
      sampled += text.length;
    }
    return { sample, tokens: Math.round((sample.flat(2).length * characters) / Math.max(1, sampled)) };
  }

  async #vocabulary(name: string): Promise<Vocabulary> {
    const { vocabulary, noun } = kindFacts[findEmbedding(this.#workspace, name).summary.kind];
    if (vocabulary) return (await this.#load(name)).vocabulary!;
    throw new UserError(
      'bad-input',
      `"${name}" is ${noun}. It reads any word from its spelling and its sentence, so it has no vocabulary to look in.`,
    );
  }

  async #load(name: string): Promise<Embedding> {
    const { summary, load } = findEmbedding(this.#workspace, name);
    const key = `${summary.createdAt} ${summary.name}`;
    const known = this.#loaded.get(key);
    if (known) return known;
    const embedding = await embeddingKinds[summary.kind].open(load());
    this.#loaded.set(key, embedding);
    return embedding;
  }
}
