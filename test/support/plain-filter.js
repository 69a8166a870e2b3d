// Each filter written out in SQL, apart from the product's compiler, so that tests can check the one by the other.
import { soughtTexts } from '../../electron/engine/text/word-search.ts';

const listed = (name) => `(SELECT value FROM json_each(@${name}))`;
const ofNote = (condition) => `document_id IN (SELECT id FROM documents WHERE ${condition})`;

const hasConcept = (name) =>
  `EXISTS (SELECT 1 FROM json_each(@${name}) WHERE instr(concept_keys || char(10), value || char(10)))`;

const CLAUSES = {
  types: ofNote(`type COLLATE NOCASE IN ${listed('types')}`),
  from: ofNote('date >= @from'),
  to: ofNote('date <= @to'),
  patient: ofNote('patient = @patient'),
  labels: `label IN ${listed('labels')}`,
  text: `(has_words(mention, @text) OR ${hasConcept('orConcepts')})`,
  concepts: hasConcept('concepts'),
  headings: 'has_words(heading, @headings)',
  minConfidence: 'coalesce(confidence, 1) >= @minConfidence',
  assertions: `assertion IN ${listed('assertions')}`,
  statuses: `status IN ${listed('statuses')}`,
  affirmed: "(NOT @affirmed OR assertion = 'present' AND coalesce(status, 'active') = 'active')",
  historical: 'historical = @historical',
  sections: `section COLLATE NOCASE IN ${listed('sections')}`,
  notSections: `coalesce(section, '') COLLATE NOCASE NOT IN ${listed('notSections')}`,
};

function bound(value) {
  if (Array.isArray(value)) return JSON.stringify(value);
  return typeof value === 'boolean' ? Number(value) : value;
}

export function entityCondition(layerId, { orConcepts = [], ...filter }) {
  const given = { ...filter, text: soughtTexts(filter.text), headings: soughtTexts(filter.headings) };
  const set = Object.entries(given).filter(([, value]) => value !== undefined && value.length !== 0);
  return {
    sql: ['layer_id = @layerId', ...set.map(([name]) => CLAUSES[name])].join(' AND '),
    values: {
      layerId,
      orConcepts: bound(orConcepts),
      ...Object.fromEntries(set.map(([name, value]) => [name, bound(value)])),
    },
  };
}
