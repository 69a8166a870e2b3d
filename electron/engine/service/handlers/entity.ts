import { builtInRules } from '../../clinical/built-in-rules.ts';
import { noteOf } from '../../store/documents.ts';
import { findPatient } from '../../store/patients/patient-identities.ts';
import { countEntities } from '../../store/queries/entity-counts.ts';
import { listEntities } from '../../store/queries/entity-list.ts';
import { facetsOf } from '../../store/queries/facets.ts';
import { listMeasurements, trendsOfPatient } from '../../store/queries/measurements.ts';
import { missedNotes } from '../../store/queries/missed-notes.ts';
import { listPatients, timelineOf } from '../../store/queries/patients.ts';
import { rulesOf } from '../../store/rules.ts';
import type { Workspace } from '../../store/workspace.ts';
import { correctFact } from '../../workflows/annotation/corrections.ts';
import { listMedications } from '../../workflows/medications/entries.ts';
import { countStale } from '../../workflows/pipeline/stored-notes.ts';
import { pauseFor } from '../present-rules.ts';
import type { Handlers } from '../serve.ts';

export function entityHandlers(workspace: () => Workspace): Handlers<`entities.${string}` | 'rules.get'> {
  /** The filter may have any of a person's ids. */
  function withPatient<Query extends { filter: { patient?: string } }>(query: Query): Query {
    const { patient } = query.filter;
    return patient
      ? { ...query, filter: { ...query.filter, patient: findPatient(workspace(), patient) } }
      : query;
  }

  return {
    'entities.list': (query) => listEntities(workspace(), withPatient(query)),
    'entities.counts': (query) =>
      countEntities(workspace(), query.layerId, withPatient(query).filter, pauseFor(workspace)),
    'entities.missed': (query) => missedNotes(workspace(), withPatient(query), pauseFor(workspace)),
    'entities.facets': ({ layerId }) => facetsOf(workspace(), layerId),
    'entities.medications': (query) => listMedications(workspace(), withPatient(query)),
    'entities.measurements': (query) => listMeasurements(workspace(), withPatient(query)),
    'entities.trends': (query) =>
      trendsOfPatient(workspace(), query.layerId, withPatient(query).filter.patient),
    'entities.patients': (query) => listPatients(workspace(), withPatient(query)),
    'entities.timeline': (query) => timelineOf(workspace(), withPatient(query)),
    'entities.assert': ({ documentId, assertion, ...words }) =>
      correctFact(workspace(), noteOf(workspace(), documentId), words, 'assertion', assertion),
    'rules.get': () => ({
      rules: rulesOf(workspace()),
      builtIn: builtInRules,
      stale: countStale(workspace()),
    }),
  };
}
