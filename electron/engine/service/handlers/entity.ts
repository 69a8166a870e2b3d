import type { EntityFilter } from '../../../contract/entities.ts';
import { builtInRules } from '../../clinical/built-in-rules.ts';
import { noteOf } from '../../store/documents.ts';
import { findPatient } from '../../store/patients/patient-identities.ts';
import { countEntities } from '../../store/queries/entity-counts.ts';
import { listEntities } from '../../store/queries/entity-list.ts';
import { facetsOf } from '../../store/queries/facets.ts';
import { listMeasurements, trendsOfPatient } from '../../store/queries/measurements.ts';
import { missedNotes } from '../../store/queries/missed-notes.ts';
import { conceptsOfPatient } from '../../store/queries/patient-concepts.ts';
import { listPatients, timelineOf } from '../../store/queries/patients.ts';
import { rulesOf } from '../../store/rules.ts';
import type { Workspace } from '../../store/workspace.ts';
import { correctFact } from '../../workflows/annotation/corrections.ts';
import { listNamedConcepts, withOtherNames } from '../../workflows/linking/other-names.ts';
import { listMedications } from '../../workflows/medications/entries.ts';
import { countStale } from '../../workflows/pipeline/stored-notes.ts';
import { pauseFor } from '../present-rules.ts';
import type { Handlers } from '../serve.ts';

interface LayerQuery {
  layerId: number;
  filter: EntityFilter;
}

/** A filter may have any of a person's ids, and any of a concept's names. */
export function withStoredFilter<Query extends LayerQuery>(workspace: Workspace, query: Query): Query {
  const { layerId, filter } = query;
  const patient = filter.patient && findPatient(workspace, filter.patient);
  return { ...query, filter: { ...withOtherNames(workspace, layerId, filter), patient } };
}

export function entityHandlers(workspace: () => Workspace): Handlers<`entities.${string}` | 'rules.get'> {
  const stored = <Query extends LayerQuery>(query: Query): Query => withStoredFilter(workspace(), query);

  return {
    'entities.list': (query) => listEntities(workspace(), stored(query)),
    'entities.counts': (query) =>
      countEntities(workspace(), query.layerId, stored(query).filter, pauseFor(workspace)),
    'entities.missed': (query) => missedNotes(workspace(), stored(query), pauseFor(workspace)),
    'entities.named': ({ layerId, text }) => listNamedConcepts(workspace(), layerId, { text }),
    'entities.ofPatient': (query) =>
      workspace().read(() => conceptsOfPatient(workspace(), query.layerId, stored(query).filter)),
    'entities.facets': ({ layerId }) => facetsOf(workspace(), layerId),
    'entities.medications': (query) => listMedications(workspace(), stored(query)),
    'entities.measurements': (query) => listMeasurements(workspace(), stored(query)),
    'entities.trends': (query) => trendsOfPatient(workspace(), query.layerId, stored(query).filter.patient),
    'entities.patients': (query) => listPatients(workspace(), stored(query)),
    'entities.timeline': (query) => timelineOf(workspace(), stored(query)),
    'entities.assert': ({ documentId, assertion, ...words }) =>
      correctFact(workspace(), noteOf(workspace(), documentId), words, 'assertion', assertion),
    'rules.get': () => ({
      rules: rulesOf(workspace()),
      builtIn: builtInRules,
      stale: countStale(workspace()),
    }),
  };
}
