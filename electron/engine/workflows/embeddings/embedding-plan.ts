// What a request to train or tune an embedding comes to.
import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { kindFacts, kindsThatAre, methodFacts } from '../../../contract/learning/embedding-kinds.ts';
import type { EmbeddingSummary } from '../../../contract/learning/settings.ts';
import type { EmbeddingPlan, Tuner, TuningSettings } from '../../embeddings/embedding.ts';
import { embeddingKinds } from '../../embeddings/kinds.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findEmbedding, type Entry } from '../models/catalogue.ts';
import { checkHasDocuments, learnableDocuments } from '../selection.ts';

export function embeddingPlan({ method, preset, settings }: RequestOf<'embed-train'>): EmbeddingPlan {
  const presets = Object.keys(methodFacts[method].presets);
  const chosen = preset ?? presets[0];
  if (!presets.includes(chosen))
    throw new UserError('usage', `${method} has no preset "${chosen}". It has: ${presets.join(', ')}.`);
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  return embeddingKinds[methodFacts[method].kind].plan(method, chosen, given);
}

export function checkTunable({ name, kind }: Pick<EmbeddingSummary, 'name' | 'kind'>): void {
  const { tunable, noun } = kindFacts[kind];
  if (tunable) return;
  throw new UserError(
    'bad-input',
    `Only ${kindsThatAre('tunable', 'noun')} can be tuned, and "${name}" holds ${noun}.`,
  );
}

export function embeddingToTune(workspace: Workspace, name: string): Entry<EmbeddingSummary> {
  const entry = findEmbedding(workspace, name);
  checkTunable(entry.summary);
  return entry;
}

export async function tunerOf(
  { summary, load }: Entry<EmbeddingSummary>,
  settings: TuningSettings,
): Promise<Tuner> {
  return (await embeddingKinds[summary.kind].open(load())).tuner!(settings);
}

export function checkLearnable(workspace: Workspace, corpora: string[]): void {
  corpora.forEach((corpus) => checkHasDocuments(workspace, corpus));
  if (learnableDocuments(workspace, corpora).next().done) {
    throw new UserError(
      'bad-input',
      `Every document of "${corpora.join(', ')}" is a test document, and embeddings never learn from those.`,
    );
  }
}

/** The same for two requests that ask for the same embedding, however each is spelled. */
export function requestText(request: RequestOf<'embed-train' | 'embed-tune'>): string {
  const { settings, ...how } =
    request.kind === 'embed-train'
      ? { method: request.method, settings: embeddingPlan(request).settings }
      : { tune: request.elmo.toLowerCase(), frozen: request.freezeTokenEncoder, settings: request.settings };
  const corpora = request.corpora.map((name) => name.toLowerCase());
  const fields = { ...how, ...settings, seed: settings.seed ?? 0, corpora };
  return JSON.stringify(fields, Object.keys(fields).sort());
}
