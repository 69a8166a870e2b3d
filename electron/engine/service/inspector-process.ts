import { on } from 'node:events';
import { UserError } from '../../contract/errors.ts';
import { Workspace } from '../store/workspace.ts';
import { EmbeddingInspector } from '../workflows/embeddings/inspect-embedding.ts';
import { analysisHandlers } from './handlers/analysis.ts';
import type { InspectorCall, InspectorSetting } from './inspector.ts';
import { answer, tellParent, type Handlers } from './serve.ts';

function noWorkspace(): never {
  throw new UserError('no-workspace', 'Open a workspace first.');
}

function handlersFor({ access, compute }: InspectorSetting): Handlers<InspectorCall> {
  const workspace = access && new Workspace(access);
  const inspector = workspace && new EmbeddingInspector(workspace, compute);
  const embeddings = (): EmbeddingInspector => inspector ?? noWorkspace();
  return {
    ...analysisHandlers(() => workspace ?? noWorkspace(), compute),
    // Checking the workspace takes minutes when it is large, so the window has a job for that.
    doctor: async () => (await import('../workflows/diagnose.ts')).diagnose(null, compute),
    'teaching.suggest': async (input) =>
      (await import('../workflows/teaching/suggest.ts')).suggest(workspace ?? noWorkspace(), input, compute),
    'embeddings.estimate': (input) => embeddings().estimate(input),
    'embeddings.neighbours': (input) => embeddings().neighbours(input),
    'embeddings.coverage': (input) => embeddings().coverage(input),
    'embeddings.show': (input) => embeddings().show(input),
  };
}

process.on('disconnect', () => process.exit());
let handlers: Handlers<InspectorCall> | undefined;
// One at a time: tensor scopes must not overlap.
for await (const [message] of on(process, 'message')) {
  if (handlers) tellParent(await answer(handlers, message));
  else handlers = handlersFor(message);
}
