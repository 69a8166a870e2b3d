// Status, time and headings in each format, from spans whose facts are given.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { writeDocuments } from '../../../electron/engine/formats/write.ts';
import { noteOf } from '../../support/facts/given-facts.js';
import { scratchFolder } from '../../support/shared.js';
import { documentsOf, folderWith, readAll } from './support.js';

async function written(format, documents, options) {
  const out = join(scratchFolder(), 'out');
  const { losses } = await writeDocuments(format, documents, out, options);
  const text = (file = '') => readFileSync(join(out, file), 'utf8');
  const rows = (file) => parse(text(file), { columns: true, bom: true });
  return { out, losses: losses.join(' '), text, rows };
}

const care = noteOf(
  'Takes {aspirin|d}, stop {naproxen|d.stopped}, hold {warfarin|d.held}. For {hip replacement|t.planned}. ' +
    'Refused {insulin|d.not-taken}. {Sulfa|d.allergy}. Had {measles|p.historical}. No {rash|p.absent}. If {fever|p.hypothetical}.',
);
const unread = noteOf('Sin {fiebre|p.unread}, toma {aspirina|d.unread}.');

describe('sheets', () => {
  it('add their columns after the released ones', async () => {
    const header = async (rows) => (await written('csv', [], { rows })).text().trim();
    expect(await header('entities')).toMatch(/,cue,section,context,status,historical,heading,/);
    expect(await header('medications')).toBe(
      'id,patient,date,type,start,end,drug,dosage,route,frequency,duration,reason,confidence,assertion,section,context,' +
        'status,historical,heading,steps,other_names,previous,tied_by,time,doubtful,' +
        'concept_vocabulary,concept_code,concept_name,concept_score,concept_codes,other_concepts,linked_by,is_term',
    );
    expect(await header('patients')).toBe(
      'patient,notes,entities,first_date,last_date,evidence,status,historical,heading,assertion,affirmed,doubtful,affirmed_concepts',
    );
  });

  it.each(['\n', '\r\n', ' \n\n  ', '\u2028', '\f', '\u0085'])(
    'have no line break %j in a cell, and true offsets',
    async (gap) => {
      const note = noteOf(`🤒 {ferrous${gap}sulfate|d.stopped.historical} {325${gap}mg|dosage}`, {
        heading: `HOME${gap}DRUGS`,
      });
      note.spans[0].cue = [note.spans[0].start, note.spans[0].end];
      const place = {
        start: '2',
        end: String(16 + gap.length),
        status: 'stopped',
        historical: 'true',
        heading: 'HOME DRUGS',
      };
      expect((await written('csv', [note])).rows()).toMatchObject([
        { ...place, text: 'ferrous sulfate', cue: 'ferrous sulfate', is_drug: 'true' },
      ]);
      expect((await written('csv', [note], { rows: 'medications' })).rows()).toMatchObject([
        { ...place, drug: 'ferrous sulfate', dosage: '325 mg' },
      ]);
    },
  );

  it.each(['entities', 'medications', 'patients'])(
    'of %s go into a workbook, with their empty cells',
    async (rows) => {
      const { out } = await written('xlsx', [{ ...care, patient: 'a' }], { rows });
      const parts = Object.values(unzipSync(readFileSync(out)));
      expect(parts.map((part) => strFromU8(part)).join('')).toMatch(/>heading<[^]*>not-taken</);
    },
  );

  it('tell a patient who takes a drug from one who only has it mentioned', async () => {
    const notes = [
      { ...noteOf('On {warfarin|d}.', { heading: 'Home' }), patient: 'a' },
      { ...noteOf('Off {warfarin|d.stopped.historical}.', { heading: 'Course' }), patient: 'a' },
      { ...noteOf('Refused {warfarin|d.not-taken}.'), patient: 'b' },
      { ...unread, patient: 'c' },
    ];
    const { rows, losses } = await written('csv', notes, { rows: 'patients' });
    expect(rows()).toMatchObject([
      { entities: '2', affirmed: '1', historical: '1', status: 'active; stopped', heading: 'Home; Course' },
      { affirmed: '0', status: 'not-taken', evidence: 'n, present, not-taken: Refused warfarin. [warfarin]' },
      { affirmed: '0', status: '', assertion: '' },
    ]);
    expect(rows()[0].evidence).toContain('present, stopped, historical: Off warfarin.');
    expect(losses).toContain('is 0 for 2 patients');
  });
});

it('OMOP says whether the patient has or had each thing, and which', async () => {
  const { rows, losses } = await written(
    'omop',
    [care, unread].map((note) => ({ ...note, patient: 'a' })),
  );
  const terms = rows('NOTE_NLP.csv');
  expect(
    Object.fromEntries(
      terms.map((term) => [term.lexical_variant, `${term.term_exists} ${term.term_temporal}`]),
    ),
  ).toEqual({
    aspirin: 'Y present',
    naproxen: 'Y past',
    warfarin: 'Y past',
    'hip replacement': 'N ',
    insulin: 'N present',
    Sulfa: 'N present',
    measles: 'Y past',
    rash: 'N present',
    fever: 'N ',
    fiebre: ' ',
    aspirina: ' ',
  });
  expect(terms[1].term_modifiers).toBe(
    'label=treatment;assertion=present;confidence=0.9;end=28;status=stopped;is_drug=true',
  );
  expect(losses).toContain('term_exists is empty for 2 spans');
});

describe('formats that hold no status', () => {
  it.each(['brat', 'conll', 'i2b2-2010'])('%s counts what it cannot mark', async (format) => {
    const { losses } = await written(format, [care]);
    expect(losses).toContain('marks 5 spans as stopped');
    expect(losses).toContain('marks 1 span as historical');
  });

  it('i2b2 2009 has no entry for an allergen', async () => {
    const { text, losses } = await written('i2b2-2009', [care]);
    expect(text('entries/n.i2b2.entries').match(/(?<=^m=")\w+/gm)).toEqual([
      'aspirin',
      'naproxen',
      'warfarin',
      'insulin',
    ]);
    expect(losses).toMatch(/1 drug named as an allergy.*marks 3 spans as stopped/);
  });

  it('i2b2 2010 asserts nothing of a note that the rules could not read', async () => {
    const { text, losses } = await written('i2b2-2010', [unread]);
    expect([text('concept/n.con').trim().split('\n').length, text('ast/n.ast')]).toEqual([2, '']);
    expect(losses).toContain('no line for 1 problem');
  });
});

describe('JSON Lines', () => {
  it('has status, time and heading only where there is one', async () => {
    const note = noteOf('{aspirin|d.stopped.historical} {cough|p}', { heading: 'Past Drugs' });
    const [drug, problem] = JSON.parse((await written('jsonl', [note])).text()).entities;
    expect(drug).toMatchObject({ status: 'stopped', historical: true, heading: 'Past Drugs' });
    expect(Object.keys(problem).filter((key) => /status|historical/.test(key))).toEqual([]);
  });

  it('gives back what people said, and leaves the rest to the rules', async () => {
    const note = noteOf(
      '🤒 {aspirin|d.held.historical} {81 mg|dosage}, {statin|d.stopped.historical}, {gout|p}',
    );
    Object.assign(note.spans[0], { statusBy: 'person', historicalBy: 'person' });
    note.spans[2].historicalBy = 'person';
    const [{ spans, fields }] = documentsOf(
      await readAll(folderWith({ 'a.jsonl': (await written('jsonl', [note])).text() })),
    );
    expect(spans).toEqual([
      {
        start: 3,
        end: 10,
        label: 'treatment',
        isDrug: true,
        status: 'held',
        statusBy: 'file',
        historical: true,
        historicalBy: 'file',
      },
      { start: 18, end: 24, label: 'treatment', isDrug: true },
      { start: 26, end: 30, label: 'problem', historicalBy: 'file' },
    ]);
    expect(fields).toEqual([{ start: 11, end: 16, label: 'dosage' }]);
  });

  it("takes another program's status and time as given, and reports a status that it does not know", async () => {
    const entities = [
      { start: 0, end: 3, text: 'ASA', label: 'drug', status: 'held', historical: true },
      { start: 4, end: 7, text: 'MTX', label: 'drug', status: 'paused' },
    ];
    const items = await readAll(
      folderWith({ 'a.jsonl': JSON.stringify({ id: 'a', text: 'ASA MTX', entities }) }),
    );
    expect(
      documentsOf(items)[0].spans.map(({ status, historical, historicalBy }) => [
        status,
        historical,
        historicalBy,
      ]),
    ).toEqual([
      ['held', true, 'file'],
      [undefined, undefined, 'file'],
    ]);
    expect(items[0].lines).toMatchObject([{ reason: expect.stringContaining('a status that is none of') }]);
  });
});
