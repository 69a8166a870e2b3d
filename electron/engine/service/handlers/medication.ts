import { correctRelation } from '../../store/annotation/relations.ts';
import type { Workspace } from '../../store/workspace.ts';
import { listRelations } from '../../workflows/medications/relations.ts';
import type { Handlers } from '../serve.ts';

export function medicationHandlers(
  workspace: () => Workspace,
): Handlers<Extract<keyof Handlers, `medications.${string}`>> {
  return {
    'medications.relations': (query) => listRelations(workspace(), query),
    'medications.relate'(correction) {
      correctRelation(workspace(), correction);
      return null;
    },
  };
}
