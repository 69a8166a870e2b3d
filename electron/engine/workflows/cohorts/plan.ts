// A cohort's definition, checked and turned into searches of one layer.
import type { CohortConcept } from '../../../contract/cohorts/cohorts.ts';
import {
  ANNOTATIONS,
  criteriaIn,
  DEFAULT_MODEL,
  isBounded,
  otherEventOf,
  type ClinicalEvent,
  type CohortDefinition,
  type CohortSource,
  type Criterion,
} from '../../../contract/cohorts/definition.ts';
import { countsOf, eventText, withinText } from '../../../contract/cohorts/wording.ts';
import { UserError } from '../../../contract/errors.ts';
import { isSameName } from '../../../contract/names.ts';
import type { Assertion, Status } from '../../../contract/records.ts';
import { refuse } from '../../formats/wording.ts';
import { valueFilter, type ValueFilter } from '../../measurements/filter.ts';
import type { Search } from '../../store/cohorts/scan.ts';
import { corpusId } from '../../store/corpora.ts';
import { listLayers } from '../../store/layers.ts';
import type { SpanFilter } from '../../store/queries/filter.ts';
import type { Workspace } from '../../store/workspace.ts';
import { checkedFilter } from '../export/export-filter.ts';
import { runsOf, runToRead } from '../extraction/earlier-runs.ts';
import { resolveConcept } from '../vocabularies/resolve-concept.ts';

const MOST_CRITERIA = 200;

export interface PlannedEvent {
  event: ClinicalEvent;
  concept: CohortConcept;
  text: string;
  /** Its concepts, as `conceptKey` gives them. */
  keys: string[];
  measured?: ValueFilter;
  /** It leaves the dates out, so that the mentions in undated notes can be counted. */
  search: Search;
}

export interface PlannedCriterion extends PlannedEvent {
  criterion: Criterion;
  /** No other criterion of the cohort has it. */
  name: string;
  /** The event that days are counted from. */
  other?: PlannedEvent;
}

export interface CohortPlan {
  cohort: CohortDefinition;
  layerId: number;
  /** In the order of `criteriaIn`. */
  criteria: PlannedCriterion[];
}

export function layerOfCohort(workspace: Workspace, { corpus, model = DEFAULT_MODEL }: CohortSource): number {
  if (!isSameName(model, ANNOTATIONS) || runsOf(workspace, corpus, model).length > 0)
    return runToRead(workspace, corpus, model).id;
  const layer = listLayers(workspace, corpusId(workspace, corpus)).find(({ kind }) => kind === 'annotations');
  if (!layer) throw new UserError('not-found', `"${corpus}" has no finished annotations.`);
  return layer.id;
}

/** "Not on aspirin" is absent, and "allergic to aspirin" conditional, yet both are true of the patient. */
const ASSERTIONS_WITH: Record<Status, Assertion[]> = {
  active: ['present'],
  stopped: ['present', 'absent'],
  held: ['present', 'absent'],
  planned: ['present', 'hypothetical'],
  'not-taken': ['present', 'absent'],
  allergy: ['present', 'conditional'],
};

function factFilters(event: ClinicalEvent): SpanFilter[] {
  const { assertion, status } = event;
  if (status)
    return [...new Set(status)].map((own) => ({
      statuses: [own],
      assertions: assertion ?? ASSERTIONS_WITH[own],
    }));
  // A test that has a result was done, even in a sentence that plans the next one.
  if (isBounded(event)) return [{ assertions: assertion ?? ['present'] }];
  const others = assertion?.filter((own) => own !== 'present') ?? [];
  return [
    ...(!assertion || assertion.includes('present') ? [{ affirmed: true }] : []),
    ...(others.length > 0 ? [{ assertions: others }] : []),
  ];
}

/** Refuses a criterion that no mention could meet, since it would silently find or exclude nobody. */
function checkCanMatch(event: ClinicalEvent, { name, kind }: CohortConcept): void {
  const { above = -Infinity, atLeast = -Infinity, below = Infinity, atMost = Infinity } = event;
  if (isBounded(event) && kind !== undefined && kind !== 'test' && kind !== 'procedure')
    refuse(`${name} is not a test, so it has no value to compare. Choose the test that measures it.`);
  if (above >= Math.min(below, atMost) || atLeast >= below || atLeast > atMost)
    refuse(`No value of ${name} can lie within those bounds. For a low or a high one, use two criteria.`);
  if (event.unit?.trim() && !isBounded(event)) refuse(`${name} has a unit, but no number to compare with.`);
  if (event.status && kind === 'problem')
    refuse(`${name} is a problem, and only drugs, treatments and tests have a status.`);
}

function planEvent(
  workspace: Workspace,
  { corpus, layerId }: { corpus: string; layerId: number },
  event: ClinicalEvent,
  isTimed: boolean,
): PlannedEvent {
  const found = resolveConcept(workspace, layerId, { ...event, isBounded: isBounded(event) });
  const { keys, concept: own } = found;
  const concept = { vocabulary: found.vocabulary.name, code: own.code, name: own.name, kind: own.kind };
  checkCanMatch(event, concept);
  const { from, to, section, notSection, type, historical = isTimed ? false : 'any' } = event;
  const { sections, notSections } = checkedFilter(workspace, layerId, {
    corpus,
    filter: { sections: section, notSections: notSection, from, to },
  });
  const measured = isBounded(event) ? valueFilter(own, keys, event) : undefined;
  const shared: SpanFilter = {
    ...(measured ? { measured } : { concepts: keys }),
    sections,
    notSections,
    types: type,
    historical: historical === 'any' ? undefined : historical,
  };
  return {
    event,
    concept,
    text: eventText(event, concept.name, measured?.unit),
    keys,
    measured,
    search: factFilters(event).map((facts) => ({ ...shared, ...facts })),
  };
}

/** Refuses a cohort that cannot be run, with the reason. */
export function planCohort(workspace: Workspace, cohort: CohortDefinition): CohortPlan {
  const source = { corpus: cohort.corpus, layerId: layerOfCohort(workspace, cohort) };
  const given = criteriaIn(cohort);
  if (given.length > MOST_CRITERIA) refuse(`A cohort can have at most ${MOST_CRITERIA} criteria.`);
  const uses = new Map<string, number>();
  const criteria = given.map((criterion): PlannedCriterion => {
    const { within } = criterion;
    const own = planEvent(workspace, source, criterion, within !== undefined);
    const timing = within && otherEventOf(within);
    const other = timing && planEvent(workspace, source, timing.event, true);
    const when = other ? [withinText(within!, timing.direction, other.text)] : [];
    const name = criterion.name ?? [own.text, ...countsOf(criterion), ...when].join(', ');
    const use = uses.set(name, (uses.get(name) ?? 0) + 1).get(name)!;
    return { ...own, criterion, other, name: use > 1 ? `${name} (${use})` : name };
  });
  return { cohort, layerId: source.layerId, criteria };
}
