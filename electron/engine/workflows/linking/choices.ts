// Choosing a concept for one mention or for a wording, and taking that back. No wording goes into the audit log.
import type {
  ChoiceScope,
  ChosenConcept,
  Mention,
  MentionConcept,
  Wording,
} from '../../../contract/concepts/choices.ts';
import type { Link } from '../../../contract/concepts/links.ts';
import { UserError } from '../../../contract/errors.ts';
import { isSamePlace } from '../../clinical/overrides.ts';
import { givenFor } from '../../linking/given.ts';
import { annotationLayerOf } from '../../store/annotation/annotations.ts';
import { noteOf } from '../../store/documents.ts';
import { isAnnotationLayer } from '../../store/layers.ts';
import { deleteGivenConcepts, givenConceptsOf, saveGivenConcepts } from '../../store/links/given-concepts.ts';
import { choicesOf, deleteChoice, saveChoice } from '../../store/links/wording-choices.ts';
import { notesWithWording } from '../../store/links/wording-notes.ts';
import { whoIsThis } from '../../store/safekeeping/audit.ts';
import { stampedLayers } from '../../store/stamps.ts';
import { layersOver } from '../../store/versions/retired-layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { conceptsOf, mentionOf, piecesOf, type Span } from '../../text/document.ts';
import { link } from '../pipeline/link-step.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { currentEntities, makeDue, rerunInEveryLayer, rerunStaleSteps } from '../pipeline/stored-notes.ts';
import { openVocabulary } from '../vocabularies/open.ts';
import { choiceFor, wordingOf } from './chosen.ts';

/** Linking this many notes again takes under a second. More are left stale, for `applyPresentRules`. */
const NOTES_AT_ONCE = 200;

export interface Relinked {
  /** Those that have the wording, under any label. */
  notes: number;
  /** The layers in which they are still to be linked again. */
  staleLayers: number[];
}

function linkTo(workspace: Workspace, { vocabulary: name, code }: ChosenConcept): Link {
  const vocabulary = openVocabulary(workspace, name);
  const concept = vocabulary.concept(code);
  if (!concept)
    throw new UserError('not-found', `The vocabulary "${vocabulary.name}" has no code "${code}".`);
  const codes = [...concept.codes, ...concept.broaderCodes];
  return { vocabulary: vocabulary.name, code: concept.code, name: concept.name, score: 1, codes };
}

/** Only the notes that have the wording are linked again, and not their whole layers. */
function changeChoices(
  workspace: Workspace,
  wording: string,
  change: (isInNotes: boolean) => void,
): Relinked {
  return workspace.write(() => {
    const due = stampedLayers(workspace).flatMap((layerId) => {
      const ids = [...notesWithWording(workspace, layerId, wording)];
      return ids.length > 0 ? { layerId, ids } : [];
    });
    change(due.length > 0);
    const all = due.flatMap(({ ids }) => ids);
    const isFew = all.length <= NOTES_AT_ONCE;
    for (const { layerId, ids } of due) {
      makeDue(workspace, layerId, ids, link);
      if (isFew) for (const id of ids) rerunStaleSteps(workspace, layerId, id);
    }
    return { notes: new Set(all).size, staleLayers: isFew ? [] : due.map(({ layerId }) => layerId) };
  });
}

/** A choice for any label takes the place of those for single kinds. */
export function chooseForWording(
  workspace: Workspace,
  { wording: written, kind }: Wording,
  chosen: ChosenConcept | null,
): Relinked {
  const wording = mentionOf(written);
  const concept = chosen && linkTo(workspace, chosen);
  return changeChoices(workspace, wording, (isInNotes) => {
    if (kind === 'any') for (const earlier of choicesOf(workspace, wording)) deleteChoice(workspace, earlier);
    saveChoice(
      workspace,
      { wording, kind, concept, who: whoIsThis(), at: new Date().toISOString() },
      isInNotes,
    );
  });
}

/** Without a kind, all of the wording's choices are taken back. */
export function undoForWording(workspace: Workspace, written: string, kind?: Wording['kind']): Relinked {
  const wording = mentionOf(written);
  const choices = choicesOf(workspace, wording).filter((own) => own.kind === (kind ?? own.kind));
  if (choices.length === 0) throw new UserError('not-found', 'No concept has been chosen for this wording.');
  return changeChoices(workspace, wording, () => choices.forEach((own) => deleteChoice(workspace, own)));
}

interface Found extends MentionConcept {
  span: Span;
  /** The labels of the layer's other entities with the same words. */
  otherLabels: string[];
}

function findMention(workspace: Workspace, mention: Mention): Found | undefined {
  const { documentId, pieces, label } = mention;
  const note = noteOf(workspace, documentId);
  const layerId =
    layersOver(workspace, documentId).find(({ id, listedId }) => [id, listedId].includes(mention.layerId!))
      ?.id ?? (mention.layerId === undefined ? annotationLayerOf(workspace, documentId)?.id : undefined);
  if (layerId === undefined) return undefined;
  const here = currentEntities(workspace, layerId, note).filter((own) => isSamePlace(piecesOf(own), pieces));
  const span = here.find((own) => own.label === label);
  const wording = span && wordingOf(note.text, span, currentRulebook(workspace).kindOf);
  if (!wording) return undefined;
  const given = givenFor(here, givenConceptsOf(workspace, documentId, isAnnotationLayer(workspace, layerId)));
  const giver = given[here.indexOf(span)]?.giver;
  return {
    ...wording,
    layerId,
    concepts: conceptsOf(span),
    source: giver === 'person' ? 'mention' : (giver ?? (span.linkedBy ? 'wording' : 'linker')),
    span,
    otherLabels: here.filter((own) => own !== span).map((own) => own.label),
  };
}

export function conceptOfMention(workspace: Workspace, mention: Mention): MentionConcept | null {
  const found = workspace.read(() => findMention(workspace, mention));
  if (!found) return null;
  const { wording, kind, layerId, concepts, source } = found;
  return { wording, kind, layerId, concepts, source };
}

function mentionToChange(workspace: Workspace, mention: Mention): Found {
  const found = findMention(workspace, mention);
  if (found) return found;
  throw new UserError('not-found', 'There is no entity here that can have a concept.');
}

/** Null takes it back. What was said of the same words under another of this layer's labels stays. */
function setForMention(workspace: Workspace, mention: Mention, found: Found, concepts: Link[] | null): void {
  const { documentId, pieces, label } = mention;
  const kept = givenConceptsOf(workspace, documentId, false).filter(
    (own) => isSamePlace(own.pieces, pieces) && found.otherLabels.includes(own.label),
  );
  deleteGivenConcepts(workspace, documentId, pieces);
  for (const given of concepts ? [...kept, { pieces, giver: 'person' as const, label, concepts }] : kept)
    saveGivenConcepts(workspace, documentId, given);
  rerunInEveryLayer(workspace, noteOf(workspace, documentId));
}

const ONE_NOTE: Relinked = { notes: 1, staleLayers: [] };

export function correctConcept(
  workspace: Workspace,
  mention: Mention,
  scope: ChoiceScope,
  chosen: ChosenConcept | null,
): Relinked {
  return workspace.write(() => {
    const found = mentionToChange(workspace, mention);
    const concepts = chosen ? [linkTo(workspace, chosen)] : [];
    if (scope === 'mention') {
      setForMention(workspace, mention, found, concepts);
      return ONE_NOTE;
    }
    const relinked = chooseForWording(workspace, found, chosen);
    setForMention(workspace, mention, found, null);
    // A file's code, or the words beside it, must not keep the choice from the very mention that it was made on.
    if (findMention(workspace, mention)!.source !== 'wording')
      setForMention(workspace, mention, found, concepts);
    return relinked;
  });
}

export function undoConcept(workspace: Workspace, mention: Mention, scope: ChoiceScope): Relinked {
  return workspace.write(() => {
    const found = mentionToChange(workspace, mention);
    if (scope === 'wording')
      return undoForWording(workspace, found.wording, choiceFor(workspace, found)?.kind ?? found.kind);
    setForMention(workspace, mention, found, null);
    return ONE_NOTE;
  });
}
