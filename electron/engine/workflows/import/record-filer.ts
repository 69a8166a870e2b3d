// Decides what an incoming record means for a corpus that may already hold it.
import type { Split } from '../../../contract/records.ts';
import { readAnnotations } from '../../store/annotation/annotations.ts';
import { ensureLabel } from '../../store/annotation/labels.ts';
import { saveImportedFacts } from '../../store/annotation/overrides.ts';
import {
  addDocument,
  copiesOf,
  hashOf,
  headingOf,
  setAnnotationHash,
  setSplit,
  setTime,
  type StoredHeading,
} from '../../store/documents.ts';
import { recordIdMaker } from '../../store/import/record-ids.ts';
import { annotationsOf, ensureLayer, isCovered, moveSpans } from '../../store/layers.ts';
import { pageKeysOf } from '../../store/scans/pages.ts';
import { layerForVersion } from '../../store/versions/retired-layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { spanKey, type Document, type Span, type StoredNote } from '../../text/document.ts';
import { importCorrectedEntries } from '../medications/relations.ts';
import { addSpans, rerunInEveryLayer } from '../pipeline/stored-notes.ts';
import { hasOnlyMoved, ImportVersions, type Incoming } from '../versions/import-versions.ts';
import { fileScans } from './file-scans.ts';

export interface Filing {
  /** `repeat`: this import has already brought the very same record. `notice`: it has no text, and is about another. */
  outcome: 'imported' | 'unchanged' | 'updated' | 'repeat' | 'notice';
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
  readonly #freeId: (givenId: string) => string;
  readonly versions: ImportVersions;

  constructor(workspace: Workspace, corpusId: number, split?: Split) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
    this.#split = split;
    this.#freeId = recordIdMaker(workspace, corpusId);
    this.versions = new ImportVersions(workspace, corpusId);
  }

  /** Call inside a transaction. */
  file(incoming: Incoming): Filing {
    const { changes } = this.versions;
    if (incoming.origin.sent?.isNotice) return { outcome: 'notice', remarks: this.versions.notice(incoming) };
    const filing = this.#fileText(incoming);
    const remarks = changes.takeRemarks();
    if (remarks.length === 0) return filing;
    // A withdrawal repeats the text that it withdraws.
    if (filing.outcome === 'repeat') return { outcome: 'updated', remarks };
    return {
      outcome: filing.outcome === 'imported' ? 'imported' : 'updated',
      remarks: [...filing.remarks, ...remarks],
    };
  }

  #fileText(incoming: Incoming): Filing {
    const { document, path } = incoming;
    const { seen } = this.versions;
    const textHash = hashOf(document.text);
    const annotationHash = annotationHashOf(document.spans);
    const copies = copiesOf(this.#workspace, this.#corpusId, document, textHash);
    const identical = copies.find((stored) => annotationHash === null || this.#has(stored, annotationHash));
    if (identical && seen.has(identical.id)) {
      this.versions.addKnown(identical, incoming);
      if (
        (document.pages ?? document.doubtfulWords) &&
        pageKeysOf(this.#workspace, identical.id).length === 0
      )
        fileScans(this.#workspace, identical.id, document);
      return {
        outcome: 'repeat',
        remarks: [`It repeats "${identical.recordId}" exactly, which is stored once.`],
      };
    }
    // Other annotations are a newer version only if they are in the same file; otherwise they are another record.
    const isOlderVersion = (stored: StoredHeading): boolean =>
      stored.annotationHash === null || (stored.source === path && !seen.has(stored.id));
    const copy = identical ?? copies.find(isOlderVersion);
    const sameRows = copy ? [] : this.versions.fromSameRows(incoming);
    const moved = sameRows.find((stored) => hasOnlyMoved(stored, incoming, textHash));
    const known = copy ?? (moved && headingOf(this.#workspace, moved.id));
    if (known) {
      this.versions.addKnown(known, incoming);
      return this.#update(known, document, annotationHash);
    }
    this.versions.add(incoming, sameRows, () => this.#add(incoming, textHash, annotationHash));
    return { outcome: 'imported', remarks: [] };
  }

  #add({ document, path }: Incoming, textHash: string, annotationHash: string | null): number {
    const id = addDocument(this.#workspace, document, {
      corpusId: this.#corpusId,
      recordId: this.#freeId(document.id),
      source: path,
      split: this.#split ?? null,
      textHash,
    });
    fileScans(this.#workspace, id, document);
    if (document.spans) {
      const note = { id, text: document.text };
      saveImportedFacts(this.#workspace, id, document.spans, document.entries);
      this.#annotate(note, document.spans, document.fields);
      importCorrectedEntries(this.#workspace, this.#corpusId, note, document.correctedEntries);
      setAnnotationHash(this.#workspace, id, annotationHash);
    }
    return id;
  }

  #update(stored: StoredHeading, document: Document, annotationHash: string | null): Filing {
    const { text, time, spans, fields, entries, correctedEntries } = document;
    const note = { id: stored.id, text };
    const aboutScans = fileScans(this.#workspace, stored.id, document);
    const remarks = aboutScans ? [aboutScans] : [];
    // A time of day makes no new version. Of two messages with one text, the first says when it was written.
    if (time && stored.time === null) setTime(this.#workspace, stored.id, time);
    if (this.#split && this.#split !== stored.split) {
      setSplit(this.#workspace, stored.id, this.#split);
      remarks.push(
        `It moved from ${stored.split ? `the ${stored.split}` : 'no'} split to the ${this.#split} split.`,
      );
    }
    if (spans && saveImportedFacts(this.#workspace, stored.id, spans, entries)) {
      rerunInEveryLayer(this.#workspace, note);
      remarks.push(
        "Its assertions, statuses, times, codes or medication entries are now the file's, but for those that were corrected here.",
      );
    }
    if (spans && !this.#has(stored, annotationHash)) {
      remarks.push(
        stored.edited ? this.#keepBeside(note, spans, fields) : this.#replace(note, spans, fields),
      );
      setAnnotationHash(this.#workspace, stored.id, annotationHash);
    }
    if (importCorrectedEntries(this.#workspace, this.#corpusId, note, correctedEntries))
      remarks.push('It now has the corrections of medication entries that the file holds.');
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
  #keepBeside(note: StoredNote, spans: Span[], fields?: Span[]): string {
    const aside = this.#asideLayer('Imported');
    addSpans(this.#workspace, aside.id, note, spans, fields);
    return `It was annotated here, and that work is untouched. The file's annotations are kept in the layer "${aside.name}".`;
  }

  #asideLayer(what: string): { id: number; name: string } {
    const name = `${what} ${this.#startedAt.slice(0, 16).replace('T', ' ')} UTC`;
    const key = { corpusId: this.#corpusId, kind: 'aside', name, version: this.#startedAt } as const;
    return { id: ensureLayer(this.#workspace, key), name };
  }

  /** Moves the annotations imported earlier, if there are any, to a layer of their own. Says what it did. */
  #replace(note: StoredNote, spans: Span[], fields?: Span[]): string {
    const { id } = note;
    const annotations = layerForVersion(this.#workspace, this.#annotationsLayer(), id);
    const aside = isCovered(this.#workspace, annotations, id) ? this.#asideLayer('Annotations before') : null;
    if (aside) moveSpans(this.#workspace, id, annotations, layerForVersion(this.#workspace, aside.id, id));
    this.#annotate(note, spans, fields);
    return aside
      ? `Its annotations changed. The earlier ones are kept in the layer "${aside.name}".`
      : 'It now has annotations.';
  }

  #annotate(note: StoredNote, spans: Span[], fields?: Span[]): void {
    for (const label of new Set(spans.map(({ label }) => label)))
      ensureLabel(this.#workspace, this.#corpusId, label);
    addSpans(this.#workspace, this.#annotationsLayer(), note, spans, fields);
  }

  #annotationsLayer(): number {
    return ensureLayer(this.#workspace, annotationsOf(this.#corpusId));
  }
}
