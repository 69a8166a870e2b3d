// Making a correction, and finding those that an entity has from other words.
import {
  facts,
  type CarriedCorrection,
  type CorrectedWords,
  type Fact,
  type FactValue,
} from '../../../contract/corrections.ts';
import { UserError } from '../../../contract/errors.ts';
import { bearingsOn, isSamePlace, liesIn, takesStatus, type Origin } from '../../clinical/given-facts.ts';
import { piecesOf, type Span } from '../../text/document.ts';
import { deleteCorrection, givenFacts, isAnnotationLayer, saveCorrection } from './given.ts';
import { currentEdition } from '../rules.ts';
import { entitiesOf } from '../spans.ts';
import type { Workspace } from '../workspace.ts';

interface Note {
  id: number;
  text: string;
}

/** The entities with these very words, and all of their layer's. Unless it is named, that is the newest with any. */
function entitiesAt(
  workspace: Workspace,
  documentId: number,
  { layerId, pieces }: CorrectedWords,
): { own: Span[]; all: Span[] } {
  const layerIds = workspace
    .sql<number>(
      'SELECT layer_id FROM covered WHERE document_id = ? ORDER BY layer_id IS ? DESC, layer_id DESC',
    )
    .pluck()
    .all(documentId, layerId ?? null);
  for (const id of layerIds) {
    const all = entitiesOf(workspace, id, documentId);
    const own = all.filter((span) => isSamePlace(piecesOf(span), pieces));
    if (own.length > 0) return { own, all };
  }
  return { own: [], all: [] };
}

function originOf(span: Span | undefined, all: Span[]): Origin {
  if (!span) return { label: null, previousEnd: null, nextStart: null };
  const alike = all.filter(({ label }) => label === span.label);
  const ends = alike.map(({ end }) => end).filter((end) => end <= span.start);
  return {
    label: span.label,
    previousEnd: ends.length > 0 ? ends.reduce((a, b) => Math.max(a, b)) : null,
    nextStart: alike.find(({ start }) => start >= span.end)?.start ?? null,
  };
}

/**
 * Call inside a transaction, and then judge the note's layers again. A correction that the entity had from fewer
 * words is changed or taken back with it, so that the layers do not disagree about one mention.
 */
export function recordCorrection(
  workspace: Workspace,
  note: Note,
  words: CorrectedWords,
  fact: Fact,
  value: FactValue | null,
): void {
  const { pieces } = words;
  if (pieces.some(([start, end]) => start < 0 || start >= end || end > note.text.length))
    throw new UserError('bad-input', 'The words to correct must lie within the note.');
  const { kindOf } = currentEdition(workspace).rulebook;
  const { own, all } = entitiesAt(workspace, note.id, words);
  const open = own.filter((span) => fact !== 'status' || takesStatus(span, kindOf));
  if (value !== null && own.length > 0 && open.length === 0)
    throw new UserError('bad-input', 'Only a drug, a treatment or a test has a status.');

  const bearings = bearingsOn(note.text, all, givenFacts(workspace, note.id, false), fact, kindOf);
  const carried = open.flatMap((span) => {
    const bearing = bearings.get(span);
    if (!bearing?.carries) return [];
    // One that was made on more words is only taken back, and only if it is what the entity shows.
    return bearing.related.filter(
      (given) => liesIn(given.pieces, pieces) || (value === null && !bearing.exact),
    );
  });
  for (const correction of [...carried, { pieces, ...originOf(open.at(0), all) }]) {
    if (value === null) deleteCorrection(workspace, note.id, fact, correction.pieces);
    else saveCorrection(workspace, note.id, { ...correction, fact, value });
  }
}

/** `spans` are all of the layer's entities in the note, with their facts. */
export function carriedCorrections(
  workspace: Workspace,
  layerId: number,
  note: Note,
  spans: Span[],
): CarriedCorrection[] {
  const { kindOf } = currentEdition(workspace).rulebook;
  const givens = givenFacts(workspace, note.id, isAnnotationLayer(workspace, layerId));
  return facts.flatMap((fact) =>
    [...bearingsOn(note.text, spans, givens, fact, kindOf)].flatMap(([span, { exact, related, carries }]) => {
      const shown = fact === 'historical' ? Boolean(span.historical) : span[fact];
      // Where the rules say what the person said, nothing is left to decide.
      if (exact || (!carries && related.every(({ value }) => value === shown))) return [];
      return {
        span,
        fact,
        from: related.map(({ pieces, value }) => ({ pieces, value })),
        isDisputed: !carries,
      };
    }),
  );
}
