// Making a correction, and finding those that an entity has from other words.
import {
  facts,
  type CarriedCorrection,
  type CorrectedWords,
  type Disputes,
  type Fact,
  type FactValue,
} from '../../../contract/corrections.ts';
import { UserError } from '../../../contract/errors.ts';
import { isSamePlace, liesIn, matchOverrides, originOf, takesStatus } from '../../clinical/overrides.ts';
import {
  correctedNotes,
  deleteCorrection,
  overridesOf,
  saveOverride,
} from '../../store/annotation/overrides.ts';
import { noteOf } from '../../store/documents.ts';
import { isAnnotationLayer } from '../../store/layers.ts';
import { entitiesOf } from '../../store/spans.ts';
import { layersOver } from '../../store/versions/retired-layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { piecesOf, type Span, type StoredNote } from '../../text/document.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { rerunInEveryLayer } from '../pipeline/stored-notes.ts';

/** The entities with these very words, and all of their layer's. Unless it is named, that is the newest with any. */
function entitiesAt(workspace: Workspace, id: number, words: CorrectedWords): Record<'own' | 'all', Span[]> {
  const isNamed = (layerId: number): number => Number(layerId === words.layerId);
  for (const layer of layersOver(workspace, id).sort(
    (a, b) => isNamed(b.id) - isNamed(a.id) || b.id - a.id,
  )) {
    const all = entitiesOf(workspace, layer.id, id);
    const own = all.filter((span) => isSamePlace(piecesOf(span), words.pieces));
    if (own.length > 0) return { own, all };
  }
  return { own: [], all: [] };
}

/**
 * Null takes the correction back. A correction that the entity had from fewer words is changed or taken back with it,
 * so that the layers do not disagree about one mention.
 */
export function correctFact(
  workspace: Workspace,
  note: StoredNote,
  words: CorrectedWords,
  fact: Fact,
  value: FactValue | null,
): void {
  const { pieces } = words;
  if (pieces.some(([start, end]) => start < 0 || start >= end || end > note.text.length))
    throw new UserError('bad-input', 'The words to correct must lie within the note.');
  workspace.write(() => {
    const { kindOf } = currentRulebook(workspace);
    const { own, all } = entitiesAt(workspace, note.id, words);
    const open = own.filter((span) => fact !== 'status' || takesStatus(span, kindOf));
    if (value !== null && own.length > 0 && open.length === 0)
      throw new UserError('bad-input', 'Only a drug, a treatment or a test has a status.');

    const matches = matchOverrides(note.text, all, overridesOf(workspace, note.id, false), fact, kindOf);
    const carried = open.flatMap((span) => {
      const match = matches.get(span);
      if (!match?.carries) return [];
      // One that was made on more words is only taken back, and only if it is what the entity shows.
      return match.related.filter((one) => liesIn(one.pieces, pieces) || (value === null && !match.exact));
    });
    for (const correction of [...carried, { pieces, ...originOf(open.at(0), all) }]) {
      if (value === null) deleteCorrection(workspace, note.id, fact, correction.pieces);
      else saveOverride(workspace, note.id, { ...correction, fact, value, source: 'person' }, 'REPLACE');
    }
    rerunInEveryLayer(workspace, note);
  });
}

/** `spans` are all of the layer's entities in the note, with their facts. */
export function carriedCorrections(
  workspace: Workspace,
  layerId: number,
  { id, text }: StoredNote,
  spans: Span[],
): CarriedCorrection[] {
  const { kindOf } = currentRulebook(workspace);
  const overrides = overridesOf(workspace, id, isAnnotationLayer(workspace, layerId));
  return facts.flatMap((fact) =>
    [...matchOverrides(text, spans, overrides, fact, kindOf)].flatMap(
      ([span, { exact, related, carries }]) => {
        const shown = fact === 'historical' ? Boolean(span.historical) : span[fact];
        // Where the rules say what the person said, nothing is left to decide.
        if (exact || (!carries && related.every(({ value }) => value === shown))) return [];
        const from = related.map(({ pieces, value }) => ({ pieces, value }));
        return { span, fact, from, isDisputed: !carries };
      },
    ),
  );
}

/** A layer's entities that hold corrected words, and to which those corrections could not be carried over. */
export function disputesIn(workspace: Workspace, layerId: number): Disputes {
  const disputes: Disputes = { entities: 0, first: null };
  for (const id of correctedNotes(workspace, layerId)) {
    const entities = entitiesOf(workspace, layerId, id);
    const spans = carriedCorrections(workspace, layerId, noteOf(workspace, id), entities)
      .filter(({ isDisputed }) => isDisputed)
      .map(({ span }) => span);
    disputes.entities += new Set(spans).size;
    if (spans.length > 0) disputes.first ??= { documentId: id, span: spans[0] };
  }
  return disputes;
}
