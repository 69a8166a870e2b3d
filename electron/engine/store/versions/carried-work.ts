// Carries annotations from one version of a note to the next, where their words are unchanged. The earlier keeps its own.
import { overlap, piecesOf, spanKey, type Span } from '../../text/document.ts';
import { UnchangedWords } from '../../text/unchanged-words.ts';
import { carryFacts, dropCarriedFacts, hasFacts, type Tally } from './carried-facts.ts';
import { textOf } from '../documents.ts';
import { givenEntries, keepGiven } from '../annotation/given.ts';
import { judgeEveryLayer } from '../judging.ts';
import { addSpans, annotationsOf, ensureLayer, moveSpans, unfinishedOf } from '../layers.ts';
import { fieldsOf } from '../medication-fields.ts';
import { entitiesOf, spansOf } from '../spans.ts';
import { layerHolding, layersOver, type LayerOver } from './twin-layers.ts';
import type { Version } from './versions.ts';
import type { Workspace } from '../workspace.ts';

/** About a paragraph. With more that nobody has read, a note would teach that its new entities are none. */
export const MOST_NEW_WORDS = 50;

export interface Carried {
  annotations: Tally;
  corrections: Tally;
  /** It was finished, and has too many new words to stay so. */
  isReopened: boolean;
  /** The layer to which the later version's own file gave way. */
  aside?: string;
}

export interface Carrying {
  /** The later version had counted before, and the earlier one's work began as its own. */
  isReturn?: boolean;
  /** Its file's annotations did not all fit it, as when only the text was edited. */
  hasLostSpans?: boolean;
}

const holderAmong = (layers: LayerOver[]): LayerOver | undefined =>
  layers.find(({ kind }) => kind === 'annotations' || kind === 'unfinished');

function movedSpan(words: UnchangedWords, span: Span): Span | undefined {
  const pieces = words.findAll(piecesOf(span));
  if (!pieces) return undefined;
  return {
    ...span,
    start: pieces[0][0],
    end: pieces.at(-1)![1],
    ...(span.fragments && { fragments: pieces }),
  };
}

export const movedSpans = (words: UnchangedWords, spans: Span[]): Span[] =>
  spans.flatMap((span) => movedSpan(words, span) ?? []);

class Carrier {
  readonly #workspace: Workspace;
  readonly #from: Version;
  readonly #to: Version;
  readonly #note: { id: number; text: string };
  readonly #words: UnchangedWords;
  readonly result: Carried = {
    annotations: { carried: 0, left: 0 },
    corrections: { carried: 0, left: 0 },
    isReopened: false,
  };

  constructor(workspace: Workspace, from: Version, to: Version) {
    this.#workspace = workspace;
    this.#from = from;
    this.#to = to;
    this.#note = { id: to.id, text: textOf(workspace, to.id) };
    this.#words = new UnchangedWords(textOf(workspace, from.id), this.#note.text);
  }

  carry(layers: LayerOver[], { isReturn = false, hasLostSpans = false }: Carrying): void {
    const [workspace, from, to] = [this.#workspace, this.#from, this.#to];
    const back = isReturn ? new UnchangedWords(this.#note.text, textOf(workspace, from.id)) : undefined;
    const [source, target] = [layers, layersOver(workspace, to.id)].map(holderAmong);
    if (source) this.#carryAnnotations(source, target, back, hasLostSpans);
    if (back) dropCarriedFacts(workspace, to.id, back);
    const withFiles = this.result.annotations.carried > 0;
    this.result.corrections = carryFacts(
      workspace,
      { from: from.id, to: to.id, words: this.#words },
      withFiles,
    );
    // A model finds the same in the same text.
    for (const { id, kind, listedId } of from.textHash === to.textHash ? layers : [])
      if (kind === 'run')
        addSpans(workspace, listedId, this.#note, this.#bare(id, from.id), fieldsOf(workspace, id, from.id));
    judgeEveryLayer(workspace, this.#note);
  }

  #bare(layerId: number, documentId: number): Span[] {
    return entitiesOf(this.#workspace, layerId, documentId).map(
      ({ start, end, label, fragments, confidence, isDrug }) => ({
        start,
        end,
        label,
        fragments,
        confidence,
        isDrug,
      }),
    );
  }

  #carryAnnotations(
    source: LayerOver,
    target: LayerOver | undefined,
    back: UnchangedWords | undefined,
    hasLostSpans: boolean,
  ): void {
    const [from, to] = [this.#from, this.#to];
    const all = this.#bare(source.id, from.id);
    const moved = movedSpans(this.#words, all);
    const own = target ? this.#bare(target.id, to.id) : [];
    const beside = (kept: Span[], others: Span[]): Span[] => [
      ...kept,
      ...others.filter((span) => !kept.some((one) => overlap(one, span))),
    ];
    let spans: Span[] | undefined;
    let isFinished = target?.kind === 'annotations';
    if (!target || (from.edited && !to.edited && !back)) {
      // A file never replaces a person's work.
      if (target) this.#setAside(target);
      spans = moved;
      isFinished = source.kind === 'annotations' && this.#words.added <= MOST_NEW_WORDS;
      this.result.isReopened = source.kind === 'annotations' && !isFinished;
    } else if (back && from.edited) {
      spans = beside(
        moved,
        own.filter((span) => !movedSpan(back, span)),
      );
      isFinished ||= source.kind === 'annotations' && this.#words.added <= MOST_NEW_WORDS;
    } else if (hasLostSpans || !isFinished) spans = beside(own, moved);
    else if (!from.edited) return;

    const held = new Set((spans ?? own).map(spanKey));
    const carried = moved.filter((span) => held.has(spanKey(span))).length;
    this.result.annotations = { carried, left: all.length - carried };
    if (spans) this.#annotate(spans, isFinished, source, target);
  }

  #annotate(spans: Span[], isFinished: boolean, source: LayerOver, target: LayerOver | undefined): void {
    const [workspace, from, to] = [this.#workspace, this.#from, this.#to];
    const ownFields = target ? fieldsOf(workspace, target.id, to.id) : [];
    const fields =
      ownFields.length > 0 ? ownFields : movedSpans(this.#words, fieldsOf(workspace, source.id, from.id));
    if (target)
      workspace.sql('DELETE FROM covered WHERE layer_id = ? AND document_id = ?').run(target.id, to.id);
    const layer = ensureLayer(workspace, (isFinished ? annotationsOf : unfinishedOf)(to.corpusId));
    addSpans(workspace, layer, this.#note, spans, fields);
    if (from.edited) workspace.sql('UPDATE documents SET edited = 1 WHERE id = ?').run(to.id);
    const entries = target ? undefined : givenEntries(workspace, from.id);
    const moved = entries?.flatMap((entry) =>
      movedSpans(this.#words, [entry.drug]).map((drug) => ({
        drug,
        fields: movedSpans(this.#words, entry.fields),
      })),
    );
    keepGiven(workspace, to.id, [], moved);
  }

  #setAside(target: LayerOver): void {
    const [workspace, { id, corpusId }] = [this.#workspace, this.#to];
    const minute = new Date().toISOString().slice(0, 16);
    const name = `Imported ${minute.replace('T', ' ')} UTC`;
    const aside = layerHolding(
      workspace,
      ensureLayer(workspace, { corpusId, kind: 'aside', name, version: minute }),
      id,
    );
    moveSpans(workspace, id, target.id, aside);
    this.result.aside = name;
  }
}

/** Call inside a transaction. Undefined if there was nothing to carry. */
export function carryWork(
  workspace: Workspace,
  from: Version,
  to: Version,
  how: Carrying = {},
): Carried | undefined {
  const layers = layersOver(workspace, from.id);
  const hasRuns = from.textHash === to.textHash && layers.length > 0;
  if (!holderAmong(layers) && !hasRuns && !hasFacts(workspace, from.id)) return undefined;
  const carrier = new Carrier(workspace, from, to);
  carrier.carry(layers, how);
  return carrier.result;
}

/** How many of a version's annotations another has not got. */
export function countLeftBehind(workspace: Workspace, from: number, to: number): number {
  const [earlier, later] = [from, to].map((id) => {
    const holder = holderAmong(layersOver(workspace, id));
    return holder ? spansOf(workspace, holder.id, id) : [];
  });
  if (earlier.length === 0) return 0;
  const held = new Set(later.map(spanKey));
  const words = new UnchangedWords(textOf(workspace, from), textOf(workspace, to));
  return earlier.length - movedSpans(words, earlier).filter((span) => held.has(spanKey(span))).length;
}
