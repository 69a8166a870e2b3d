import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { checkRulesSize } from '../../clinical/rules-size.ts';
import { realPlace } from '../../formats/output/destination.ts';
import { checkDestination, writesFolder } from '../../formats/write.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import { checkOutputFile } from '../export/destinations.ts';
import { checkPaths } from '../jobs/check-paths.ts';
import { namedVocabularies } from '../linking/open-linker.ts';
import { findLooseModel, findModel } from '../models/catalogue.ts';
import { checkHasDocuments } from '../selection.ts';

export const extractJob: JobDefinition<'extract'> = {
  title: ({ corpus, model }) => `Extract from ${corpus} with ${model}`,
  check({ corpus, model, split, vocabularies = [] }, workspace) {
    namedVocabularies(workspace, vocabularies);
    findModel(workspace, model);
    checkHasDocuments(workspace, corpus, split);
  },
  audit: { action: 'ran' },
  uses: ({ corpus, model, vocabularies }) => ({ corpus: [corpus], model: [model], vocabulary: vocabularies }),
  run: async (...job) => (await import('./extract.ts')).extract(...job),
};

/** The checks that need no workspace, since the `tag` command may have none. */
export function checkTagging(request: RequestOf<'tag'>): void {
  const { paths, encoding, format, out, scanLanguages = [] } = request;
  checkDestination(format, request, out === '-' ? null : out);
  checkPaths([...paths, ...scanLanguages], encoding);
  if (paths.some((path) => realPlace(path) === realPlace(out))) {
    throw new UserError('usage', `${out} is being tagged, and would be overwritten. Write somewhere else.`);
  }
  if (out !== '-' && !writesFolder(format, out)) checkOutputFile(null, request, format);
}

export const tagJob: JobDefinition<'tag'> = {
  title: ({ model }) => `Tag files with ${model}`,
  check(request, workspace) {
    checkTagging(request);
    namedVocabularies(workspace, request.vocabularies ?? []);
    if (!findLooseModel(request.model)) findModel(workspace, request.model);
  },
  audit: { action: 'exported', detail: ({ format }) => `as ${format}` },
  uses: ({ model, vocabularies }) => ({ model: [model], vocabulary: vocabularies }),
  run: async (context, request) =>
    (await import('./tag-files.ts')).tagFiles(context, request, context.logPatients),
  onlyReads: () => true,
};

export const rulesJob: JobDefinition<'rules'> = {
  title: () => 'Apply the rules',
  check: ({ rules }) => rules && checkRulesSize(rules),
  audit: { action: 'changed' },
  uses: () => ({}),
  run: async (...job) => (await import('./rules.ts')).saveAndApplyRules(...job),
  // Applying the workspace's own rules only brings what is shown up to date.
  onlyReads: ({ rules }) => !rules,
};
