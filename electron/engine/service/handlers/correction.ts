import { takesStatus } from '../../clinical/overrides.ts';
import { correctRelation } from '../../store/annotation/relations.ts';
import { noteOf } from '../../store/documents.ts';
import type { Workspace } from '../../store/workspace.ts';
import { carriedCorrections, correctFact, disputesIn } from '../../workflows/annotation/corrections.ts';
import { listRelations } from '../../workflows/medications/relations.ts';
import { currentRulebook } from '../../workflows/pipeline/pipeline.ts';
import { currentEntities } from '../../workflows/pipeline/stored-notes.ts';
import type { Handlers } from '../serve.ts';

export function correctionHandlers(
  workspace: () => Workspace,
): Handlers<`${'corrections' | 'medications'}.${string}`> {
  return {
    'corrections.status': ({ documentId, status, ...words }) =>
      correctFact(workspace(), noteOf(workspace(), documentId), words, 'status', status),
    'corrections.historical': ({ documentId, historical, ...words }) =>
      correctFact(workspace(), noteOf(workspace(), documentId), words, 'historical', historical),
    'corrections.ofNote'({ documentId, layerId }) {
      const note = noteOf(workspace(), documentId);
      const spans = currentEntities(workspace(), layerId, note);
      const rulebook = currentRulebook(workspace());
      const withStatus = spans.filter((span) => takesStatus(span, rulebook.kindOf));
      return {
        isRead: rulebook.reads(note.text),
        labelsWithStatus: [...new Set(withStatus.map(({ label }) => label))],
        carried: carriedCorrections(workspace(), layerId, note, spans),
      };
    },
    'corrections.disputes': ({ layerId }) => disputesIn(workspace(), layerId),
    'medications.relations': (query) => listRelations(workspace(), query),
    'medications.relate': (correction) => correctRelation(workspace(), correction),
  };
}
