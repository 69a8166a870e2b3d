// The patients whom a cohort may have wrongly left out or let in, because no entity stands on a criterion's words.
// The word index and the block index name the candidates, and only the likeliest of those notes are read.
import type { Criterion } from '../../../contract/cohorts/definition.ts';
import type { Miss, MissedWords, Misses } from '../../../contract/cohorts/review.ts';
import type { Monitor } from '../../common/monitor.ts';
import { blockOf } from '../../store/blocks.ts';
import { corpusId } from '../../store/corpora.ts';
import { chartNotes, notePlacer, notesMatching } from '../../store/review/notes.ts';
import type { Workspace } from '../../store/workspace.ts';
import { excludingCriteria, satisfying } from '../cohorts/groups.ts';
import { missedWordsIn, soughtEvents, type SoughtEvent } from './missed-words.ts';
import type { CohortReview } from './review.ts';

/** For each patient that is asked for. */
const NOTES_READ = 25;
const STAGE = 'Looking for missed words';

type Progress = Pick<Monitor, 'progress'>;

interface Candidate {
  documentId: number;
  place: number;
  sought: SoughtEvent;
  /** The lower, the likelier it is that the note has a miss. */
  doubt: number;
}

/** `isWanted` is asked of a patient's place. */
async function candidatesFor(
  workspace: Workspace,
  { run, places }: CohortReview,
  sought: SoughtEvent,
  isWanted: (place: number) => boolean,
  monitor: Progress,
): Promise<Candidate[]> {
  const corpus = corpusId(workspace, run.plan.cohort.corpus);
  const sureness = new Map<number, boolean>();
  const queries = sought.names.queries();
  for (const [done, { match, isSure }] of queries.entries()) {
    await monitor.progress(STAGE, done, queries.length);
    for (const id of notesMatching(workspace, corpus, match))
      if (isSure || !sureness.has(id)) sureness.set(id, isSure);
  }
  const placed = notePlacer(workspace, run.plan.layerId, [...sought.keys]);
  const candidates: Candidate[] = [];
  for (const [block, ids] of Map.groupBy(sureness.keys(), blockOf)) {
    await monitor.progress(STAGE, queries.length, queries.length);
    for (const { documentId, key, hasEntity } of placed(block, ids)) {
      const place = places.get(key);
      if (place === undefined || !isWanted(place)) continue;
      candidates.push({
        documentId,
        place,
        sought,
        doubt: Number(hasEntity) + 2 * Number(!sureness.get(documentId)),
      });
    }
  }
  return candidates;
}

/** By place, 1 if the patient would change sides on meeting these criteria too. */
function changingSides(
  { run, isFound }: CohortReview,
  met: { place: number; sought: SoughtEvent }[],
): Uint8Array {
  const marks = run.outcomes.map(({ isMet }) => isMet.slice());
  for (const { place, sought } of met) marks[sought.at][place] = 1;
  const isMet = (criterion: Criterion): Uint8Array =>
    marks[run.plan.criteria.findIndex((own) => own.criterion === criterion)];
  return satisfying(run.plan.cohort, { ...run.facts, isMet }, 'surely').map(
    (own, place) => own ^ isFound[place],
  );
}

/** It gives at most `limit` patients on each side, and none whose decision was made on all that there now is. */
export async function findMisses(
  workspace: Workspace,
  review: CohortReview,
  limit: number,
  monitor: Progress,
): Promise<Misses> {
  const { run, isFound, places } = review;
  const { rows: decided } = review.decisions();
  const settled = new Set(
    decided
      .entries()
      .filter(([, { decision: own }]) => own?.verdict && !own.isEarlier && own.newNotes === 0)
      .map(([key]) => places.get(key)!),
  );
  const excluding = excludingCriteria(run.plan.cohort);
  const events = soughtEvents(workspace, run.plan);
  let candidates: Candidate[] = [];
  for (const sought of events) {
    const side = Number(excluding.includes(run.plan.criteria[sought.at].criterion));
    const { isMet } = run.outcomes[sought.at];
    const isWanted = (place: number): boolean =>
      isFound[place] === side && !isMet[place] && !settled.has(place);
    candidates = candidates.concat(await candidatesFor(workspace, review, sought, isWanted, monitor));
  }
  const mayChange = changingSides(review, candidates);
  const rank = ({ place, doubt }: Candidate): number => doubt + 4 * (1 - mayChange[place]);
  let isComplete = true;

  /** A patient's candidates are read together, so that it is known whether their words are enough. */
  async function read(side: number): Promise<Miss[]> {
    const own = candidates.filter(({ place }) => isFound[place] === side).sort((a, b) => rank(a) - rank(b));
    const found: (Candidate & { words: MissedWords })[] = [];
    const patients = new Set<number>();
    let notesRead = 0;
    for (const [place, notes] of Map.groupBy(own, (one) => one.place)) {
      if (patients.size >= limit || notesRead >= NOTES_READ * limit) {
        isComplete = false;
        break;
      }
      const met = new Set<number>();
      for (const candidate of notes) {
        const { documentId, sought } = candidate;
        if (met.has(sought.at)) continue;
        await monitor.progress('Reading the notes', notesRead++, null);
        const [words] = workspace.read(() =>
          chartNotes(workspace, [documentId]).flatMap((note) =>
            missedWordsIn(workspace, run.plan.layerId, note, [sought]),
          ),
        );
        if (!words) continue;
        met.add(sought.at);
        patients.add(place);
        found.push({ ...candidate, words });
      }
    }
    const changes = changingSides(review, found);
    return [...Map.groupBy(found, ({ place }) => place)]
      .map(([place, hits]) => {
        const { key } = run.patients[place];
        const row = decided.get(key) ?? review.rowsOf([key])[0];
        return { ...row, isDecisive: changes[place] === 1, words: hits.map(({ words }) => words) };
      })
      .sort((a, b) => Number(b.isDecisive) - Number(a.isDecisive));
  }

  const outside = await read(0);
  const inside = await read(1);
  const wide = new Set(events.filter(({ names }) => names.isCut).map(({ criterion }) => criterion));
  const warnings = [...wide].map(
    (name) =>
      `"${name}" has too many names to look for them all, so only the shortest of its nearest concepts were sought.`,
  );
  return { outside, inside, isComplete, warnings };
}
