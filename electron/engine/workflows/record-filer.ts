// Decides what an incoming record means for a corpus that may already hold it.
import type { Split } from '../../contract/records.ts';
import { readAnnotations } from '../store/annotations.ts';
import {
  addDocument,
  copiesOf,
  hashOf,
  isRecordIdTaken,
  setAnnotationHash,
  setSplit,
  type StoredHeading,
} from '../store/documents.ts';
import { keepGiven } from '../store/given.ts';
import { judgeEveryLayer } from '../store/judging.ts';
import { ensureLabel } from '../store/labels.ts';
import { addSpans, annotationsOf, ensureLayer, isCovered, moveSpans } from '../store/layers.ts';
import type { Workspace } from '../store/workspace.ts';
import { spanKey, type Document, type Span } from '../text/document.ts';

export interface Filing {
  /** `repeat`: this import has already brought the very same record. */
  outcome: 'imported' | 'unchanged' | 'updated' | 'repeat';
  /** What the user should know about it. */
  remarks: string[];
}

function annotationHashOf(spans: Span[] | null): string | null {
  return spans && hashOf(spans.map(spanKey).sort().join('\n'));
}

/** Files the records of one import. A stored text is never changed, and no annotation is ever deleted. */
export class RecordFiler {
  readonly #workspace: Workspace;
  readonly #corpusId: number;
  readonly #split: Split | undefined;
  readonly #startedAt = new Date().toISOString();
  /** The earlier documents that this import has come upon. Those that it adds itself are known by their numbers. */
  readonly #met = new Set<number>();
  #firstAdded = Infinity;
  /** For an id that keeps coming, the last number that was put after it. */
  readonly #copies = new Map<string, number>();

  constructor(workspace: Workspace, corpusId: number, split: Split | undefined) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
    this.#split = split;
  }

  /** Call inside a transaction. */
  file(document: Document, source: string): Filing {
    const textHash = hashOf(document.text);
    const annotationHash = annotationHashOf(document.spans);
    const copies = copiesOf(this.#workspace, this.#corpusId, document, textHash);
    const identical = copies.find((stored) => annotationHash === null || this.#has(stored, annotationHash));
    if (identical && this.#hasMet(identical)) {
      return {
        outcome: 'repeat',
        remarks: [`It repeats "${identical.recordId}" exactly, which is stored once.`],
      };
    }
    // Other annotations are a newer version only if they are in the same file; otherwise they are another record.
    const isOlderVersion = (stored: StoredHeading): boolean =>
      stored.annotationHash === null || (stored.source === source && !this.#hasMet(stored));
    const known = identical ?? copies.find(isOlderVersion);
    return known
      ? this.#update(known, document, annotationHash)
      : this.#add(document, source, textHash, annotationHash);
  }

  #hasMet({ id }: StoredHeading): boolean {
    return id >= this.#firstAdded || this.#met.has(id);
  }

  #add(document: Document, source: string, textHash: string, annotationHash: string | null): Filing {
    let recordId = document.id;
    while (isRecordIdTaken(this.#workspace, this.#corpusId, recordId)) {
      this.#copies.set(document.id, (this.#copies.get(document.id) ?? 1) + 1);
      recordId = `${document.id}~${this.#copies.get(document.id)}`;
    }
    const id = addDocument(this.#workspace, document, {
      corpusId: this.#corpusId,
      recordId,
      source,
      split: this.#split ?? null,
      textHash,
    });
    this.#firstAdded = Math.min(this.#firstAdded, id);
    if (document.spans) {
      keepGiven(this.#workspace, id, document.spans, document.entries);
      this.#annotate(id, document.text, document.spans, document.fields);
      setAnnotationHash(this.#workspace, id, annotationHash);
    }
    const clash = `A different record has the id "${document.id}". That one and its annotations are untouched, and this one is kept as "${recordId}".`;
    return { outcome: 'imported', remarks: recordId === document.id ? [] : [clash] };
  }

  #update(
    stored: StoredHeading,
    { text, spans, fields, entries }: Document,
    annotationHash: string | null,
  ): Filing {
    const remarks: string[] = [];
    this.#met.add(stored.id);
    if (this.#split && this.#split !== stored.split) {
      setSplit(this.#workspace, stored.id, this.#split);
      remarks.push(
        `It moved from ${stored.split ? `the ${stored.split}` : 'no'} split to the ${this.#split} split.`,
      );
    }
    if (spans && keepGiven(this.#workspace, stored.id, spans, entries)) {
      judgeEveryLayer(this.#workspace, { id: stored.id, text });
      remarks.push(
        "Its assertions, statuses, times or medication entries are now the file's, but for those that were corrected here.",
      );
    }
    if (spans && !this.#has(stored, annotationHash)) {
      remarks.push(
        stored.edited
          ? this.#keepBeside(stored.id, text, spans, fields)
          : this.#replace(stored.id, text, spans, fields),
      );
      setAnnotationHash(this.#workspace, stored.id, annotationHash);
    }
    return { outcome: remarks.length > 0 ? 'updated' : 'unchanged', remarks };
  }

  /** Whether these are the annotations last imported for it or, as in a person's own export, those that it has now. */
  #has(stored: StoredHeading, annotationHash: string | null): boolean {
    return (
      stored.annotationHash === annotationHash ||
      (stored.edited === 1 &&
        annotationHashOf(readAnnotations(this.#workspace, stored.id).spans) === annotationHash)
    );
  }

  /** A file never replaces a person's work. */
  #keepBeside(id: number, text: string, spans: Span[], fields?: Span[]): string {
    const aside = this.#asideLayer('Imported');
    addSpans(this.#workspace, aside.id, { id, text }, spans, fields);
    return `It was annotated here, and that work is untouched. The file's annotations are kept in the layer "${aside.name}".`;
  }

  #asideLayer(what: string): { id: number; name: string } {
    const name = `${what} ${this.#startedAt.slice(0, 16).replace('T', ' ')} UTC`;
    const key = { corpusId: this.#corpusId, kind: 'aside', name, version: this.#startedAt } as const;
    return { id: ensureLayer(this.#workspace, key), name };
  }

  /** Moves the annotations imported earlier, if there are any, to a layer of their own. Says what it did. */
  #replace(id: number, text: string, spans: Span[], fields?: Span[]): string {
    const annotations = ensureLayer(this.#workspace, annotationsOf(this.#corpusId));
    const aside = isCovered(this.#workspace, annotations, id) ? this.#asideLayer('Annotations before') : null;
    if (aside) moveSpans(this.#workspace, id, annotations, aside.id);
    this.#annotate(id, text, spans, fields);
    return aside
      ? `Its annotations changed. The earlier ones are kept in the layer "${aside.name}".`
      : 'It now has annotations.';
  }

  #annotate(id: number, text: string, spans: Span[], fields?: Span[]): void {
    for (const label of new Set(spans.map(({ label }) => label)))
      ensureLabel(this.#workspace, this.#corpusId, label);
    addSpans(
      this.#workspace,
      ensureLayer(this.#workspace, annotationsOf(this.#corpusId)),
      { id, text },
      spans,
      fields,
    );
  }
}
