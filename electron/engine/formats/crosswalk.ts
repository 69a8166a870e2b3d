// A site's own table from patients' ids to OMOP's person_id, or to the ids of its FHIR server.
import { fileContent } from './containers/content.ts';
import { recognise } from './recognise.ts';
import { keyOf } from './tables/columns.ts';
import type { Table } from './tables/table.ts';
import { reasonOf, refuse } from './wording.ts';

export type Crosswalk = ReadonlyMap<string, string>;

/** The likeliest first. */
const PATIENT_COLUMNS = ['patient', 'mrn', 'medical_record_number', 'patient_id', 'person_source_value'];
const TARGETS = {
  omop: {
    columns: ['person_id'],
    idOf: (cell: string) => /^0*([1-9]\d*)(?:[.,]0+)?$/.exec(cell.replace(/^\d+[.,]000$/, ''))?.[1],
    rule: 'a whole number from 1 up, in plain digits',
  },
  fhir: {
    columns: ['fhir_id', 'resource_id', 'id'],
    idOf: (cell: string) => /^(?:Patient\/)?([A-Za-z\d.-]{1,64})$/.exec(cell)?.[1],
    rule: 'a FHIR id, which has up to 64 letters, digits, hyphens and full stops',
  },
};
/** As database tools write a missing value. */
const MISSING = /^(?:|null|\\N|#?n\/?a)$/i;

async function pairsIn(table: Table, format: keyof typeof TARGETS): Promise<Crosswalk> {
  const { columns, idOf, rule } = TARGETS[format];
  const keys = table.columns.map(keyOf);
  const placeOf = (names: string[]): number | undefined =>
    names.map((name) => keys.indexOf(keyOf(name))).find((at) => at >= 0);
  const to = placeOf(columns);
  const from = placeOf(PATIENT_COLUMNS) ?? (keys.length === 2 && to !== undefined ? 1 - to : undefined);
  if (from === undefined || to === undefined)
    refuse(`It needs a column named "patient" and one named "${columns[0]}".`);
  const pairs = new Map<string, string>();
  for await (const { item, cells, fault } of table.rows()) {
    if (fault && cells.length > 1) refuse(`Its ${item} has more cells than the header.`);
    const [patient, cell] = [from, to].map((at) => cells[at]?.trim() ?? '');
    if (MISSING.test(patient) || MISSING.test(cell)) continue;
    const id = idOf(cell) ?? refuse(`In ${item}, "${table.columns[to]}" is not ${rule}.`);
    if (pairs.getOrInsert(patient, id) !== id)
      refuse(`In ${item}, a patient who is listed above is given another "${table.columns[to]}".`);
  }
  return pairs.size > 0 ? pairs : refuse('It lists no patient.');
}

export async function readCrosswalk(path: string, format: keyof typeof TARGETS): Promise<Crosswalk> {
  try {
    const found = await recognise(fileContent(path), { path, id: '', format: 'table' }, {});
    using held = new DisposableStack();
    if ('archive' in found) held.use(found.archive);
    if (!('sheets' in found)) refuse('It is not a table. Save it as CSV or XLSX.');
    return await pairsIn(await found.sheets[0].open(), format);
  } catch (error) {
    refuse(`The crosswalk ${path} cannot be used. ${reasonOf(error)}`);
  }
}
