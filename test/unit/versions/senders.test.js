// What counts must follow from what the senders said, in whatever order it arrives.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countProblems } from '../../../electron/engine/store/safekeeping/derived.ts';
import { writeFiles } from '../../support/notes.js';
import { releasedWorkspace } from '../../support/released-workspace.js';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { cda, fhir, filing, mdm, orders, oru } from '../../support/versions.js';
import { newWorkspace, parseLines, run } from '../../support/workspace.js';

const [STONE, NONE, CYST, MORE] = [
  'A stone in the left kidney.',
  'No stone in the left kidney.',
  'Simple cyst.',
  'Also seen: a small hernia.',
];
const LATER = '202301021330';
const report = (id, fields) =>
  JSON.stringify({ resourceType: 'DiagnosticReport', id, subject: { reference: 'Patient/p1' }, ...fields });
const result = (id, status, valueString) => ({ resourceType: 'Observation', id, status, valueString });

/** The messages, the texts that count, and how many pairs are left for the user. */
const CASES = {
  'a preliminary, a final and a corrected result': [
    [oru({ text: CYST, status: 'P' }), oru({ text: STONE }), oru({ text: NONE, status: 'C' })],
    [NONE],
  ],
  'a preliminary result sent again after the final': [
    [oru({ text: STONE, status: 'P', at: LATER }), oru({ text: NONE })],
    [NONE],
  ],
  'two corrections, by their times': [
    [oru({ text: STONE, status: 'C' }), oru({ text: NONE, status: 'C', at: LATER })],
    [NONE],
  ],
  'times in different zones': [
    [
      oru({ text: STONE, status: 'C', at: '202301021400+0500' }),
      oru({ text: NONE, status: 'C', at: '202301021000+0000' }),
    ],
    [NONE],
  ],
  'a correction back to the first text': [
    [oru({ text: STONE }), oru({ text: NONE, status: 'C' }), oru({ text: STONE, status: 'C', at: LATER })],
    [STONE],
  ],
  'values sent for the wrong patient': [
    [oru({ text: STONE }), oru({ text: STONE, status: 'C', value: 'W' })],
    [],
  ],
  'values deleted with no text': [[oru({ text: STONE }), oru({ text: '', status: 'C', value: 'D' })], []],
  'one value of two deleted': [
    [oru({ text: [STONE, CYST] }), oru({ text: [STONE, CYST], status: 'C', value: ['D', 'F'] })],
    [CYST],
  ],
  'a cancelled order': [[oru({ text: STONE, status: 'P' }), oru({ status: 'X' })], []],
  'a result issued again after it was withdrawn': [
    [oru({ text: STONE }), oru({ status: 'X' }), oru({ text: NONE, status: 'C', at: LATER })],
    [NONE],
  ],
  "a withdrawal of another hospital's number": [
    [oru({ text: STONE }), oru({ status: 'X', sender: 'COLNE' })],
    [STONE],
  ],
  'two hospitals with one accession': [
    [oru({ text: STONE }), oru({ text: NONE, status: 'C', sender: 'COLNE' })],
    [STONE, NONE],
  ],
  'two services under one accession': [
    [oru({ text: STONE }), oru({ text: CYST, service: 'CT' }), oru({ status: 'X', service: 'CT' })],
    [STONE],
  ],
  'two patients with one accession': [
    [oru({ text: STONE }), oru({ text: CYST, patient: 'P2' })],
    [STONE, CYST],
    1,
  ],
  'one number on unrelated reports': [
    [oru({ text: STONE }), oru({ text: CYST, day: '20230609' })],
    [STONE, CYST],
    1,
  ],
  'an addendum under the same accession': [
    [oru({ text: STONE }), oru({ text: `ADDENDUM: ${MORE}`, status: 'C' })],
    [STONE, `ADDENDUM: ${MORE}`],
  ],
  'an addendum that repeats the report': [
    [oru({ text: STONE }), oru({ text: `Addendum: ${MORE} ${STONE}`, status: 'C' })],
    [`Addendum: ${MORE} ${STONE}`],
  ],
  'a chain of replacements': [
    [
      mdm('T02', { text: CYST }),
      mdm('T10', { id: 'D2', parent: 'D1', text: STONE }),
      mdm('T10', { id: 'D3', parent: 'D2', text: NONE }),
    ],
    [NONE],
  ],
  'a replacement under the same number': [
    [mdm('T02', { text: STONE }), mdm('T10', { parent: 'D1', text: CYST })],
    [CYST],
  ],
  'a replacement whose text has not come': [
    [mdm('T02', { text: STONE }), mdm('T09', { id: 'D2', parent: 'D1' })],
    [],
  ],
  'a replacement whose text comes apart': [
    [
      mdm('T02', { text: STONE }),
      mdm('T09', { id: 'D2', parent: 'D1' }),
      mdm('T04', { id: 'D2', parent: 'D1', text: NONE }),
    ],
    [NONE],
  ],
  'a replaced document sent again as obsolete': [
    [
      mdm('T02', { text: STONE }),
      mdm('T10', { id: 'D2', parent: 'D1', text: NONE }),
      mdm('T04', { text: STONE, availability: 'OB', at: LATER }),
    ],
    [NONE],
  ],
  'a replacement for another patient': [
    [mdm('T02', { text: STONE }), mdm('T10', { id: 'D2', parent: 'D1', text: CYST, patient: 'P2' })],
    [CYST],
  ],
  'a cancelled replacement': [
    [
      mdm('T02', { text: STONE }),
      mdm('T10', { id: 'D2', parent: 'D1', text: NONE }),
      mdm('T11', { id: 'D2' }),
    ],
    [],
  ],
  'a cancelled document': [[mdm('T02', { text: STONE }), mdm('T11', {})], []],
  'documents that are cancelled or obsolete': [
    [
      mdm('T04', { text: STONE, availability: 'CA' }),
      mdm('T04', { id: 'D2', text: CYST, availability: 'OB' }),
    ],
    [],
  ],
  'a draft, its edit and its signing': [
    [
      mdm('T02', { text: CYST, completion: 'PA' }),
      mdm('T08', { text: STONE, completion: 'PA' }),
      mdm('T04', { text: NONE }),
    ],
    [NONE],
  ],
  'an addendum to a document': [
    [mdm('T02', { text: STONE }), mdm('T06', { id: 'D2', parent: 'D1', text: MORE })],
    [STONE, MORE],
  ],
  'a parent named without a reason': [
    [mdm('T02', { text: STONE }), mdm('T02', { id: 'D2', parent: 'D1', text: CYST })],
    [STONE, CYST],
    1,
  ],
  'a resource that replaces another': [
    [fhir({ text: STONE }), fhir({ id: 'f2', text: NONE, replaces: 'f1' })],
    [NONE],
  ],
  'a resource that appends': [
    [fhir({ text: STONE }), fhir({ id: 'f2', text: MORE, appends: 'f1' })],
    [STONE, MORE],
  ],
  'a replacement by identifier': [
    [
      fhir({ text: STONE, masterIdentifier: { system: 'urn:x', value: '5' } }),
      fhir({ id: 'f2', text: CYST, replaces: { identifier: { system: 'urn:x', value: '5' } } }),
    ],
    [CYST],
  ],
  'a superseded resource': [[fhir({ text: STONE }), fhir({ text: STONE, status: 'superseded' })], []],
  "an earlier visit of Synthea's": [
    [
      fhir({
        text: STONE,
        status: 'superseded',
        custodian: { reference: 'Organization?identifier=https://github.com/synthetichealth/synthea|1' },
      }),
    ],
    [STONE],
  ],
  'one number on like reports of two days': [
    [oru({ text: STONE }), oru({ text: NONE, day: '20230609' })],
    [STONE, NONE],
    1,
  ],
  'a resource entered in error': [
    [fhir({ text: STONE }), fhir({ text: STONE, docStatus: 'entered-in-error' })],
    [],
  ],
  'an error with neither text nor subject': [
    [fhir({ text: STONE }), fhir({ status: 'entered-in-error', patient: null })],
    [],
  ],
  "an error on another server's patient": [
    [fhir({ text: STONE }), fhir({ status: 'entered-in-error', patient: 'p2' })],
    [STONE],
  ],
  "a replacement that may be another server's": [
    [fhir({ text: STONE }), fhir({ id: 'f2', text: CYST, replaces: 'f1', patient: 'p2' })],
    [STONE, CYST],
    1,
  ],
  "a resource's history": [
    [fhir({ text: STONE, meta: { versionId: '9' } }), fhir({ text: CYST, meta: { versionId: '10' } })],
    [CYST],
  ],
  'a deleted resource': [
    [
      fhir({ text: STONE }),
      JSON.stringify({
        resourceType: 'Bundle',
        entry: [{ request: { method: 'DELETE', url: 'DocumentReference/f1' } }],
      }),
    ],
    [],
  ],
  'resources that replace each other': [
    [fhir({ text: STONE, replaces: 'f2' }), fhir({ id: 'f2', text: STONE, replaces: 'f1' })],
    [STONE],
  ],
  'an amended report and a cancelled one': [
    [
      report('r1', { status: 'final', conclusion: STONE }),
      report('r1', { status: 'amended', conclusion: NONE }),
      report('r2', { status: 'cancelled', conclusion: CYST }),
    ],
    [NONE],
  ],
  'a result entered in error': [
    [
      report('r1', {
        contained: [result('a', 'entered-in-error', STONE), result('b', 'final', CYST)],
        result: [{ reference: '#a' }, { reference: '#b' }],
      }),
    ],
    [CYST],
  ],
  'a CDA that replaces, and one that appends': [
    [
      cda({ id: 1, text: STONE }),
      cda({ id: 2, text: NONE, replaces: 1 }),
      cda({ id: 3, text: MORE, appends: 2 }),
    ],
    [NONE, MORE],
  ],
  'a CDA set that lacks a version': [
    [
      cda({ id: 1, text: STONE, set: 's', version: 1 }),
      cda({ id: 3, text: CYST, set: 's', version: 3, replaces: 2 }),
    ],
    [CYST],
  ],
  'unrelated CDAs with one id': [[cda({ id: 1, text: STONE }), cda({ id: 1, text: CYST })], [STONE, CYST], 1],
};

test.each(Object.entries(CASES))('%s', async (_, [messages, texts, undecided = 0]) => {
  const workspace = newWorkspace();
  for (const [number, order] of orders([...messages.keys()]).entries()) {
    const [apart, together] = ['apart', 'together'].map((how) => filing(workspace, `${how} ${number}`));
    const files = Object.fromEntries(order.map((at, place) => [`${place}.dat`, messages[at]]));
    for (const [name, content] of Object.entries(files)) await apart.bring({ [name]: content });
    await together.bring(files);
    const again = await apart.bring(files);
    expect({ order, ...again }).toMatchObject({
      order,
      imported: 0,
      updated: 0,
      skipped: [],
      droppedRecords: 0,
    });
    for (const corpus of [apart, together])
      expect([order, corpus.texts(), corpus.undecided()]).toEqual([order, texts.toSorted(), undecided]);
  }
  expect([...countProblems(workspace), ...workspace.problems()]).toEqual([]);
});

test("a report sent for the wrong patient, withdrawn, and sent for the right one is the right one's alone", async () => {
  const messages = [
    oru({ text: STONE }),
    oru({ text: STONE, value: 'W' }),
    oru({ text: STONE, patient: 'P2' }),
  ];
  const workspace = newWorkspace();
  for (const [number, order] of orders(messages).entries()) {
    const [apart, together] = ['apart', 'together'].map((how) => filing(workspace, `${how} ${number}`));
    for (const [place, content] of order.entries()) await apart.bring({ [`${place}.hl7`]: content });
    await together.bring({ 'all.hl7': order.join('') });
    for (const { notes, undecided } of [apart, together])
      expect([number, notes().map(({ patient }) => patient), undecided()]).toEqual([number, ['P2'], 0]);
  }
});

test('the report says what was replaced and withdrawn, and the newest version keeps the id', async () => {
  const { bring, rows } = filing();
  await bring({ 'a.hl7': oru({ text: STONE }) + mdm('T02', { text: CYST }) });
  const summary = await bring({
    'b.hl7': oru({ text: NONE, status: 'C' }) + mdm('T11', {}) + mdm('T11', { id: 'D8' }),
  });
  expect(summary).toMatchObject({ imported: 1, versions: { replaced: 1, withdrawn: 1, undecided: 0 } });
  expect(summary.report.split('\n')).toEqual([
    expect.stringContaining('"K1" is a new version, with another text.'),
    expect.stringContaining('Its sender has withdrawn "D1".'),
    expect.stringContaining('That is remembered'),
  ]);
  expect(rows()).toEqual([`K1 P1 ${NONE}`]);
});

test('a note that an earlier release stored is withdrawn and corrected by later messages', async () => {
  const { bring, rows } = filing(unlockWorkspace(releasedWorkspace(3)));
  await bring({ 'a.json': fhir({ id: 'n1', status: 'entered-in-error', patient: null }) });
  await bring({ 'b.json': fhir({ id: 'n2', text: STONE, docStatus: 'amended', patient: null }) });
  await bring({ 'c.json': fhir({ id: 'n9', text: CYST, replaces: 'n3', patient: null }) });
  expect(rows()).toEqual([`n2 - ${STONE}`, `n9 - ${CYST}`]);
});

test('tagging files leaves out, and names, what their senders replaced or withdrew', async () => {
  const folder = writeFiles({
    'a.hl7': mdm('T11', {}) + oru({ text: NONE, status: 'C' }) + oru({ id: 'K2', text: MORE }),
    'b.hl7': oru({ text: STONE }) + mdm('T02', { text: CYST }),
    'c.json': fhir({ text: CYST, status: 'entered-in-error' }),
  });
  const out = join(writeFiles({}), 'found.jsonl');
  const { warnings } = await run(newWorkspace(), {
    kind: 'tag',
    model: 'starter',
    paths: [folder],
    format: 'jsonl',
    out,
  });
  expect(parseLines(readFileSync(out, 'utf8')).map(({ id, text }) => [id, text])).toEqual([
    ['K2', MORE],
    ['K1', NONE],
  ]);
  expect(warnings).toEqual(
    ['K1: Its sender has replaced', 'D1: Its sender has withdrawn', 'f1: Its sender has withdrawn'].map(
      (words) => expect.stringContaining(words),
    ),
  );
});
