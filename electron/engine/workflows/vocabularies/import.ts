// Previewing and importing a vocabulary's files.
import type {
  Choice,
  VocabularyFiles,
  VocabularyPreview,
  VocabularySummary,
} from '../../../contract/concepts/vocabularies.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { silentMonitor, type Monitor } from '../../common/monitor.ts';
import type { Release } from '../../formats/vocabularies/format.ts';
import { releaseAt } from '../../formats/vocabularies/formats.ts';
import { ENGLISH, LINKS_TO_ABSENT, Reading } from '../../formats/vocabularies/reading.ts';
import type { VocabularySink } from '../../formats/vocabularies/sink.ts';
import { refuse } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import {
  beginVocabulary,
  dropUnfinishedVocabularies,
  dropUnfinished,
  nameVocabulary,
} from '../../store/vocabularies/vocabularies.ts';
import { VocabularyWriter } from '../../store/vocabularies/writer.ts';
import { checkPaths } from '../jobs/check-paths.ts';
import { checkNewVocabularyName } from './open.ts';

const EXAMPLES = 6;

async function read(
  release: Release,
  sink: VocabularySink,
  monitor: Monitor,
  { sources, languages }: VocabularyFiles,
  isPreview: boolean,
): Promise<Reading> {
  const readIn = async (wanted: string[] | undefined): Promise<Reading> => {
    const reading = new Reading(sink, monitor, { sources, languages: wanted }, isPreview);
    await release.read(reading);
    reading.sources.checkAllMet();
    return reading;
  };
  const reading = await readIn(languages ?? [ENGLISH]);
  if (languages) reading.languages.checkAllMet();
  const met = reading.languages.list();
  return met.length > 0 && !met.some(({ chosen }) => chosen) ? readIn(undefined) : reading;
}

function refuseAsEmpty({ files }: Release, { leftOut }: Reading): never {
  const reasons = leftOut.map(({ reason, count }) => ` ${reason}: ${count.toLocaleString('en')}.`);
  refuse(`${files[0].name} has no concepts to import.${reasons.join('')}`);
}

export async function previewVocabulary(
  request: VocabularyFiles,
  monitor = silentMonitor,
): Promise<VocabularyPreview> {
  checkPaths([request.path]);
  using held = new DisposableStack();
  const release = await releaseAt(request.path, held);
  const examples = new Map<string, string>();
  const ignore = (): void => {};
  const sink: VocabularySink = {
    concept: (code, name) => void (examples.size < EXAMPLES && examples.getOrInsert(code, name)),
    synonym: ignore,
    classify: ignore,
    code: ignore,
    parent: ignore,
    retired: ignore,
    advance: ignore,
  };
  const reading = await read(release, sink, monitor, request, true);
  if (examples.size === 0) refuseAsEmpty(release, reading);
  return {
    description: release.description,
    files: release.files.map(({ name }) => name),
    sources: reading.sources.list(),
    languages: reading.languages.list(),
    examples: Array.from(examples, ([code, name]) => ({ code, name })),
    warnings: [...reading.warnings],
  };
}

const chosenIn = (choices: Choice[]): string[] =>
  choices.filter(({ chosen }) => chosen).map(({ name }) => name);

export async function importVocabulary(
  { workspace, jobId, monitor }: JobContext,
  request: RequestOf<'vocabulary-import'>,
): Promise<VocabularySummary> {
  using held = new DisposableStack();
  const release = await releaseAt(request.path, held);
  dropUnfinishedVocabularies(workspace, jobId);
  const id = beginVocabulary(workspace, jobId);
  try {
    using writer = new VocabularyWriter(workspace, id);
    const reading = await read(release, writer, monitor, request, false);
    const { stamp, looseLinks, ...counts } = await writer.finish(monitor);
    if (counts.concepts === 0) refuseAsEmpty(release, reading);
    reading.leaveOut(LINKS_TO_ABSENT, looseLinks);
    const summary: VocabularySummary = {
      name: request.name,
      builtIn: false,
      description: release.description,
      ...counts,
      sources: chosenIn(reading.sources.list()),
      languages: chosenIn(reading.languages.list()),
      leftOut: reading.leftOut,
      warnings: [...reading.warnings],
      importedAt: new Date().toISOString(),
    };
    workspace.write(() => {
      checkNewVocabularyName(workspace, request.name);
      nameVocabulary(workspace, id, stamp, summary);
    });
    return summary;
  } catch (error) {
    dropUnfinished(workspace, id);
    throw error;
  }
}
