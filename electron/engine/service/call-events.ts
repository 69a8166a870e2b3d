// The audit entry for each call of the window. Every call is named, so that a new one cannot be forgotten.
import type { CallName, CheckedInput } from '../../contract/calls.ts';
import { cohortTitle } from '../../contract/cohorts/wording.ts';
import type { EntityFilter } from '../../contract/entities.ts';
import { UserError } from '../../contract/errors.ts';
import type { TablePreview } from '../../contract/importing.ts';
import type { AuditEvent } from '../../contract/safekeeping/audit.ts';
import { aboutLayer, aboutNote } from '../store/safekeeping/audit.ts';
import type { Workspace } from '../store/workspace.ts';
import { patientsPreviewed, patientsShown } from './patients-shown.ts';
import type { Handlers } from './serve.ts';
import type { Session } from './session.ts';

type Describe<Name extends CallName> = (input: CheckedInput<Name>, workspace: Workspace) => AuditEvent;

const viewed = (what: string): AuditEvent => ({ action: 'viewed', what });
const changed = (what: string): AuditEvent => ({ action: 'changed', what });
const onNote =
  (action: 'viewed' | 'changed', what: string) =>
  ({ documentId }: { documentId: number }, workspace: Workspace): AuditEvent =>
    aboutNote(workspace, documentId, action, what);
const viewedNote = onNote('viewed', 'A note');
const changedConcept = (input: { documentId: number; scope: string }, workspace: Workspace): AuditEvent =>
  onNote('changed', input.scope === 'wording' ? 'The concept of a wording' : 'A concept')(input, workspace);
const viewedLayer =
  (what: string) =>
  ({ layerId, filter }: { layerId: number; filter?: EntityFilter }, workspace: Workspace): AuditEvent => ({
    ...viewed(aboutLayer(workspace, layerId, what)),
    patient: filter?.patient,
  });

const EVENTS = {
  'documents.list': ({ corpus, search }) =>
    viewed(`${search?.trim() ? 'A search of' : 'The list of'} ${corpus}`),
  'documents.get': ({ id }, workspace) => viewedNote({ documentId: id }, workspace),
  'documents.spans': viewedNote,
  'annotations.get': viewedNote,
  'comparison.spans': viewedNote,
  'corrections.ofNote': viewedNote,
  'concepts.ofMention': viewedNote,
  'medications.relations': viewedNote,
  'versions.ofNote': viewedNote,
  'scans.ofNote': viewedNote,
  'scans.page': onNote('viewed', 'A scanned page'),
  'versions.undecided': ({ corpus }) => viewed(`Versions in ${corpus}`),
  'versions.retired': ({ corpus }) => viewed(`Versions in ${corpus}`),
  'imports.preview': ({ paths }) => viewed(`The first rows of ${paths[0]}`),
  'imports.patients': ({ paths }) => viewed(`The names of the files in ${paths[0]}`),
  'imports.report': ({ jobId }) => viewed(`The report of import ${jobId}`),
  'entities.list': viewedLayer('Entities'),
  'entities.counts': viewedLayer('Entities'),
  'entities.missed': viewedLayer('A search'),
  'entities.medications': viewedLayer('Medications'),
  'entities.measurements': viewedLayer('Measurements'),
  'entities.trends': viewedLayer("A patient's measurements"),
  'entities.patients': viewedLayer('Patients'),
  'entities.timeline': viewedLayer("A patient's timeline"),
  'review.get': ({ name }) => viewed(`The review of the cohort ${name}`),
  'review.missed': ({ name }) => viewed(`Possible misses of the cohort ${name}`),
  'review.chart': ({ name }) => viewed(`A chart in the review of the cohort ${name}`),
  'cohorts.run': ({ cohort }) => viewed(cohortTitle(cohort)),
  'cohorts.evidence': ({ cohort }) => viewed(`A patient's evidence for a cohort of ${cohort.corpus}`),
  'entities.ofPatient': viewedLayer("A patient's concepts"),
  'concepts.counts': viewedLayer('Concepts'),
  'wordings.queue': viewedLayer('Wordings to link'),
  'wordings.uses': viewedLayer('Wordings to link'),
  'wordings.choices': () => viewed('The concepts chosen for wordings'),
  'rules.score': ({ corpus }) => viewed(`The rules' errors in ${corpus}`),
  'embeddings.neighbours': ({ name }) => viewed(`Words of the embedding ${name}`),
  'embeddings.coverage': ({ corpus }) => viewed(`Unknown words of ${corpus}`),
  'comparison.errors': ({ reference }, workspace) =>
    viewed(
      'layerId' in reference
        ? aboutLayer(workspace, reference.layerId, 'Errors')
        : `Errors of ${reference.experiment}`,
    ),
  'audit.list': () => viewed('The audit log'),

  'annotations.edit': onNote('changed', 'Annotations'),
  'entities.assert': onNote('changed', 'An assertion'),
  'corrections.status': onNote('changed', 'A status'),
  'corrections.historical': onNote('changed', 'Whether an entity is historical'),
  'concepts.correct': changedConcept,
  'concepts.undo': changedConcept,
  'wordings.choose': () => changed('The concept of a wording'),
  'wordings.undo': () => changed('The concept of a wording'),
  'medications.relate': onNote('changed', 'A medication entry'),
  'scans.check': onNote('changed', 'Whether a doubtful word is right'),
  'labels.add': ({ corpus, name }) => changed(`Added the label ${name} to ${corpus}`),
  'labels.change': ({ corpus, name, newName }) =>
    changed(`The label ${name} in ${corpus}${newName ? `, now ${newName}` : ''}`),
  'labels.merge': ({ corpus, name, into }) => changed(`Merged the label ${name} into ${into} in ${corpus}`),
  'labels.delete': ({ corpus, name }) => ({ action: 'deleted', what: `The label ${name} in ${corpus}` }),
  'teaching.save': ({ corpus, name }) => changed(`Kept the draft for ${corpus} as the model ${name}`),
} satisfies { [Name in CallName]?: Describe<Name> };

/** Their workflows make the entries, as they do for a command. */
type LogsItself =
  | `workspace.${string}`
  | `${'corpora' | 'patients' | 'records' | 'runs' | 'embeddings' | 'models' | 'experiments' | 'vocabularies'}.delete`
  | `watches.${string}`
  | `jobs.${string}`
  | `cohorts.${'save' | 'delete'}`
  | `review.${'sample' | 'decide' | 'undo'}`
  | 'deletions.lift'
  | `versions.${'link' | 'separate' | 'separateAll' | 'restore'}`
  | 'authorities.set'
  | 'samples.add'
  | 'teaching.train';

/** They show no word of a note and change none. */
type NotLogged =
  | `preferences.${string}`
  | `${'corpora' | 'embeddings' | 'models' | 'formats'}.list`
  | `teaching.${'get' | 'change' | 'next' | 'suggest'}`
  | `rules.${'get' | 'try' | 'read' | 'write'}`
  | `embeddings.${'estimate' | 'show'}`
  | `experiments.${'list' | 'get' | 'template' | 'forecast' | 'readPlan' | 'writePlan'}`
  | `vocabularies.${'list' | 'preview' | 'search' | 'concept'}`
  | `cohorts.${'list' | 'read' | 'write' | 'search' | 'counts' | 'concept'}`
  | 'authorities.list'
  | 'doctor'
  | 'deletions.list'
  | 'documents.words'
  | 'labels.uses'
  | 'versions.counts'
  | `entities.${'facets' | 'named'}`
  | 'concepts.suggest'
  | 'exports.size'
  | 'corrections.disputes'
  | `comparison.${'get' | 'overlaps' | 'outdated'}`
  | 'audit.verify';

const events: { [Name in Exclude<CallName, LogsItself | NotLogged>]: Describe<Name> } = EVENTS;

function patientsIn(name: string, answer: unknown, workspace: Workspace): string[] {
  // Reading who saw a patient shows none of their notes.
  if (name === 'audit.list') return [];
  return name === 'imports.preview'
    ? patientsPreviewed(answer as TablePreview[])
    : patientsShown(workspace, answer);
}

/** A handler that changes something must be synchronous, since it runs in the entry's transaction. */
export function audited(handlers: Handlers, unlocked: () => Session | null): Handlers {
  const wrapped = Object.entries(events).map(([name, describe]) => [
    name,
    (input: never) => {
      const session = unlocked();
      const handle = (): unknown => handlers[name as CallName](input);
      if (!session) return handle();
      const event = describe(input, session.workspace);
      if (event.action !== 'viewed') return session.auditLog.change(event, handle);
      return Promise.try(handle).then((answer) => {
        // What comes after the workspace was closed could not be logged, and so is not shown.
        if (unlocked() !== session) throw new UserError('cancelled', 'The workspace was closed.');
        session.auditLog.view(event, patientsIn(name, answer, session.workspace));
        return answer;
      });
    },
  ]);
  return { ...handlers, ...Object.fromEntries(wrapped) };
}
