import { giveTie } from '../../store/annotation/given-ties.ts';
import { listTies } from '../../store/annotation/ties.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Handlers } from '../serve.ts';

export function medicationHandlers(
  workspace: () => Workspace,
): Handlers<Extract<keyof Handlers, `medications.${string}`>> {
  return {
    'medications.ties': (query) => listTies(workspace(), query),
    'medications.tie'(correction) {
      giveTie(workspace(), correction);
      return null;
    },
  };
}
