// An invented Athena download. Its ids and SNOMED codes are made up, and its other codes are the built-in vocabulary's.
import { writeFiles } from './notes.js';
import { CONCEPT_HEADER, tabbed } from './formats/vocabulary-files.js';
import { run } from './workspace.js';

const CONCEPTS = `
  1|Heart failure|Condition|SNOMED|Disorder|S|900001
  2|Heart failure|Condition|ICD10CM|3-char nonbill code||I50
  3|Congestive heart failure|Condition|SNOMED|Disorder|S|900003
  4|Hypothyroidism, unspecified|Condition|ICD10CM|4-char billing code||E03.9
  5|Hypothyroidism|Condition|SNOMED|Disorder|S|900005
  6|Cervicalgia|Condition|ICD10CM|4-char billing code||M54.2
  7|Ache above the shoulders|Condition|SNOMED|Disorder|S|900007
  8|Gout|Meas Value|LOINC|Answer|S|LA0-0
  9|Cough|Condition|SNOMED|Disorder|S|900009
  10|Cough|Condition|SNOMED|Disorder|S|900010
  11|Knee pain|Condition|SNOMED|Disorder|S|900011
  12|Zorvosis, uncomplicated|Condition|ICD10CM|4-char billing code||U99.1
  13|Zorvosis without complication|Condition|SNOMED|Disorder|S|900013
  14|Nausea|Condition|SNOMED|Disorder|S|900014
  15|Diarrhea|Condition|SNOMED|Disorder|S|900015
  20|metformin|Drug|RxNorm|Ingredient|S|6809
  21|apixaban|Drug|RxNorm|Ingredient|S|900021
  22|Apixaban|Observation|SNOMED|Substance|S|900022
  30|Creatinine [Mass/volume] in Serum or Plasma|Measurement|LOINC|Lab Test|S|2160-0
  31|Blood pressure panel with all children optional|Measurement|LOINC|Clinical Observation|S|85354-9
  32|Colonoscopy|Procedure|SNOMED|Procedure|S|900032`;
const MAPS = ['2|1', '4|5', '6|7', '12|13'];

export function importAthena(workspace) {
  const valid = '19700101|20991231|';
  const concepts = CONCEPTS.trim().split(/\n */);
  const path = writeFiles({
    'CONCEPT.csv': tabbed(CONCEPT_HEADER, ...concepts.map((row) => `${row}|${valid}`)),
    'CONCEPT_SYNONYM.csv': tabbed(
      'concept_id|concept_synonym_name|language_concept_id',
      '12|Zorvosis|4180186',
    ),
    'CONCEPT_RELATIONSHIP.csv': tabbed(
      'concept_id_1|concept_id_2|relationship_id|valid_start_date|valid_end_date|invalid_reason',
      ...MAPS.map((pair) => `${pair}|Maps to|${valid}`),
    ),
  });
  return run(workspace, { kind: 'vocabulary-import', name: 'athena', path });
}
