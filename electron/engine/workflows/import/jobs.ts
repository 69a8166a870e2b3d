import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { choosableReaders, formatNamed } from '../../formats/formats.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import type { Workspace } from '../../store/workspace.ts';
import { checkPaths } from '../jobs/check-paths.ts';
import { namedVocabularies } from '../linking/open-linker.ts';
import { findModel } from '../models/catalogue.ts';
import { isSampleWorkspace, samplesFolder } from './samples.ts';

function checkImport(
  { paths, encoding, format, scanLanguages = [] }: RequestOf<'import' | 'ingest'>,
  workspace: Workspace,
): void {
  if (paths.some((path) => path !== samplesFolder) && isSampleWorkspace(workspace))
    throw new UserError(
      'bad-input',
      'The sample workspace is not encrypted, so it takes no notes of yours. Create a workspace of your own, and import them there.',
    );
  checkPaths([...paths, ...scanLanguages], encoding);
  if (format !== undefined) formatNamed(choosableReaders, format);
}

export const importJob: JobDefinition<'import'> = {
  title: ({ corpus }) => `Import into ${corpus}`,
  check: checkImport,
  audit: { action: 'imported' },
  uses: ({ corpus }) => ({ corpus: [corpus] }),
  run: async (...job) => (await import('./import-records.ts')).importRecords(...job),
  deletedWithCorpus: () => true,
};

export const ingestJob: JobDefinition<'ingest'> = {
  title: ({ corpus }) => `Take new files into ${corpus}`,
  check(request, workspace) {
    checkImport(request, workspace);
    for (const model of request.models) findModel(workspace, model);
    namedVocabularies(workspace, request.vocabularies ?? []);
  },
  audit: { action: 'imported' },
  uses: ({ corpus, models, vocabularies }) => ({ corpus: [corpus], model: models, vocabulary: vocabularies }),
  run: async (...job) => (await import('./ingest.ts')).ingest(...job),
  deletedWithCorpus: () => true,
};
