// The places in a note that have a criterion's words, but no entity of its concept.
import type { ClinicalEvent } from '../../../contract/cohorts/definition.ts';
import type { ChartNote, MissedWords } from '../../../contract/cohorts/review.ts';
import { CORE } from '../../../contract/concepts/concept.ts';
import { conceptKey } from '../../../contract/concepts/links.ts';
import { nameWords } from '../../linking/name-key.ts';
import { textOf } from '../../store/documents.ts';
import { wordsAround } from '../../store/queries/entity-list.ts';
import { entitiesOf, passesFilter } from '../../store/spans.ts';
import type { Workspace } from '../../store/workspace.ts';
import { conceptsOf, type Span } from '../../text/document.ts';
import type { CohortPlan } from '../cohorts/plan.ts';
import { linkingOfLayer } from '../linking/open-linker.ts';
import { conceptNames, type ConceptNames } from './concept-names.ts';

/** A criterion's own event, or the one that it counts days from. */
export interface SoughtEvent {
  /** A place in the plan's criteria. */
  at: number;
  criterion: string;
  event: ClinicalEvent;
  keys: Set<string>;
  names: ConceptNames;
}

export function soughtEvents(workspace: Workspace, { layerId, criteria }: CohortPlan): SoughtEvent[] {
  const { vocabularies } = linkingOfLayer(workspace, layerId);
  return criteria.flatMap((own, at) =>
    [own, ...(own.other ? [own.other] : [])].map(({ event, keys }) => ({
      at,
      criterion: own.name,
      event,
      keys: new Set(keys),
      names: conceptNames(vocabularies, keys),
    })),
  );
}

/** An entity with no concept, or with an uncertain one, may be the miss. "Diabetes insipidus" is no missed diabetes. */
function accountsFor(span: Span, start: number, end: number, keys: Set<string>): boolean {
  if (span.end <= start || span.start >= end) return false;
  const links = conceptsOf(span);
  const isOwn =
    links.some((link) => keys.has(conceptKey(link))) ||
    span.values?.some(({ test }) => test && keys.has(conceptKey({ vocabulary: CORE, code: test })));
  if (isOwn || span.linkedBy === 'person') return true;
  return (
    span.start <= start && span.end >= end && links.length > 0 && links.every(({ score }) => score === 1)
  );
}

/** Call inside a reading of the workspace. A note whose date or type a criterion rules out has nothing for it. */
export function missedWordsIn(
  workspace: Workspace,
  layerId: number,
  { documentId, recordId, date }: ChartNote,
  sought: SoughtEvent[],
): MissedWords[] {
  const possible = sought.filter(({ event: { from, to, type } }) =>
    passesFilter(workspace, documentId, { from, to, types: type }),
  );
  if (possible.length === 0) return [];
  const text = textOf(workspace, documentId);
  const words = nameWords(text);
  let spans: Span[] | undefined;
  return possible.flatMap(({ criterion, keys, names }) =>
    names
      .placesIn(text, words)
      .filter(([start, end]) => {
        spans ??= entitiesOf(workspace, layerId, documentId);
        return !spans.some((span) => accountsFor(span, start, end, keys));
      })
      .map(([start, end]) => ({
        criterion,
        documentId,
        recordId,
        date,
        start,
        end,
        text: text.slice(start, end),
        ...wordsAround(text, { start, end }),
      })),
  );
}
