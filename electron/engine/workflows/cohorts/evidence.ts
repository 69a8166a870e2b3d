// Why one patient is in a cohort, or is not: the mentions behind each criterion.
import type { Mentions, PatientEvidence, PatientReference } from '../../../contract/cohorts/cohorts.ts';
import { UserError } from '../../../contract/errors.ts';
import { flagDoubtful } from '../../clinical/doubt.ts';
import { notesOf, type PatientNote } from '../../store/cohorts/notes.ts';
import { UNASSERTED, type MentionsByNote, type Notes, type Search } from '../../store/cohorts/scan.ts';
import { textOf } from '../../store/documents.ts';
import { isCovered } from '../../store/layers.ts';
import { wordsAround } from '../../store/queries/entity-list.ts';
import { dayNumber } from '../../store/queries/filter.ts';
import { doubtfulPlacesIn } from '../../store/scans/doubtful-words.ts';
import { entitiesOf, passesFilter } from '../../store/spans.ts';
import type { Workspace } from '../../store/workspace.ts';
import { spanKey, spanText, type Span } from '../../text/document.ts';
import { inPeriod, outcomeOf } from './criteria.ts';
import { excludingCriteria, satisfying } from './groups.ts';
import type { CohortPlan } from './plan.ts';
import { factsOf } from './run.ts';

const MOST_MENTIONS = 100;

interface Found {
  note: PatientNote;
  spans: Span[];
}

/** In the order of the text. */
export function spansPassing(
  workspace: Workspace,
  layerId: number,
  documentId: number,
  search: Search,
): Span[] {
  return search
    .filter((filter) => passesFilter(workspace, documentId, filter))
    .flatMap((filter) => entitiesOf(workspace, layerId, documentId, filter))
    .sort((a, b) => a.start - b.start);
}

function shown(workspace: Workspace, found: Found[]): Mentions {
  const all = found.flatMap(({ note, spans }) => spans.map((span) => ({ note, span })));
  const rows = all.slice(0, MOST_MENTIONS).map(({ note, span }) => {
    const text = textOf(workspace, note.documentId);
    flagDoubtful([span], doubtfulPlacesIn(workspace, note.documentId));
    return { ...span, ...note, text: spanText(text, span), ...wordsAround(text, span) };
  });
  return { total: all.length, rows };
}

const countsOf = (found: Found[]): MentionsByNote => Uint32Array.from(found, ({ spans }) => spans.length);

const among = (found: Found[], counts: MentionsByNote): Found[] =>
  found.map((own, at) => (counts[at] ? own : { ...own, spans: [] }));

function without(all: Found[], taken: Found[]): Found[] {
  return all.map(({ note, spans }, at) => {
    const keys = new Set(taken[at].spans.map(spanKey));
    return { note, spans: spans.filter((span) => !keys.has(spanKey(span))) };
  });
}

function readEvidence(workspace: Workspace, plan: CohortPlan, of: PatientReference): PatientEvidence {
  const { cohort, layerId } = plan;
  const notes = notesOf(workspace, layerId, of);
  if (notes.length === 0) throw new UserError('not-found', `"${cohort.corpus}" no longer has this patient.`);
  const columns: Notes = {
    documentIds: Int32Array.from(notes, ({ documentId }) => documentId),
    patients: new Int32Array(notes.length),
    days: Uint32Array.from(notes, ({ date }) => dayNumber(date ?? '')),
  };
  const find = (search: Search): Found[] =>
    notes.map((note) => ({ note, spans: spansPassing(workspace, layerId, note.documentId, search) }));
  const unreadNotes = find([UNASSERTED]).filter(
    ({ note, spans }) => spans.length > 0 || !isCovered(workspace, layerId, note.documentId),
  ).length;

  const found = plan.criteria.map(({ search, other }) => [find(search), find(other?.search ?? [])]);
  const outcomes = plan.criteria.map(({ criterion }, at) =>
    outcomeOf(criterion, columns, found[at].map(countsOf), 1),
  );
  const facts = factsOf(plan, outcomes, Uint8Array.of(Number(unreadNotes > 0)));
  const excluding = excludingCriteria(cohort);
  return {
    layerId,
    isMember: satisfying(cohort, facts, 'surely')[0] === 1,
    notes: notes.length,
    unreadNotes,
    criteria: plan.criteria.map(({ name, criterion, keys, other }, at) => {
      const [own, others] = found[at];
      const counted = among(own, outcomes[at].counted);
      return {
        name,
        excludes: excluding.includes(criterion),
        isMet: outcomes[at].isMet[0] === 1,
        counted: shown(workspace, counted),
        otherEvent:
          other && shown(workspace, among(others, inPeriod(other.event, columns, countsOf(others)))),
        notCounted: shown(workspace, without(find([{ concepts: keys }]), counted)),
      };
    }),
  };
}

/** Bring the layer up to date first. */
export const evidenceOf = (workspace: Workspace, plan: CohortPlan, of: PatientReference): PatientEvidence =>
  workspace.read(() => readEvidence(workspace, plan, of));
