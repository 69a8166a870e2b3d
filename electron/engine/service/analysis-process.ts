import { serveParent } from '../common/processes.ts';
import { Workspace } from '../store/workspace.ts';
import type { AnalysisCall, AnalysisRequest } from './analysis.ts';
import { analysisHandlers } from './handlers/analysis.ts';
import { answer, type Handlers } from './serve.ts';

let handlers: Handlers<AnalysisCall> | undefined;
serveParent(({ access, compute, ...call }: AnalysisRequest) => {
  handlers ??= analysisHandlers(access && new Workspace(access), compute);
  return answer(handlers, call);
});
