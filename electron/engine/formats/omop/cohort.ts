// OMOP CDM 5.4's COHORT and COHORT_DEFINITION, whose subjects have the person_id that an export of notes gives them.
import type { CohortPatient } from '../../../contract/cohorts/cohorts.ts';
import type { CohortDefinition } from '../../../contract/cohorts/definition.ts';
import { csvLines, inert } from '../csv.ts';
import type { ExportReport } from '../output/losses.ts';
import { keyFrom, siteIdOf, StableIds, type Crosswalk, type IdRegister } from '../output/stable-ids.ts';
import type { Cell } from '../sheets/sheet.ts';
import type { OutputFile } from '../writer.ts';

const COLUMNS = {
  COHORT: 'cohort_definition_id subject_id cohort_start_date cohort_end_date',
  COHORT_DEFINITION:
    'cohort_definition_id cohort_definition_name cohort_definition_description definition_type_concept_id cohort_definition_syntax subject_concept_id cohort_initiation_date',
  // An export of notes into the same folder has an ID_MAP.csv of its own.
  COHORT_ID_MAP: 'field number source_value',
  'unmatched/COHORT': 'cohort_definition_id source_value cohort_start_date cohort_end_date',
};
const NO_CONCEPT = 0;
const NO_DATE = '1900-01-01';
const LONGEST_NAME = 255;
const MADE_UP_IDS = { first: 2_000_000_001, count: 147_000_000 };

export interface DescribedCohort {
  cohort: CohortDefinition;
  /** Its criteria. */
  words: string;
  definitionId?: number;
}

type Subject = CohortPatient & Record<'indexDate' | 'lastDate', string | undefined>;

/** A named cohort keeps its id when its criteria change, and two cohorts can be loaded into one table. */
function madeUpId(cohort: CohortDefinition): number {
  const key = keyFrom('cohort', cohort.name?.toLowerCase() ?? cohort);
  return MADE_UP_IDS.first + (parseInt(key.slice(0, 12), 16) % MADE_UP_IDS.count);
}

function definitionRow({ cohort, words }: DescribedCohort, id: number): Cell[] {
  const criteria = words || 'All patients';
  return [
    id,
    [...(cohort.name ?? criteria)].slice(0, LONGEST_NAME).join(''),
    cohort.description ?? criteria,
    NO_CONCEPT,
    JSON.stringify(cohort),
    NO_CONCEPT,
    new Date().toISOString().slice(0, 10),
  ];
}

export function cohortFiles(
  described: DescribedCohort,
  subjects: Subject[],
  { register, crosswalk, report }: { register: IdRegister; crosswalk?: Crosswalk; report: ExportReport },
): OutputFile[] {
  const id = described.definitionId ?? madeUpId(described.cohort);
  const ids = new StableIds(register);
  const rows: Record<keyof typeof COLUMNS, Cell[][]> = {
    COHORT: [],
    COHORT_DEFINITION: [definitionRow(described, id)],
    COHORT_ID_MAP: [],
    'unmatched/COHORT': [],
  };

  function personIdOf(patient: string): Cell {
    const person = register.personOf({ id: '', text: '', spans: null, patient });
    if (crosswalk) return siteIdOf(person, crosswalk);
    const number = ids.numberOf('person', person.key, patient);
    if (String(number) === patient) return number;
    rows.COHORT_ID_MAP.push(['subject_id', number, inert(patient)]);
    report.lose(
      'subject_id was made up for {patient}, and is the person_id that an OMOP export of the notes gives. COHORT_ID_MAP.csv lists them.',
    );
    return number;
  }

  function add(subject: Subject): void {
    const { indexDate, lastDate } = subject;
    if (!lastDate) report.lose('The dates are 1900-01-01 for {patient} with no dated note.');
    else if (!indexDate)
      report.lose('cohort_start_date is that of the last note for {patient} whose criteria have no date.');
    const dates = [indexDate ?? lastDate ?? NO_DATE, lastDate ?? NO_DATE];
    const personId = 'patient' in subject ? personIdOf(subject.patient) : undefined;
    if (personId !== undefined) return void rows.COHORT.push([id, personId, ...dates]);
    rows['unmatched/COHORT'].push([id, inert(subject.id), ...dates]);
    report.lose(
      'patient' in subject
        ? 'The folder "unmatched" has {patient} whom the crosswalk does not list.'
        : 'OMOP needs a person for each row, so the folder "unmatched" has {note} with no patient id.',
    );
  }

  register.together(() => subjects.forEach(add));
  return Object.entries(rows).map(([table, own]) => ({
    name: `${table}.csv`,
    // That of an earlier export must not pass for part of this one.
    content:
      table.includes('/') && own.length === 0
        ? null
        : csvLines([COLUMNS[table as keyof typeof COLUMNS].split(' '), ...own]),
  }));
}
