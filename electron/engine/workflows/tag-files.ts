import { statSync } from 'node:fs';
import { UserError } from '../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../contract/jobs.ts';
import type { Monitor } from '../common/monitor.ts';
import { findSources, readSource } from '../formats/read.ts';
import type { Source } from '../formats/sources.ts';
import { writeDocuments } from '../formats/write.ts';
import type { Workspace } from '../store/workspace.ts';
import { DocumentTagger } from '../taggers/document-tagger.ts';
import type { Document } from '../text/document.ts';
import { findLooseModel, findModel } from './catalogue.ts';
import { openModel } from './open-model.ts';

export type TagRequest = Omit<RequestOf<'tag'>, 'out'> & { out: string | NodeJS.WritableStream };

const FILES_TO_MEASURE = 200;

/** About how many bytes the files hold, from some of them. */
function sizeOf(sources: Source[]): number {
  const stride = Math.ceil(sources.length / FILES_TO_MEASURE);
  let bytes = 0;
  for (let at = 0; at < sources.length; at += stride) {
    try {
      bytes += stride * statSync(sources[at].path).size;
    } catch {
      // It is reported as skipped when its turn comes.
    }
  }
  return bytes;
}

/** From files to entities, storing nothing. The workspace is needed only for a model that is kept in it. */
export async function tagFiles(
  { workspace, monitor }: { workspace: Workspace | null; monitor: Monitor },
  request: TagRequest,
): Promise<JobResults['tag']> {
  const sources = findSources(request.paths, {});
  if (sources.length === 0)
    throw new UserError('bad-input', `There are no files in ${request.paths.join(', ')}.`);
  await using model = await openModel(
    findLooseModel(request.model) ?? findModel(workspace, request.model),
    request,
    monitor,
    sizeOf(sources),
  );
  const skipped: JobResults['tag']['skipped'] = [];
  let filesRead = 0;
  const report = (): Promise<void> => monitor.progress('Tagging', filesRead, sources.length);
  const tagger = new DocumentTagger(model.tagger, report);

  async function* read(): AsyncGenerator<Document> {
    for (const source of sources) {
      await report();
      const item = await readSource(source, { encoding: request.encoding, annotations: false });
      if (item.kind === 'skipped') skipped.push({ path: item.path, reason: item.reason });
      else {
        for (const { reason } of item.lines) monitor.warn(`${item.path}: ${reason}`);
        for (const { document } of item.documents) yield document;
      }
      filesRead++;
    }
  }

  async function* tagged(): AsyncGenerator<Document> {
    for await (const group of tagger.tag(read())) yield* group;
  }

  const summary = await writeDocuments(request.format, tagged(), request.out);
  return { ...summary, skipped, device: model.device, tokensPerSecond: tagger.tokensPerSecond };
}
