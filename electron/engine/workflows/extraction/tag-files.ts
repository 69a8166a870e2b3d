import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { CORE } from '../../../contract/concepts/concept.ts';
import { UserError } from '../../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { unreadWarning } from '../../clinical/languages.ts';
import { Rulebook } from '../../clinical/rulebook.ts';
import type { Monitor } from '../../common/monitor.ts';
import { findSources, scanOf } from '../../formats/read.ts';
import { SourceReader } from '../../formats/source-reader.ts';
import type { Source } from '../../formats/sources.ts';
import { writeDocuments } from '../../formats/write.ts';
import { withTerms } from '../../linking/term-matches.ts';
import { idRegisterOf } from '../../store/export-ids.ts';
import { rulesOf } from '../../store/rules.ts';
import type { Workspace } from '../../store/workspace.ts';
import { DocumentTagger } from '../../taggers/document-tagger.ts';
import type { Document } from '../../text/document.ts';
import { patientNamer } from '../import/patients-in-files.ts';
import { withPatientsLogged } from '../jobs/job-events.ts';
import { namedVocabularies, openLinker } from '../linking/open-linker.ts';
import { findLooseModel, findModel } from '../models/catalogue.ts';
import { addedSpans } from '../pipeline/added-spans.ts';
import { runSteps } from '../pipeline/pipeline.ts';
import { VersionsInFiles } from '../versions/versions-in-files.ts';
import { importedVocabularies } from '../vocabularies/open.ts';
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

/** From files to entities, storing nothing. The workspace is needed only for a model or a vocabulary that is kept in it. */
export async function tagFiles(
  { workspace, monitor }: { workspace: Workspace | null; monitor: Monitor },
  request: TagRequest,
  logPatients: (patients: Set<string>) => void = () => {},
): Promise<JobResults['tag']> {
  const sources = findSources(request.paths, { patientFrom: request.patientFrom });
  if (sources.length === 0)
    throw new UserError('bad-input', `There are no files in ${request.paths.join(', ')}.`);
  const entry = findLooseModel(request.model) ?? findModel(workspace, request.model);
  const vocabularies = namedVocabularies(workspace, request.vocabularies ?? [CORE]);
  await using model = await openModel(entry, request, monitor, sizeOf(sources));
  const skipped: JobResults['tag']['skipped'] = [];
  const rulebook = new Rulebook(request.rules ?? rulesOf(workspace));
  const linker = openLinker(workspace, { vocabularies, learn: [] });
  let unread = 0;
  await using reader = new SourceReader(
    sources,
    { ...request, annotations: false },
    { stage: 'Tagging', monitor },
  );
  const report = (): Promise<void> => reader.report();
  const tagger = new DocumentTagger(model.tagger, report);
  const scan = scanOf(sources, reader.options, report);
  const withPatientNamed = patientNamer(scan);
  using versions = new VersionsInFiles(scan);

  async function* read(): AsyncGenerator<Document> {
    for (const index of sources.keys()) {
      for await (const item of reader.read(index)) {
        if (item.kind === 'skipped') {
          skipped.push({ path: item.path, reason: item.reason });
          continue;
        }
        for (const { outcome, item: where, reason } of item.lines) {
          const path = where ? `${item.path}, ${where}` : item.path;
          if (outcome === 'dropped') skipped.push({ path, reason });
          else if (outcome === 'repaired') monitor.warn(`${path}: ${reason}`);
        }
        for (const { document, origin } of item.documents) {
          const named = await withPatientNamed(document);
          if (!(await versions.holds({ document: named, origin }, item.path))) yield named;
        }
      }
    }
    yield* versions.released((warning) => monitor.warn(warning));
  }

  async function* tagged(): AsyncGenerator<Document> {
    for await (const group of tagger.tag(read())) {
      for (const document of group) {
        if (!rulebook.reads(document.text)) unread++;
        const { text, spans: marked, fields } = document;
        const terms = addedSpans(rulebook, text, () => [...marked, ...fields], {
          model: request.model,
          terms: request.matchTerms ? linker : undefined,
        });
        const { spans } = runSteps(
          rulebook,
          { text, spans: withTerms(marked, terms) },
          { workspace, linker },
        );
        const entries = rulebook.entries(document.text, [...spans, ...document.fields]);
        yield { ...document, spans, entries };
      }
    }
  }

  const documents = withPatientsLogged(tagged(), logPatients);
  const summary = await writeDocuments(request.format, documents, request.out, {
    ...request,
    register: workspace ? idRegisterOf(workspace, false) : undefined,
    kindOf: rulebook.kindOf,
    imported: importedVocabularies(workspace),
    model: basename(request.model),
  });
  if (unread > 0) monitor.warn(unreadWarning(unread));
  return { ...summary, skipped, device: model.device, tokensPerSecond: tagger.tokensPerSecond };
}
