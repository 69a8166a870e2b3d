import type { IngestRequest, IngestSummary } from '../../contract/routine.ts';
import { counted } from '../formats/wording.ts';
import type { JobContext } from '../jobs/run-job.ts';
import { ensureCorpus } from '../store/corpora.ts';
import { markIngested } from '../store/watches.ts';
import { extract } from './extract.ts';
import { importSources } from './import-records.ts';
import { findNewFiles } from './new-files.ts';

/** Both halves do only what is missing, so it can be run at any time, and after any interruption. */
export async function ingest(context: JobContext, request: IngestRequest): Promise<IngestSummary> {
  const { workspace, monitor } = context;
  const { corpus, device, threads } = request;
  await monitor.progress('Looking for new files', 0, null);
  const { ready, known, unsettled } = await findNewFiles(workspace, request);
  if (unsettled > 0)
    monitor.warn(`Still being written, and left for the next time: ${counted(unsettled, 'file')}.`);
  ensureCorpus(workspace, corpus);
  const imported = await importSources(context, request, ready, ({ stamp }) =>
    markIngested(workspace, corpus, stamp),
  );
  const extracted: IngestSummary['extracted'] = [];
  for (const model of request.models) {
    const { documents, entities } = await extract(context, {
      kind: 'extract',
      corpus,
      model,
      device,
      threads,
    });
    extracted.push({ model, documents, entities });
  }
  return { ...imported, files: { read: ready.length, known, unsettled }, extracted };
}
