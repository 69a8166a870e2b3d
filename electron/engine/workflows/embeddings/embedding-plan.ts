// What a request to train or tune an embedding comes to.
import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import {
  elmoPresets,
  staticPresets,
  type ElmoPreset,
  type EmbeddingSummary,
  type StaticSettings,
} from '../../../contract/learning/settings.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findEmbedding, type Entry } from '../models/catalogue.ts';
import { checkHasDocuments, learnableDocuments } from '../selection.ts';

export type EmbeddingPlan =
  | { method: 'elmo'; settings: { preset: ElmoPreset; width?: number; epochs?: number; seed?: number } }
  | { method: keyof typeof staticPresets; settings: StaticSettings };

export function embeddingPlan({ method, preset, settings }: RequestOf<'embed-train'>): EmbeddingPlan {
  const presets: readonly string[] = method === 'elmo' ? elmoPresets : Object.keys(staticPresets[method]);
  const chosen = preset ?? presets[0];
  if (!presets.includes(chosen))
    throw new UserError('usage', `${method} has no preset "${chosen}". It has: ${presets.join(', ')}.`);
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  if (method !== 'elmo') return { method, settings: { ...staticPresets[method][chosen], ...given } };
  const foreign = Object.keys(given).find((key) => !['width', 'epochs', 'seed'].includes(key));
  if (foreign)
    throw new UserError(
      'usage',
      `ELMo takes a width, epochs and a seed; "${foreign}" is a setting of word vectors.`,
    );
  return { method, settings: { preset: chosen as ElmoPreset, ...given } };
}

export function elmoToTune(workspace: Workspace, name: string): Entry<EmbeddingSummary> {
  const entry = findEmbedding(workspace, name);
  if (entry.summary.kind !== 'elmo')
    throw new UserError('bad-input', `Only an ELMo can be tuned, and "${name}" holds word vectors.`);
  return entry;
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
      ? embeddingPlan(request)
      : { tune: request.elmo.toLowerCase(), frozen: request.freezeTokenEncoder, settings: request.settings };
  const corpora = request.corpora.map((name) => name.toLowerCase());
  const fields = { ...how, ...settings, seed: settings.seed ?? 0, corpora };
  return JSON.stringify(fields, Object.keys(fields).sort());
}
