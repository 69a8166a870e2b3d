// A run of a cohort beside the decisions on it: the order of review, and what has been decided.
import {
  patientKey,
  type PatientKey,
  type Review,
  type ReviewRow,
  type ReviewSample,
} from '../../../contract/cohorts/review.ts';
import { Random } from '../../common/random.ts';
import { corpusId } from '../../store/corpora.ts';
import { sampleOf } from '../../store/review/decisions.ts';
import { firstNotesOf } from '../../store/review/notes.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { CohortRun } from '../cohorts/run.ts';
import { criteriaHash, decisionOf, patientsWithKeys, standingDecisions } from './decisions.ts';
import { summaryOf } from './summary.ts';

const PAGE = 100;

/** It reads the decisions and the sample anew for each answer, so it can be kept while they change. */
export class CohortReview {
  readonly run: CohortRun;
  /** Each patient's place in the run's `patients`. */
  readonly places = new Map<PatientKey, number>();
  /** By place, 1 if the criteria find the patient. */
  readonly isFound: Uint8Array;
  readonly #workspace: Workspace;
  readonly #cohort: { id: number; name: string };
  #shuffled?: { seed: number; keys: PatientKey[] };

  constructor(workspace: Workspace, cohort: { id: number; name: string }, run: CohortRun) {
    this.#workspace = workspace;
    this.#cohort = cohort;
    this.run = run;
    this.isFound = new Uint8Array(run.patients.length);
    for (const { place } of run.members) this.isFound[place] = 1;
    run.patients.forEach(({ key }, place) => this.places.set(key, place));
  }

  /** Each patient draws a number of their own, so when the cohort changes, most of its sample stays. */
  #sampled({ size, seed }: ReviewSample): PatientKey[] {
    if (this.#shuffled?.seed !== seed) {
      const keys = this.run.members.map(patientKey);
      const corpus = corpusId(this.#workspace, this.run.plan.cohort.corpus);
      const salt = new Random(seed).bits();
      const draws = firstNotesOf(this.#workspace, corpus, keys).map((note) =>
        new Random(new Random(note).bits() ^ salt).bits(),
      );
      this.#shuffled = {
        seed,
        keys: [...keys.keys()].sort((a, b) => draws[a] - draws[b]).map((at) => keys[at]),
      };
    }
    return size === null ? this.#shuffled.keys : this.#shuffled.keys.slice(0, size);
  }

  /** For patients of the run, without their decisions. */
  rowsOf(keys: PatientKey[]): ReviewRow[] {
    return patientsWithKeys(this.#workspace, keys).map((patient, at) => ({
      ...patient,
      isFound: this.isFound[this.places.get(keys[at])!] === 1,
    }));
  }

  /** `absent` counts the decisions on patients who now have no note in the corpus. */
  decisions(): { rows: Map<PatientKey, ReviewRow>; absent: number } {
    const { cohort } = this.run.plan;
    const standing = standingDecisions(this.#workspace, this.#cohort.id, cohort.corpus);
    const keys = [...standing.keys().filter((key) => this.places.has(key))];
    const criteria = criteriaHash(cohort);
    const rows = this.rowsOf(keys).map((row, at): [PatientKey, ReviewRow] => {
      const { notes } = this.run.patients[this.places.get(keys[at])!];
      return [keys[at], { ...row, decision: decisionOf(standing.get(keys[at])!, criteria, notes) }];
    });
    return { rows: new Map(rows), absent: standing.size - keys.length };
  }

  /** The queue goes a page beyond `reach`, and beyond the first patient with no decision. */
  state(reach = 0): Review {
    const sample = sampleOf(this.#workspace, this.#cohort.id);
    const sampled = this.#sampled(sample);
    const { rows, absent } = this.decisions();
    const next = sampled.findIndex((key) => !rows.get(key)?.decision?.verdict);
    const listed = sampled.slice(0, Math.max(reach, next < 0 ? sampled.length : next) + PAGE);
    const decided = [...rows.values()].reverse();
    return {
      summary: summaryOf({
        cohort: this.#cohort.name,
        sample,
        found: this.run.members.length,
        sampled: sampled.map((key) => rows.get(key)?.decision),
        decided,
        absent,
      }),
      queue: this.rowsOf(listed).map((row, at) => rows.get(listed[at]) ?? row),
      decided,
    };
  }
}
