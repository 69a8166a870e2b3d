// A site's own table from patients' ids to OMOP's person_id, or to the ids of its FHIR server.
import { fileContent } from '../containers/content.ts';
import { recognise } from '../recognise.ts';
import { keyOf } from '../tables/columns.ts';
import type { Table } from '../tables/table.ts';
import { reasonOf, refuse } from '../wording.ts';
import type { CrosswalkIds } from '../writer.ts';
import type { Crosswalk } from './stable-ids.ts';

/** The likeliest first. */
const PATIENT_COLUMNS = ['patient', 'mrn', 'medical_record_number', 'patient_id', 'person_source_value'];
/** As database tools write a missing value. */
const MISSING = /^(?:|null|\\N|#?n\/?a)$/i;

async function pairsIn(table: Table, { columns, idOf, rule }: CrosswalkIds): Promise<Crosswalk> {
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

export async function readCrosswalk(path: string, ids: CrosswalkIds): Promise<Crosswalk> {
  try {
    const found = await recognise(fileContent(path), { path, id: '', format: 'table' }, {});
    using held = new DisposableStack();
    held.use(found.archive);
    if (!('sheets' in found && found.sheets)) refuse('It is not a table. Save it as CSV or XLSX.');
    return await pairsIn(await found.sheets[0].open(), ids);
  } catch (error) {
    refuse(`The crosswalk ${path} cannot be used. ${reasonOf(error)}`);
  }
}
