import { crc32 } from 'node:zlib';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { unreadWarning } from '../../clinical/languages.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { corpusId } from '../../store/corpora.ts';
import { headingsOf, noteOf, type StoredHeading } from '../../store/documents.ts';
import { ensureLayer, findLayer, isCovered } from '../../store/layers.ts';
import { prepareIndexes } from '../../store/queries/find-matches.ts';
import { DocumentTagger } from '../../taggers/document-tagger.ts';
import { chooseLinking } from '../linking/open-linker.ts';
import { findModel } from '../models/catalogue.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { addSpans, applyPresentRules } from '../pipeline/stored-notes.ts';
import { runOf } from '../selection.ts';
import { openModel } from './open-model.ts';

/** By the text, so that workstations agree on the shards whatever they imported, and in whatever order. */
function isInShard({ textHash }: StoredHeading, shard: RequestOf<'extract'>['shard']): boolean {
  return !shard || crc32(textHash) % shard.of === shard.index - 1;
}

/** A document's spans and its mark as done are saved together, so a resumed batch has no gap or repeat. */
export async function extract(
  { workspace, monitor }: JobContext,
  request: RequestOf<'extract'>,
): Promise<JobResults['extract']> {
  const corpus = corpusId(workspace, request.corpus);
  const entry = findModel(workspace, request.model);
  const run = runOf(corpus, entry.summary);
  const earlier = findLayer(workspace, run);
  const selected = (): IteratorObject<StoredHeading> =>
    headingsOf(workspace, corpus, request.split).filter((heading) => isInShard(heading, request.shard));

  const result = { documents: 0, alreadyDone: 0, entities: 0 };
  const characters = { done: 0, all: 0 };
  for (const { id, length } of selected()) {
    characters.all += length;
    if (earlier === undefined || !isCovered(workspace, earlier, id)) continue;
    characters.done += length;
    result.alreadyDone++;
  }

  await using model = await openModel(entry, request, monitor, characters.all - characters.done);
  const layerId = ensureLayer(workspace, run);
  const isLinkingChosen = request.vocabularies !== undefined || request.matchTerms !== undefined;
  if (isLinkingChosen) chooseLinking(workspace, layerId, request);
  const tagger = new DocumentTagger(model.tagger, (done) =>
    monitor.progress('Extracting', characters.done + done, characters.all),
  );
  const waiting = selected()
    .filter(({ id }) => !isCovered(workspace, layerId, id))
    .map(({ id }) => noteOf(workspace, id));
  let unread = 0;
  for await (const documents of tagger.tag(waiting)) {
    workspace.write(() => {
      const rulebook = currentRulebook(workspace);
      for (const document of documents) {
        if (!addSpans(workspace, layerId, document, document.spans, document.fields)) continue;
        if (!rulebook.reads(document.text)) unread++;
        result.documents++;
        result.entities += document.spans.length;
      }
    });
  }
  if (unread > 0) monitor.warn(unreadWarning(unread));
  if (isLinkingChosen) await applyPresentRules(workspace, layerId, monitor, 'Linking');
  prepareIndexes(workspace, layerId);
  return { layerId, ...result, device: model.device, tokensPerSecond: tagger.tokensPerSecond };
}
