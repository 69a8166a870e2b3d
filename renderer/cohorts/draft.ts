// The cohort that is being built. It outlasts a visit to another screen.
import {
  ANNOTATIONS,
  criteriaIn,
  DEFAULT_MODEL,
  isBounded,
  isCriterion,
  lists,
  otherEventOf,
  type ClinicalEvent,
  type CohortDefinition,
  type CohortSource,
  type Group,
  type Part,
} from '../../electron/contract/cohorts/definition.ts';
import { isSameName } from '../../electron/contract/names.ts';
import { runName, type Layer } from '../../electron/contract/records.ts';
import { shownLayer } from '../common/layers.ts';
import type { Place } from '../state/place.svelte.ts';

export interface Draft {
  /** Its corpus and model are those that it was opened with, if it was. */
  cohort: Partial<CohortDefinition>;
  /** The saved cohort that it is a change to. */
  savedName: string | null;
  /** Its criteria as they were when it was opened, or last saved. */
  kept: string;
}

function tidyEvent<Own extends ClinicalEvent>(event: Own): Own {
  return isBounded(event) ? event : { ...event, unit: undefined };
}

/** Without the groups that have no criterion yet. */
function tidyGroup(group: Group): Group {
  const tidy = (part: Part): Part => {
    if (!isCriterion(part)) return { name: part.name, ...tidyGroup(part) };
    if (!part.within) return tidyEvent(part);
    const { direction, event } = otherEventOf(part.within);
    return { ...tidyEvent(part), within: { ...part.within, [direction]: tidyEvent(event) } };
  };
  return Object.fromEntries(
    lists
      .map((list) => [list, group[list]?.filter((part) => criteriaIn(part).length > 0).map(tidy)] as const)
      .filter(([, parts]) => parts?.length),
  );
}

const criteriaJson = (group: Group): string => JSON.stringify(tidyGroup(group));

export function newDraft(cohort: Draft['cohort'] = {}, savedName: string | null = null): Draft {
  const own = { all: [], any: [], none: [], ...JSON.parse(JSON.stringify(cohort)) };
  return { cohort: own, savedName, kept: criteriaJson(own) };
}

export const draftIn = (place: Place): Draft => place.remember('cohort', newDraft());

export const hasChanges = ({ cohort, kept }: Draft): boolean => criteriaJson(cohort) !== kept;

export function markKept(draft: Draft): void {
  draft.kept = criteriaJson(draft.cohort);
}

export function definitionOf({ cohort }: Draft, source: CohortSource): CohortDefinition {
  return { name: cohort.name, description: cohort.description, ...source, ...tidyGroup(cohort) };
}

export const modelOf = (layer: Layer): string => (layer.kind === 'run' ? runName(layer) : ANNOTATIONS);

export const cohortLayers = (layers: Layer[]): Layer[] =>
  layers.filter(({ kind }) => kind === 'run' || kind === 'annotations');

/** As in the engine, a model's name stands for its earlier version's run until the present one has a run. */
export function layerOfModel(layers: Layer[], model = DEFAULT_MODEL): Layer | undefined {
  const own = cohortLayers(layers);
  return (
    own.find((layer) => isSameName(modelOf(layer), model)) ?? own.find(({ name }) => isSameName(name, model))
  );
}

export const layerFor = (layers: Layer[], model?: string): Layer | undefined =>
  layerOfModel(layers, model) ?? shownLayer(cohortLayers(layers), null);
