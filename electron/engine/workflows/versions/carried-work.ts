// Carries annotations from one version of a note to the next, where their words are unchanged. The earlier keeps its own.
import { annotationLayerOf, markEdited } from '../../store/annotation/annotations.ts';
import { importedEntries, saveImportedFacts } from '../../store/annotation/overrides.ts';
import { noteOf, textOf } from '../../store/documents.ts';
import { annotationsOf, ensureLayer, moveSpans, uncover, unfinishedOf } from '../../store/layers.ts';
import { fieldsOf } from '../../store/medication-fields.ts';
import { entitiesOf, spansOf } from '../../store/spans.ts';
import { carryFacts, dropCarriedFacts, hasFacts, type Tally } from '../../store/versions/carried-facts.ts';
import { layerForVersion, layersOver, type LayerOver } from '../../store/versions/retired-layers.ts';
import type { Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { overlap, piecesOf, spanKey, type Span, type StoredNote } from '../../text/document.ts';
import { UnchangedWords } from '../../text/unchanged-words.ts';
import { addSpans, rerunInEveryLayer } from '../pipeline/stored-notes.ts';

/** About a paragraph. With more words that nobody has read, training would take their entities for none. */
export const MOST_NEW_WORDS = 50;

export interface Carried {
  annotations: Tally;
  corrections: Tally;
  /** It was finished, and has too many new words to stay so. */
  isReopened: boolean;
  /** The layer that now holds the annotations of the later version's own file. */
  aside?: string;
}

export interface CarryOptions {
  /** The later version had counted before, and the earlier one's work began as its own. */
  isReturn?: boolean;
  /** Its file's annotations did not all fit it, as when only the text was edited. */
  hasLostSpans?: boolean;
}

interface Transfer extends CarryOptions {
  from: Version;
  to: Version & StoredNote;
  words: UnchangedWords;
  /** The other way, for a version that returns. */
  back?: UnchangedWords;
}

export function movedSpans(words: UnchangedWords, spans: Span[]): Span[] {
  return spans.flatMap((span) => {
    const pieces = words.findAll(piecesOf(span));
    if (!pieces) return [];
    const place = { start: pieces[0][0], end: pieces.at(-1)![1] };
    return { ...span, ...place, ...(span.fragments && { fragments: pieces }) };
  });
}

/** Without what the pipeline sets. */
const bareSpans = (workspace: Workspace, layerId: number, documentId: number): Span[] =>
  entitiesOf(workspace, layerId, documentId)
    .filter(({ isTerm }) => !isTerm)
    .map((span) => {
      const { start, end, label, fragments, confidence, isDrug } = span;
      return { start, end, label, fragments, confidence, isDrug };
    });

const beside = (kept: Span[], others: Span[]): Span[] =>
  kept.concat(others.filter((span) => !kept.some((one) => overlap(one, span))));

function countHeld(spans: Span[], among: Span[]): number {
  const held = new Set(among.map(spanKey));
  return spans.filter((span) => held.has(spanKey(span))).length;
}

/** Gives the name of the layer that they go to. */
function setAside(workspace: Workspace, { id, corpusId }: Version, layerId: number): string {
  const minute = new Date().toISOString().slice(0, 16);
  const name = `Imported ${minute.replace('T', ' ')} UTC`;
  const aside = ensureLayer(workspace, { corpusId, kind: 'aside', name, version: minute });
  moveSpans(workspace, id, layerId, layerForVersion(workspace, aside, id));
  return name;
}

function carryAnnotations(
  workspace: Workspace,
  transfer: Transfer,
  source: LayerOver,
  result: Carried,
): void {
  const { from, to, words, back, hasLostSpans } = transfer;
  const target = annotationLayerOf(workspace, to.id);
  const all = bareSpans(workspace, source.id, from.id);
  const moved = movedSpans(words, all);
  const own = target ? bareSpans(workspace, target.id, to.id) : [];
  const staysFinished = source.kind === 'annotations' && words.added <= MOST_NEW_WORDS;
  let spans: Span[] | undefined;
  let isFinished = target?.kind === 'annotations';
  if (!target || (from.edited && !to.edited && !back)) {
    // A file never replaces a person's work.
    if (target) result.aside = setAside(workspace, to, target.id);
    spans = moved;
    isFinished = staysFinished;
    result.isReopened = source.kind === 'annotations' && !isFinished;
  } else if (back && from.edited) {
    const onlyHere = own.filter((span) => !back.findAll(piecesOf(span)));
    spans = beside(moved, onlyHere);
    isFinished ||= staysFinished;
  } else if (hasLostSpans || !isFinished) spans = beside(own, moved);
  else if (!from.edited) return;

  const carried = countHeld(moved, spans ?? own);
  result.annotations = { carried, left: all.length - carried };
  if (!spans) return;
  const ownFields = target ? fieldsOf(workspace, target.id, to.id) : [];
  const fields =
    ownFields.length > 0 ? ownFields : movedSpans(words, fieldsOf(workspace, source.id, from.id));
  if (target) uncover(workspace, target.id, to.id);
  const layerId = ensureLayer(workspace, (isFinished ? annotationsOf : unfinishedOf)(to.corpusId));
  addSpans(workspace, layerId, to, spans, fields);
  if (from.edited) markEdited(workspace, to.id);
  if (target) return;
  const entries = importedEntries(workspace, from.id)?.flatMap((entry) =>
    movedSpans(words, [entry.drug]).map((drug) => ({ drug, fields: movedSpans(words, entry.fields) })),
  );
  saveImportedFacts(workspace, to.id, [], entries);
}

/** Call inside a transaction. Undefined if there was nothing to carry. */
export function carryWork(
  workspace: Workspace,
  from: Version,
  later: Version,
  options: CarryOptions = {},
): Carried | undefined {
  const source = annotationLayerOf(workspace, from.id);
  // A model finds the same in the same text, so its spans are copied.
  const sameText = from.textHash === later.textHash ? layersOver(workspace, from.id) : [];
  if (!source && sameText.length === 0 && !hasFacts(workspace, from.id)) return undefined;
  const to = { ...later, ...noteOf(workspace, later.id) };
  const words = new UnchangedWords(textOf(workspace, from.id), to.text);
  const back = options.isReturn ? new UnchangedWords(to.text, textOf(workspace, from.id)) : undefined;
  const none = { carried: 0, left: 0 };
  const result: Carried = { annotations: none, corrections: none, isReopened: false };
  if (source) carryAnnotations(workspace, { ...options, from, to, words, back }, source, result);
  if (back) dropCarriedFacts(workspace, to.id, back);
  result.corrections = carryFacts(workspace, from.id, to.id, words, result.annotations.carried > 0);
  for (const { id, listedId } of sameText.filter(({ kind }) => kind === 'run'))
    addSpans(workspace, listedId, to, bareSpans(workspace, id, from.id), fieldsOf(workspace, id, from.id));
  rerunInEveryLayer(workspace, to);
  return result;
}

/** How many of a version's annotations another has not got. */
export function countLeftBehind(workspace: Workspace, from: number, to: number): number {
  const [earlier, later] = [from, to].map((id) => {
    const layer = annotationLayerOf(workspace, id);
    return layer ? spansOf(workspace, layer.id, id) : [];
  });
  if (earlier.length === 0) return 0;
  const words = new UnchangedWords(textOf(workspace, from), textOf(workspace, to));
  return earlier.length - countHeld(movedSpans(words, earlier), later);
}
