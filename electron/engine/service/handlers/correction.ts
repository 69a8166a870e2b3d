import { takesStatus } from '../../clinical/given-facts.ts';
import { carriedCorrections } from '../../store/annotation/corrections.ts';
import { disputesIn } from '../../store/annotation/disputes.ts';
import { textOf } from '../../store/documents.ts';
import { correctFact, currentEntities } from '../../store/judging.ts';
import { currentEdition } from '../../store/rules.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Handlers } from '../serve.ts';

export function correctionHandlers(
  workspace: () => Workspace,
): Handlers<Extract<keyof Handlers, `corrections.${string}`>> {
  const noteOf = (id: number): { id: number; text: string } => ({ id, text: textOf(workspace(), id) });
  return {
    'corrections.status'({ documentId, status, ...words }) {
      correctFact(workspace(), noteOf(documentId), words, 'status', status);
      return null;
    },
    'corrections.historical'({ documentId, historical, ...words }) {
      correctFact(workspace(), noteOf(documentId), words, 'historical', historical);
      return null;
    },
    'corrections.ofNote'({ documentId, layerId }) {
      const note = noteOf(documentId);
      const spans = currentEntities(workspace(), layerId, note);
      const { rulebook } = currentEdition(workspace());
      const withStatus = spans.filter((span) => takesStatus(span, rulebook.kindOf));
      return {
        isRead: rulebook.reads(note.text),
        labelsWithStatus: [...new Set(withStatus.map(({ label }) => label))],
        carried: carriedCorrections(workspace(), layerId, note, spans),
      };
    },
    'corrections.disputes': ({ layerId }) => disputesIn(workspace(), layerId),
  };
}
