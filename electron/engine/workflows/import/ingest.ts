import { runName } from '../../../contract/records.ts';
import type { IngestRequest, IngestSummary } from '../../../contract/safekeeping/ingest.ts';
import { counted } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { ensureCorpus } from '../../store/corpora.ts';
import { markIngested, restamp } from '../../store/import/watches.ts';
import { runsOf } from '../extraction/earlier-runs.ts';
import { extract } from '../extraction/extract.ts';
import { importSources } from './import-records.ts';
import { findNewFiles } from './new-files.ts';

/** Nobody asked for a whole corpus to be read again, and a script may be reading the earlier run. */
function warnOfNewVersion({ workspace, monitor }: JobContext, corpus: string, model: string): void {
  const runs = runsOf(workspace, corpus, model);
  const present = runs.find(({ earlier }) => !earlier)?.documents ?? 0;
  const earlier = runs.find((run) => run.earlier && run.documents > present);
  if (earlier)
    monitor.warn(
      `This is a new version of ${earlier.name}, so it reads every note of "${corpus}" again, and not only the new ones. The earlier run is kept as ${runName(earlier)}, and gets no more notes.`,
    );
}

/** Both halves do only what is missing, so it can be run at any time, and after any interruption. */
export async function ingest(context: JobContext, request: IngestRequest): Promise<IngestSummary> {
  const { workspace, monitor } = context;
  const { corpus, device, threads, vocabularies, matchTerms } = request;
  await monitor.progress('Looking for new files', 0, null);
  const { ready, known, unsettled, formerlyKnown } = await findNewFiles(workspace, request);
  if (formerlyKnown.length > 0) restamp(workspace, corpus, formerlyKnown);
  if (unsettled > 0)
    monitor.warn(`Still being written, and left for the next time: ${counted(unsettled, 'file')}.`);
  ensureCorpus(workspace, corpus);
  const imported = await importSources(context, request, ready, ({ stamp }) =>
    markIngested(workspace, corpus, stamp),
  );
  const extracted: IngestSummary['extracted'] = [];
  for (const model of request.models) {
    warnOfNewVersion(context, corpus, model);
    const { documents, entities } = await extract(context, {
      kind: 'extract',
      corpus,
      model,
      device,
      threads,
      vocabularies,
      matchTerms,
    });
    extracted.push({ model, documents, entities });
  }
  return { ...imported, files: { read: ready.length, known, unsettled }, extracted };
}
