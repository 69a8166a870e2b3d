import { UserError } from '../../contract/errors.ts';
import type { RequestOf } from '../../contract/jobs.ts';
import type { ImportLine, ImportSummary } from '../../contract/importing.ts';
import { findSources, readSource, type ReadItem } from '../formats/read.ts';
import type { JobContext } from '../jobs/run-job.ts';
import { ensureCorpus } from '../store/corpora.ts';
import { addImportLine, clearImportLines } from '../store/import-lines.ts';
import { RecordFiler } from './record-filer.ts';

/** Files are saved in groups, since each commit waits for the disk. */
const GROUP = { files: 500, characters: 2_000_000 };

const FORMAT_NAMES = { text: 'plain text', brat: 'brat', conll: 'CoNLL', pubtator: 'PubTator' };

/** Files one item's records, adds them to the summary, and returns its lines of the report. */
function account(item: ReadItem, filer: () => RecordFiler, summary: ImportSummary): ImportLine[] {
  const { path } = item;
  for (const key of ['read', 'kept', 'repaired', 'dropped'] as const) summary.spans[key] += item.spans[key];
  if (item.kind === 'skipped') {
    summary.skipped.push({ path, reason: item.reason });
    return [{ subject: 'file', outcome: 'dropped', path, item: null, reason: item.reason }];
  }

  summary.encodings[item.encoding] = (summary.encodings[item.encoding] ?? 0) + 1;
  const lines = [...item.lines];
  let changed = false;
  for (const { document, spans } of item.documents) {
    const { outcome, remarks } = filer().file(document, path);
    const isRepeat = outcome === 'repeat';
    summary[isRepeat ? 'unchanged' : outcome]++;
    changed ||= outcome === 'imported' || outcome === 'updated';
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
  const { read, kept, repaired, dropped } = item.spans;
  const tally = read > 0 ? ` Spans: ${kept} kept, ${repaired} repaired, ${dropped} dropped.` : '';
  const reason = `Read as ${FORMAT_NAMES[item.format]} in ${item.encoding}.${tally}${changed ? '' : ' Nothing in it is new.'}`;
  return [{ subject: 'file', outcome: changed ? 'kept' : 'unchanged', path, item: null, reason }, ...lines];
}

/** Running it again after an interruption stores only what is missing. */
export async function importRecords(
  { workspace, jobId, monitor }: JobContext,
  request: RequestOf<'import'>,
): Promise<ImportSummary> {
  await monitor.progress('Looking for files', 0, null);
  const sources = findSources(request.paths, request);
  if (sources.length === 0)
    throw new UserError('bad-input', `There are no files in ${request.paths.join(', ')}.`);
  clearImportLines(workspace, jobId);

  const spans = { read: 0, kept: 0, repaired: 0, dropped: 0 };
  const summary: ImportSummary = { imported: 0, unchanged: 0, updated: 0, skipped: [], spans, encodings: {} };
  let filer: RecordFiler | undefined;
  // Made with the first record, so that an import of nothing readable leaves no empty corpus.
  const openFiler = (): RecordFiler =>
    (filer ??= new RecordFiler(workspace, ensureCorpus(workspace, request.corpus), request.split));
  let group: ReadItem[] = [];
  let characters = 0;

  for (const [index, source] of sources.entries()) {
    await monitor.progress('Importing', index, sources.length);
    const item = await readSource(source, request);
    group.push(item);
    if (item.kind === 'file') for (const { document } of item.documents) characters += document.text.length;
    if (group.length < GROUP.files && characters < GROUP.characters && index < sources.length - 1) continue;
    workspace.write(() => {
      for (const line of group.flatMap((item) => account(item, openFiler, summary)))
        addImportLine(workspace, jobId, line);
    });
    [group, characters] = [[], 0];
  }
  return summary;
}
