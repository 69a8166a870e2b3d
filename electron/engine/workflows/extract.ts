import { crc32 } from 'node:zlib';
import type { JobResults, RequestOf } from '../../contract/jobs.ts';
import type { JobContext } from '../jobs/run-job.ts';
import { corpusId } from '../store/corpora.ts';
import { headingsOf, textOf, type StoredHeading } from '../store/documents.ts';
import { addSpans, ensureLayer, isCovered } from '../store/layers.ts';
import { DocumentTagger } from '../taggers/tagging.ts';
import { findModel } from './catalogue.ts';
import { openModel } from './open-model.ts';
import { runOf } from './selection.ts';

/** By the record's id, so that workstations agree on the shards whatever order they imported in. */
function isInShard({ recordId }: StoredHeading, shard: RequestOf<'extract'>['shard']): boolean {
  return !shard || crc32(recordId) % shard.of === shard.index - 1;
}

/** A document's spans and its mark as done are saved together, so a resumed batch has no gap or repeat. */
export async function extract(
  { workspace, monitor }: JobContext,
  request: RequestOf<'extract'>,
): Promise<JobResults['extract']> {
  const corpus = corpusId(workspace, request.corpus);
  const entry = findModel(workspace, request.model);
  using model = await openModel(entry, request, monitor);
  const layerId = ensureLayer(workspace, runOf(corpus, entry.summary));
  const selected = (): IteratorObject<StoredHeading> =>
    headingsOf(workspace, corpus, request.split).filter((heading) => isInShard(heading, request.shard));

  const result = { layerId, documents: 0, alreadyDone: 0, entities: 0 };
  const characters = { done: 0, all: 0 };
  for (const { id, length } of selected()) {
    characters.all += length;
    if (!isCovered(workspace, layerId, id)) continue;
    characters.done += length;
    result.alreadyDone++;
  }

  const tagger = new DocumentTagger(model.network, (done) =>
    monitor.progress('Extracting', characters.done + done, characters.all),
  );
  const waiting = selected()
    .filter(({ id }) => !isCovered(workspace, layerId, id))
    .map(({ id }) => ({ id, text: textOf(workspace, id) }));
  for await (const documents of tagger.tag(waiting)) {
    workspace.write(() => {
      for (const document of documents) {
        if (!addSpans(workspace, layerId, document, document.spans)) continue;
        result.documents++;
        result.entities += document.spans.length;
      }
    });
  }
  return { ...result, device: model.device, tokensPerSecond: tagger.tokensPerSecond };
}
