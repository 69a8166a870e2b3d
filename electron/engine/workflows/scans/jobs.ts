import { UserError } from '../../../contract/errors.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import { corpusId } from '../../store/corpora.ts';
import { corpusOf, noSuchDocument } from '../../store/documents.ts';
import { patientsOfNotes } from '../../store/patients/patients-in.ts';
import { aboutNote, audit } from '../../store/safekeeping/audit.ts';
import { pageKeysOf } from '../../store/scans/pages.ts';

export const pagesExportJob: JobDefinition<'pages-export'> = {
  title: ({ corpus }) => `Save the scanned pages of a note in ${corpus}`,
  check({ corpus, documentId }, workspace) {
    if (corpusOf(workspace, documentId) !== corpusId(workspace, corpus)) noSuchDocument();
    if (pageKeysOf(workspace, documentId).length === 0)
      throw new UserError('bad-input', 'This note has no scanned pages.');
  },
  audit: {
    action: 'exported',
    patients: ({ documentId }, workspace) => patientsOfNotes(workspace, [documentId]),
  },
  uses: ({ corpus }) => ({ corpus: [corpus] }),
  async run(context, request) {
    // The job's own entries in the audit log name no note, so this one does.
    audit(context.workspace, aboutNote(context.workspace, request.documentId, 'exported', 'Scanned pages'));
    return (await import('./export-pages.ts')).exportPages(context, request);
  },
  onlyReads: () => true,
  deletedWithCorpus: () => true,
};
