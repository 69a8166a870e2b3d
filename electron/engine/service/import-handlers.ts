import { listImportLines } from '../store/import-lines.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Handlers } from './serve.ts';

export function importHandlers(
  workspace: () => Workspace,
): Handlers<Extract<keyof Handlers, `imports.${string}`>> {
  return {
    'imports.report': (query) => listImportLines(workspace(), query),
  };
}
