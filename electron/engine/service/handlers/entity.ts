import { setImmediate } from 'node:timers/promises';
import { UserError } from '../../../contract/errors.ts';
import { builtInRules } from '../../clinical/built-in-rules.ts';
import { noteOf } from '../../store/documents.ts';
import { findPatient } from '../../store/patients/patient-identities.ts';
import { countEntities } from '../../store/queries/entity-counts.ts';
import { listEntities } from '../../store/queries/entity-list.ts';
import { facetsOf } from '../../store/queries/facets.ts';
import { missedNotes } from '../../store/queries/missed-notes.ts';
import { listPatients, timelineOf } from '../../store/queries/patients.ts';
import { rulesOf } from '../../store/rules.ts';
import type { Workspace } from '../../store/workspace.ts';
import { correctFact } from '../../workflows/annotation/corrections.ts';
import { listMedications } from '../../workflows/medications/entries.ts';
import { countStale } from '../../workflows/pipeline/stored-notes.ts';
import type { Handlers } from '../serve.ts';

export function entityHandlers(
  workspace: () => Workspace,
): Handlers<Extract<keyof Handlers, `entities.${string}` | 'rules.get'>> {
  /** Lets other calls be answered during a long one. */
  const pauseIn = (opened: Workspace) => async (): Promise<void> => {
    await setImmediate();
    if (workspace() !== opened) throw new UserError('cancelled', 'The workspace was closed.');
  };

  /** The filter may have any of a person's ids. */
  function named<Query extends { filter: { patient?: string } }>(query: Query): Query {
    const { patient } = query.filter;
    return patient
      ? { ...query, filter: { ...query.filter, patient: findPatient(workspace(), patient) } }
      : query;
  }

  return {
    'entities.list': (query) => listEntities(workspace(), named(query)),
    'entities.counts': (query) =>
      countEntities(workspace(), query.layerId, named(query).filter, pauseIn(workspace())),
    'entities.missed': (query) => missedNotes(workspace(), named(query), pauseIn(workspace())),
    'entities.facets': ({ layerId }) => facetsOf(workspace(), layerId),
    'entities.medications': (query) => listMedications(workspace(), named(query)),
    'entities.patients': (query) => listPatients(workspace(), named(query)),
    'entities.timeline': (query) => timelineOf(workspace(), named(query)),
    'entities.assert'({ documentId, assertion, ...words }) {
      correctFact(workspace(), noteOf(workspace(), documentId), words, 'assertion', assertion);
      return null;
    },
    'rules.get': () => ({
      rules: rulesOf(workspace()),
      builtIn: builtInRules,
      stale: countStale(workspace()),
    }),
  };
}
