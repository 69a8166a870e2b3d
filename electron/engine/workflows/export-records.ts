import type { RequestOf } from '../../contract/jobs.ts';
import type { ExportSummary } from '../../contract/records.ts';
import { writeDocuments } from '../formats/write.ts';
import type { JobContext } from '../jobs/run-job.ts';
import { corpusId } from '../store/corpora.ts';
import { headingsOf, textOf } from '../store/documents.ts';
import { annotationsOf, findLayer, isCovered, unfinishedOf } from '../store/layers.ts';
import { spansOf } from '../store/spans.ts';
import type { Document } from '../text/document.ts';
import { layerToExport } from './plan.ts';

export async function exportRecords(
  { workspace, monitor }: JobContext,
  request: RequestOf<'export'>,
): Promise<ExportSummary> {
  const corpus = corpusId(workspace, request.corpus);
  const layerId = layerToExport(workspace, request);
  const isAnnotations = layerId === findLayer(workspace, annotationsOf(corpus));
  const total = headingsOf(workspace, corpus, request.split).reduce((count) => count + 1, 0);
  const unfinishedId = findLayer(workspace, unfinishedOf(corpus));
  let [leftOut, unfinished] = [0, 0];

  async function* documents(): AsyncGenerator<Document> {
    let done = 0;
    for (const { id, recordId, patient, date, type } of headingsOf(workspace, corpus, request.split)) {
      await monitor.progress('Exporting', done++, total);
      // In one reading, since a person may finish or reopen the note meanwhile.
      const spans = workspace.read(() =>
        layerId !== undefined && isCovered(workspace, layerId, id)
          ? spansOf(workspace, layerId, id, request.filter)
          : null,
      );
      // A note that the model has not read must not pass for one in which it found nothing.
      if (!spans && !isAnnotations) {
        leftOut++;
        continue;
      }
      if (!spans && unfinishedId !== undefined && isCovered(workspace, unfinishedId, id)) unfinished++;
      yield {
        id: recordId,
        text: textOf(workspace, id),
        spans,
        patient: patient ?? undefined,
        date: date ?? undefined,
        type: type ?? undefined,
      };
    }
  }

  const summary = await writeDocuments(request.format, documents(), request.out);
  if (leftOut > 0)
    monitor.warn(
      `${leftOut} of the ${total} documents are left out, because this run or layer does not cover them.`,
    );
  if (unfinished > 0)
    monitor.warn(
      `Not marked finished, and so written without annotations: ${unfinished} of the ${total} documents. Finish them, or export the layer "Unfinished annotations" from the window.`,
    );
  if (layerId !== undefined && layerId === unfinishedId)
    monitor.warn(
      'No format can say that a note is unfinished. If these are imported, they will count as finished.',
    );
  return summary;
}
