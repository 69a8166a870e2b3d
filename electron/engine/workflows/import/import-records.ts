import { UserError } from '../../../contract/errors.ts';
import type { ImportLine, ImportSummary } from '../../../contract/importing.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { unreadWarning } from '../../clinical/languages.ts';
import { emptyTally } from '../../formats/collector.ts';
import { formatNamed, readers } from '../../formats/formats.ts';
import { findSources, type ReadItem, type Source } from '../../formats/read.ts';
import { SourceReader } from '../../formats/source-reader.ts';
import { counted } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { ensureCorpus } from '../../store/corpora.ts';
import { addImportLine, clearImportLines } from '../../store/import/import-lines.ts';
import { forgetUnfiled, identify, lastDocumentId } from '../../store/patients/identify.ts';
import { dropUnusedPages, pageByKey, savePage } from '../../store/scans/pages.ts';
import type { ScannedPage } from '../../text/scanned-pages.ts';
import { DeletedNotes } from '../deletion/deleted-notes.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { MissedNotes } from '../versions/missed-notes.ts';
import { settleVersions } from '../versions/settle.ts';
import { PatientChanges } from './patient-changes.ts';
import { RecordFiler } from './record-filer.ts';

/** Files are saved in groups, since each commit waits for the disk. */
const GROUP = { items: 500, characters: 2_000_000 };

/** A scanned page's image is held with its note until then. */
const CHARACTERS_FOR_A_PAGE = 100_000;

/** Files each item's records, and keeps the summary. */
class ImportReport {
  readonly summary: ImportSummary = {
    imported: 0,
    unchanged: 0,
    updated: 0,
    droppedRecords: 0,
    skippedAsDeleted: 0,
    skipped: [],
    spans: emptyTally(),
    encodings: {},
  };
  readonly #filer: () => RecordFiler;
  /** Over the parts of the file that is being read. */
  #file = { documents: 0, changed: false, spans: emptyTally() };

  constructor(filer: () => RecordFiler) {
    this.#filer = filer;
  }

  /** Gives its lines of the report. */
  add(item: ReadItem): ImportLine[] {
    const { path } = item;
    const { summary } = this;
    const file = this.#file;
    for (const key of ['read', 'kept', 'repaired', 'dropped'] as const)
      for (const { spans } of [summary, file]) spans[key] += item.spans[key];
    if (item.kind !== 'part') this.#file = { documents: 0, changed: false, spans: emptyTally() };
    if (item.kind === 'skipped') {
      summary.skipped.push({ path, reason: item.reason });
      return [{ subject: 'file', outcome: 'dropped', path, item: null, reason: item.reason }];
    }

    summary.droppedRecords += item.lines.filter(({ subject }) => subject === 'record').length;
    const lines = [...item.lines];
    for (const { document, spans, origin } of item.documents) {
      const { outcome, remarks } = this.#filer().file({
        document,
        origin,
        path,
        hasLostSpans: spans.dropped > 0,
      });
      const isRepeat = outcome === 'repeat';
      if (outcome !== 'notice') {
        summary[isRepeat ? 'unchanged' : outcome]++;
        file.documents++;
      }
      file.changed ||= outcome === 'imported' || (!isRepeat && remarks.length > 0);
      if (isRepeat) {
        summary.spans.kept -= spans.kept;
        summary.spans.repaired -= spans.repaired;
        summary.spans.dropped += spans.kept + spans.repaired;
      }
      for (const reason of remarks)
        lines.push({
          subject: 'record',
          outcome: isRepeat ? 'dropped' : 'repaired',
          path,
          item: document.id,
          reason,
        });
    }
    if (item.kind === 'part') return lines;

    if (item.encoding) summary.encodings[item.encoding] = (summary.encodings[item.encoding] ?? 0) + 1;
    const { read, kept, repaired, dropped } = file.spans;
    const reason = [
      `Read as ${formatNamed(readers, item.format).description}${item.encoding ? ` in ${item.encoding}` : ''}.`,
      file.documents > 1 && `It has ${counted(file.documents, 'note')}.`,
      read > 0 && `Spans: ${kept} kept, ${repaired} repaired, ${dropped} dropped.`,
      !file.changed && 'Nothing in it is new.',
    ]
      .filter((sentence) => sentence)
      .join(' ');
    return [
      { subject: 'file', outcome: file.changed ? 'kept' : 'unchanged', path, item: null, reason },
      ...lines,
    ];
  }
}

/** Running it again after an interruption stores only what is missing. */
export async function importRecords(
  context: JobContext,
  request: RequestOf<'import'>,
): Promise<ImportSummary> {
  await context.monitor.progress('Looking for files', 0, null);
  const sources = findSources(request.paths, request);
  if (sources.length === 0)
    throw new UserError('bad-input', `There are no files in ${request.paths.join(', ')}.`);
  return importSources(context, request, sources);
}

/** `onSaved` is called inside a transaction, once all of a source is saved. */
export async function importSources<Own extends Source>(
  { workspace, jobId, monitor }: JobContext,
  request: RequestOf<'import' | 'ingest'>,
  sources: Own[],
  onSaved: (source: Own) => void = () => {},
): Promise<ImportSummary> {
  clearImportLines(workspace, jobId);

  let filer: RecordFiler | undefined;
  // Made with the first record, so that an import of nothing readable leaves no empty corpus.
  const report = new ImportReport(
    () => (filer ??= new RecordFiler(workspace, ensureCorpus(workspace, request.corpus), request.split)),
  );
  let group: ReadItem[] = [];
  let characters = 0;
  const finished: Own[] = [];
  const rulebook = currentRulebook(workspace);
  let unread = 0;
  const patientChanges = new PatientChanges(lastDocumentId(workspace), request.patientFrom !== undefined);
  const deleted = new DeletedNotes(workspace, request.corpus);
  const missed = new MissedNotes({ workspace, jobId, monitor }, request.corpus);
  function save(): void {
    workspace.write(() => {
      group = deleted.screen(group);
      const notes = group.flatMap((item) => (item.kind === 'skipped' ? [] : item.documents));
      const identified = identify(
        workspace,
        notes.map(({ document }) => document),
      );
      for (const line of group.flatMap((item) => report.add(item))) addImportLine(workspace, jobId, line);
      forgetUnfiled(workspace, identified.patients);
      patientChanges.add(identified);
      // A file whose notes are yet to be settled must be read again after an interruption.
      if (!filer?.versions.hasUnsettled) finished.splice(0).forEach(onSaved);
    });
    group = [];
    characters = 0;
  }

  let hasScans = false;
  const store = {
    get(key: string) {
      hasScans = true;
      return pageByKey(workspace, key);
    },
    set: (_: string, page: ScannedPage) => workspace.write(() => savePage(workspace, page)),
  };
  await using reader = new SourceReader(sources, request, { stage: 'Importing', monitor, store });
  for (const [index, source] of sources.entries()) {
    for await (const item of reader.read(index)) {
      group.push(item);
      if (item.kind !== 'part') missed.add(item.path);
      if (item.kind !== 'skipped')
        for (const { document } of item.documents) {
          characters += document.text.length + CHARACTERS_FOR_A_PAGE * (document.pages?.length ?? 0);
          if (!rulebook.reads(document.text)) unread++;
        }
      if (item.kind === 'part' || group.length >= GROUP.items || characters >= GROUP.characters) save();
    }
    finished.push(source);
  }
  save();
  if (filer) report.summary.versions = await settleVersions({ workspace, jobId, monitor }, filer.versions);
  missed.report();
  workspace.write(() => finished.forEach(onSaved));
  if (hasScans) workspace.write(() => dropUnusedPages(workspace));
  report.summary.skippedAsDeleted = deleted.count;
  workspace.write(() => deleted.lines.forEach((line) => addImportLine(workspace, jobId, line)));
  if (unread > 0) monitor.warn(unreadWarning(unread));
  for (const warning of patientChanges.warnings) monitor.warn(warning);
  return report.summary;
}
