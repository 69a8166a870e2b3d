import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { plural } from '../../../contract/quantities.ts';
import { flagDoubtful, spansOfEntry } from '../../clinical/doubt.ts';
import { namesOf } from '../../clinical/entry-fields.ts';
import { formatNamed, writers } from '../../formats/formats.ts';
import type { Exported } from '../../formats/output/entities.ts';
import { writeDocuments } from '../../formats/write.ts';
import type { AuditedContext } from '../../jobs/definition.ts';
import { textOf } from '../../store/documents.ts';
import { idRegisterOf } from '../../store/export-ids.ts';
import { findLayer, isCovered, layerWithId, unfinishedOf } from '../../store/layers.ts';
import { linkingOf } from '../../store/links/layer-linking.ts';
import { countNotes } from '../../store/queries/export-counts.ts';
import { doubtfulPlacesIn } from '../../store/scans/doubtful-words.ts';
import { entitiesOf, passesFilter } from '../../store/spans.ts';
import { retiredLayerOf } from '../../store/versions/retired-layers.ts';
import { spanKey, type Range } from '../../text/document.ts';
import { disputesIn } from '../annotation/corrections.ts';
import { versionWarnings } from '../extraction/earlier-runs.ts';
import { withPatientsLogged } from '../jobs/job-events.ts';
import { entriesOf } from '../medications/entries.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { applyPresentRules } from '../pipeline/stored-notes.ts';
import { importedVocabularies } from '../vocabularies/open.ts';
import { filterWarnings } from './export-filter.ts';
import { headingsIn, selectionOf } from './export-selection.ts';

export async function exportRecords(
  context: AuditedContext,
  request: RequestOf<'export'>,
): Promise<JobResults['export']> {
  const { workspace, monitor } = context;
  const selection = selectionOf(workspace, request);
  const { corpusId: corpus, layerId, isAnnotations, filter, need, wantsDoubtfulEntries } = selection;
  if (layerId !== undefined) {
    await applyPresentRules(workspace, layerId, monitor);
    for (const warning of versionWarnings(workspace, request.corpus, layerId)) monitor.warn(warning);
    const { entities } = disputesIn(workspace, layerId);
    if (entities > 0)
      monitor.warn(
        `Written as the rules read them, because the corrections of their words disagree or are for only a part: ${plural(entities, 'entity', 'entities')}. The Records screen leads to each.`,
      );
  }
  const retiredLayerId = request.allVersions ? retiredLayerOf(workspace, layerId ?? 0) : undefined;
  if (retiredLayerId !== undefined) await applyPresentRules(workspace, retiredLayerId, monitor);
  const outOf = countNotes(workspace, selection);
  const total = outOf.documents;
  const unfinishedId = findLayer(workspace, unfinishedOf(corpus));
  let leftOut = 0;
  let unfinished = 0;
  let earlier = 0;

  const needsEverySpan =
    formatNamed(writers, request.format).needsEverySpan && Object.keys(filter).length > 0;

  /** A drug that passes the filter, under any of its names, brings its fields, whether they do or not. */
  function contentsOf(
    layer: number,
    id: number,
    text: string,
    doubtfulWords: Range[],
  ): Pick<Exported, 'spans' | 'entries' | 'unfiltered'> {
    const spans = entitiesOf(workspace, layer, id, filter);
    if (spans.length === 0) return { spans, entries: [] };
    const kept = new Set(spans.map(spanKey));
    const entries = entriesOf(workspace, layer, id, text).filter((entry) =>
      namesOf(entry).some((name) => kept.has(spanKey(name))),
    );
    if (wantsDoubtfulEntries) {
      const doubtful = entries.filter((entry) =>
        flagDoubtful(spansOfEntry(entry), doubtfulWords).some((span) => span.doubtful),
      );
      return { spans: doubtful.map(({ drug }) => drug), entries: doubtful };
    }
    return {
      spans,
      entries,
      unfiltered: needsEverySpan ? entitiesOf(workspace, layer, id) : undefined,
    };
  }

  async function* documents(): AsyncGenerator<Exported> {
    let done = 0;
    for (const { id, recordId, patient, date, time, type, title, retired } of headingsIn(
      workspace,
      selection,
    )) {
      await monitor.progress('Exporting', done++, total);
      if (!passesFilter(workspace, id, filter)) continue;
      const text = textOf(workspace, id);
      const doubtfulWords = doubtfulPlacesIn(workspace, id);
      // In one reading, since a person may finish or reopen the note meanwhile.
      const holder = retired ? retiredLayerId : layerId;
      const { spans, entries, unfiltered } = workspace.read(() =>
        holder !== undefined && isCovered(workspace, holder, id)
          ? contentsOf(holder, id, text, doubtfulWords)
          : { spans: null, entries: undefined, unfiltered: undefined },
      );
      if (!spans && !isAnnotations && !retired) {
        leftOut++;
        continue;
      }
      if (!spans && unfinishedId !== undefined && isCovered(workspace, unfinishedId, id)) unfinished++;
      if (need === 'match' && !spans?.length) continue;
      if (retired) earlier++;
      yield {
        id: recordId,
        text,
        spans,
        entries,
        unfiltered,
        doubtfulWords,
        retired,
        // It must not take the made-up ids of the version that counts.
        documentId: retired ? undefined : id,
        title: title ?? undefined,
        patient: patient ?? undefined,
        date: date ?? undefined,
        time: time ?? undefined,
        type: type ?? undefined,
      };
    }
  }

  const layer = layerId === undefined ? undefined : layerWithId(workspace, layerId);
  const notes = withPatientsLogged(documents(), context.logPatients);
  const summary = await writeDocuments(request.format, notes, request.out, {
    ...request,
    register: idRegisterOf(workspace, true),
    kindOf: currentRulebook(workspace).kindOf,
    imported: importedVocabularies(workspace),
    model: layer?.kind === 'run' ? layer.name : undefined,
    withLinks: layer?.kind === 'run' || linkingOf(workspace, layerId ?? 0) !== undefined,
  });
  for (const warning of await filterWarnings(workspace, layerId, { ...request, filter }))
    monitor.warn(warning);
  if (earlier > 0)
    monitor.warn(
      `Versions that were replaced or withdrawn: ${earlier} of the documents written. Their ids have "~replaced" or "~withdrawn", and what they say must not be counted as fact.`,
    );
  if (leftOut > 0)
    monitor.warn(
      `${leftOut} of the ${total} documents are left out, because this run or layer does not cover them.`,
    );
  if (unfinished > 0)
    monitor.warn(
      `Not marked finished, and so ${need === 'match' ? 'left out' : 'written without annotations'}: ${unfinished} of the ${total} documents. Finish them, or export the layer "Unfinished annotations" from the window.`,
    );
  if (layerId !== undefined && layerId === unfinishedId)
    monitor.warn(
      'No format can say that a note is unfinished. If these are imported, they will count as finished.',
    );
  return { ...summary, outOf };
}
