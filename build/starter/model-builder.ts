// Makes the built-in models in a scratch workspace, with the product's own workflows.
import { existsSync } from 'node:fs';
import { requestOf } from '../../electron/cli/options.ts';
import { ProgressDisplay } from '../../electron/cli/progress.ts';
import type { JobKind } from '../../electron/contract/jobs.ts';
import type { Evaluation } from '../../electron/contract/learning/settings.ts';
import { findBundle } from '../../electron/engine/store/bundles.ts';
import { listCorpora } from '../../electron/engine/store/corpora.ts';
import { unlockWorkspace } from '../../electron/engine/store/keys/unlock.ts';
import { Workspace } from '../../electron/engine/store/workspace.ts';
import { performHere } from '../../electron/engine/workflows/jobs/perform.ts';

/** Skips whatever an earlier run has finished, and resumes what it left unfinished. */
export class ModelBuilder {
  readonly workspace: Workspace;
  readonly #threads: number | undefined;

  constructor(folder: string, threads?: number) {
    this.workspace = existsSync(folder) ? unlockWorkspace(folder) : Workspace.create(folder, null);
    this.#threads = threads;
  }

  async corpus(corpus: string, paths: () => string[], dev?: () => string[]): Promise<void> {
    if (listCorpora(this.workspace).some(({ name }) => name === corpus)) return;
    await this.#run('import', { corpus, paths: paths() });
    if (dev) await this.#run('import', { corpus, paths: dev(), split: 'dev' });
  }

  async embedding(name: string, fields: Record<string, unknown>): Promise<void> {
    if (!findBundle(this.workspace, 'embedding', name)) await this.#run('embed-train', { name, ...fields });
  }

  async model(name: string, fields: Record<string, unknown>): Promise<void> {
    if (!findBundle(this.workspace, 'model', name)) await this.#run('train', { name, ...fields });
  }

  async evaluate(model: string, corpus: string): Promise<Evaluation> {
    return (await this.#run('evaluate', { model, corpus })) as Evaluation;
  }

  async #run(kind: JobKind, fields: Record<string, unknown>): Promise<unknown> {
    using display = new ProgressDisplay();
    const request = requestOf(kind, { ...fields, threads: this.#threads });
    const { status, error, result } = await performHere(this.workspace, request, display);
    if (status !== 'done') throw new Error(error?.message ?? status);
    return result;
  }
}
