// A cohort as tables: a row for each patient with a column for each criterion, and its attrition.
import { isCriterion, type Criterion, type Part } from '../../../contract/cohorts/definition.ts';
import { stepText } from '../../../contract/cohorts/wording.ts';
import { conceptKey } from '../../../contract/concepts/links.ts';
import { valueText } from '../../../contract/concepts/values.ts';
import type { Cell, Sheet } from '../../formats/sheets/sheet.ts';
import { convertValue } from '../../measurements/convert.ts';
import { passingValues } from '../../measurements/filter.ts';
import { dateOf } from '../../store/block-index/note-index.ts';
import type { Workspace } from '../../store/workspace.ts';
import { conceptsOf } from '../../text/document.ts';
import { spansPassing } from './evidence.ts';
import { satisfying } from './groups.ts';
import type { PlannedCriterion } from './plan.ts';
import type { CohortRun, Member } from './run.ts';

/** A note that counts for a criterion. */
interface NoteHit {
  documentId: number;
  /** By `dayNumber`. Zero is none. */
  day: number;
  mentions: number;
}

export interface MemberDetails {
  member: Member;
  notes: number;
  /** When the patient first had all that the cohort asks them to have. */
  indexDate: string | undefined;
  lastDate: string | undefined;
  /** For each criterion, the notes that count, the earliest first. */
  hits: NoteHit[][];
}

const dateIfAny = (day: number | undefined): string | undefined => (day ? dateOf(day) : undefined);

/** The day by which one patient's notes had met it, or 0 if that rests on a note with no date. */
function dayWhenMet({ minNotes = 1, minMentions = 1 }: Criterion, hits: NoteHit[]): number {
  let mentions = 0;
  const dated = hits.filter(({ day }) => day);
  return dated.find((hit, at) => (mentions += hit.mentions) >= minMentions && at + 1 >= minNotes)?.day ?? 0;
}

export function detailsOf({ plan, members, notes, outcomes, facts }: CohortRun): MemberDetails[] {
  const notesOf = new Map(members.map(({ place }): [number, number[]] => [place, []]));
  notes.patients.forEach((place, note) => notesOf.get(place)?.push(note));
  const places = new Map<Criterion, number>(plan.criteria.map(({ criterion }, at) => [criterion, at]));
  const satisfied = new Map<Part, Uint8Array>();

  /** Zero if no dated note shows it. */
  function dayOf(part: Part, place: number, hits: NoteHit[][]): number {
    if (!satisfied.getOrInsertComputed(part, () => satisfying(part, facts, 'as-read'))[place]) return 0;
    if (isCriterion(part)) return dayWhenMet(part, hits[places.get(part)!]);
    const daysOf = (parts: Part[] = []): number[] =>
      parts.map((own) => dayOf(own, place, hits)).filter(Boolean);
    return Math.max(
      0,
      ...daysOf(part.all),
      ...daysOf(part.any)
        .sort((a, b) => a - b)
        .slice(0, 1),
    );
  }

  return members.map((member) => {
    const own = notesOf.get(member.place)!.sort((a, b) => notes.days[a] - notes.days[b]);
    const hits = outcomes.map(({ counted }) =>
      own
        .filter((note) => counted[note])
        .map((note) => ({
          documentId: notes.documentIds[note],
          day: notes.days[note],
          mentions: counted[note],
        })),
    );
    const indexDate = dateIfAny(dayOf(plan.cohort, member.place, hits));
    return { member, notes: own.length, indexDate, lastDate: dateIfAny(notes.days[own.at(-1)!]), hits };
  });
}

/** In the criterion's unit. A plain number is a number, so that a spreadsheet can work with it. */
function lastValue(workspace: Workspace, layerId: number, own: PlannedCriterion, hit?: NoteHit): Cell {
  const span = hit && spansPassing(workspace, layerId, hit.documentId, own.search).at(-1);
  const written =
    span && passingValues(own.measured!)(span.values ?? [], conceptsOf(span).map(conceptKey)).at(-1);
  if (!written) return undefined;
  const { unit } = own.measured!;
  const { number, comparator, high } = (unit && convertValue(written, unit)) || written;
  return comparator || high !== undefined
    ? valueText({ number, comparator, high })
    : Number(number.toPrecision(6));
}

const sheet = (name: string, columns: string[], rows: Cell[][]): Sheet => ({
  name,
  columns,
  add: () => [],
  end: () => rows,
});

/** The criteria's own columns come first, side by side, and their details after them all. */
export function patientSheet(workspace: Workspace, run: CohortRun): Sheet {
  const { criteria, layerId } = run.plan;
  const detailNames = criteria.flatMap(({ name, measured }) =>
    ['notes', 'first date', 'last date', ...(measured ? ['last value'] : [])].map((own) => `${name}: ${own}`),
  );
  const columns = [
    'patient',
    ...criteria.map(({ name }) => name),
    'index_date',
    'notes',
    'id_of',
    ...detailNames,
  ];
  const rows = detailsOf(run).map(({ member, notes, indexDate, hits }) => [
    member.id,
    ...run.outcomes.map(({ isMet }) => isMet[member.place]),
    indexDate,
    notes,
    'patient' in member ? 'patient' : 'note',
    ...criteria.flatMap((own, at) => [
      hits[at].length,
      dateIfAny(hits[at].find(({ day }) => day)?.day),
      dateIfAny(hits[at].at(-1)?.day),
      ...(own.measured ? [lastValue(workspace, layerId, own, hits[at].at(-1))] : []),
    ]),
  ]);
  return sheet('Patients', columns, rows);
}

/** What a workbook has beside its patients, so that it says how it was made. */
export function methodSheets({ summary: { attrition, criteria, warnings } }: CohortRun): Sheet[] {
  return [
    sheet(
      'Attrition',
      ['criterion', 'removed', 'patients'],
      attrition.map((own) => [stepText(own), own.removed, own.patients]),
    ),
    sheet(
      'Criteria',
      ['criterion', 'vocabulary', 'code', 'patients', 'values_left_out', 'undated_left_out'],
      criteria.map((own) => [
        own.name,
        own.concept.vocabulary,
        own.concept.code,
        own.patients,
        own.valuesLeftOut,
        own.undatedLeftOut,
      ]),
    ),
    ...(warnings.length > 0
      ? [
          sheet(
            'Warnings',
            ['warning'],
            warnings.map((own) => [own]),
          ),
        ]
      : []),
  ];
}
