import { describe, expect, it } from 'vitest';
import { base64, outcomeOf } from '../formats/makers.js';

const subject = { reference: 'Patient/p7' };
const attached = (text, contentType = 'text/plain', more) => ({ contentType, data: base64(text), ...more });
const narrative = (status, text) => ({
  status,
  div: `<div xmlns="http://www.w3.org/1999/xhtml">${text}</div>`,
});
const read = (resource) => outcomeOf({ 'a.json': JSON.stringify(resource) });
const observation = (id, name, rest) => ({
  resourceType: 'Observation',
  id,
  code: { text: name },
  subject,
  ...rest,
});
const report = (rest, ...results) =>
  read({
    resourceType: 'Bundle',
    entry: [
      ...results,
      {
        resourceType: 'DiagnosticReport',
        id: 'r',
        subject,
        result: results.map(({ id }) => ({ reference: `Observation/${id}` })),
        ...rest,
      },
    ].map((resource) => ({ resource })),
  });
const reference = (attachments, rest) =>
  read({
    resourceType: 'DocumentReference',
    id: 'd',
    content: attachments.map((attachment) => ({ attachment })),
    ...rest,
  });

describe('a report', () => {
  it.each([
    [{ valueQuantity: { comparator: '<', value: 0.5, unit: 'mg/L' } }, '<0.5 mg/L'],
    [
      {
        valueQuantity: { value: 9, code: 'g/dL' },
        interpretation: [{ coding: [{ code: 'L' }] }],
        referenceRange: [{ low: { value: 12 }, high: { value: 16 } }],
      },
      '9 g/dL (low; reference range 12 to 16)',
    ],
    [{ valueCodeableConcept: { coding: [{ code: '1' }, { display: 'Not detected' }] } }, 'Not detected'],
    [{ valueBoolean: false }, 'No'],
    [{ valueInteger: 0 }, '0'],
    [{ valueRatio: { numerator: { value: 1 }, denominator: { value: 80 } } }, '1:80'],
    [{ valueRange: { low: { value: 2, unit: 'mm' } } }, 'at least 2 mm'],
    [{ valuePeriod: { start: '2024-01-02', end: '2024-01-09' } }, '2024-01-02 to 2024-01-09'],
    [{ dataAbsentReason: { text: 'clotted' } }, 'no result (clotted)'],
  ])('gives a result under its name: %j', async (value, words) => {
    expect(await report({}, observation('o', 'Assay', value))).toMatchObject({
      texts: [`Assay: ${words}`],
      report: '',
    });
  });

  it('gives its document, results, members and conclusion, each once', async () => {
    const { texts, report: lines } = await report(
      {
        presentedForm: [attached('Sodium 139 mmol/L. The kidneys are of normal size.')],
        conclusion: 'The kidneys are of normal size.',
        conclusionCode: [{ text: 'Renal cyst' }],
        text: narrative('generated', 'Status: final'),
      },
      observation('a', 'Sodium', { valueQuantity: { value: 139, unit: 'mmol/L' } }),
      observation('b', 'Pressure', {
        component: [{ code: { text: 'Systolic' }, valueQuantity: { value: 150, unit: 'mmHg' } }],
        note: [{ text: 'Seated.' }],
        hasMember: [{ reference: 'Observation/b' }],
      }),
    );
    expect(texts).toEqual([
      'Sodium 139 mmol/L. The kidneys are of normal size.\n\nPressure: Systolic: 150 mmHg\nComment: Seated.\n\nConclusion: Renal cyst',
    ]);
    expect(lines).toBe('');
  });

  it('gives an additional narrative, and reports what it leaves out', async () => {
    const { texts, report: lines } = await report(
      {
        text: narrative('additional', 'A small effusion.'),
        conclusion: 'Review in May.',
        extension: [{ url: 'x', valueString: 'Also has a goitre' }],
      },
      observation('a', 'Trace', {
        valueSampledData: { data: '1 2' },
        hasMember: [{ reference: 'Observation/z' }],
      }),
      observation('b', 'Culture', { valueString: 'Candida', subject: { reference: 'Patient/p8' } }),
    );
    expect(texts).toEqual(['A small effusion.\n\nConclusion: Review in May.']);
    expect(lines).toMatch(/another patient[^]*extensions[^]*waveforms[^]*not in the same Bundle/);
  });
});

describe('attachments', () => {
  const long = (last) => `${Array.from({ length: 30 }, (_, at) => `word${at}`).join(' ')} ${last}`;

  it.each([
    [[attached('<p>No  <b>gout</b></p>', 'text/html'), attached('No gout.')], 'No gout.', /^$/],
    [[attached('Fax cover.'), attached('<p>Has gout.</p>', 'text/html')], 'Fax cover.\n\nHas gout.', /^$/],
    [
      [attached('Has gout.'), attached('<p>Has gout. And acne.</p>', 'text/html')],
      'Has gout. And acne.',
      /^$/,
    ],
    [
      [attached(long('5 mg')), attached(`<p>${long('50 mg')}</p>`, 'text/html')],
      long('5 mg'),
      /another form/,
    ],
    [[attached('Has gout.'), { url: 'Binary/1' }], 'Has gout.', /not read/],
    [[attached(base64('Has gout.'))], 'Has gout.', /more than once/],
    [[{ data: 'Has gout' }], 'Has gout', /as it stands/],
    [[{ data: 'Has gout, and acne.' }], 'Has gout, and acne.', /as it stands/],
    [[{ data: base64('Has gout and acne.').replace(/.{8}/g, '$&\r\n') }], 'Has gout and acne.', /^$/],
    [[attached('Hyperlipidaemias')], 'Hyperlipidaemias', /^$/],
  ])('%#', async (attachments, text, said) => {
    const { texts, report: lines } = await reference(attachments);
    expect(texts).toEqual([text]);
    expect(lines).toMatch(said);
  });

  it('with damaged Base64 are refused', async () => {
    const { skipped } = await reference([{ data: base64(long('')).replace(/(?<=^.{90})./, '*') }]);
    expect(skipped.join()).toContain('not Base64');
  });
});

it('a Composition gives its sections under their titles', async () => {
  const { notes } = await read({
    resourceType: 'Composition',
    id: 'c',
    subject,
    title: 'Letter',
    date: '2024-05-04T08:30:00Z',
    section: [
      { title: 'Family history', section: [{ title: 'Mother', text: narrative('additional', 'Gout') }] },
      { title: 'Plan', text: narrative('generated', 'Rest.') },
    ],
  });
  expect(notes).toMatchObject([
    {
      patient: 'p7',
      title: 'Letter',
      date: '2024-05-04',
      time: '08:30:00Z',
      text: 'Family history: Mother: Gout\n\n\nPlan: Rest.',
    },
  ]);
});

it('a note is dated when it was written, not when it was indexed', async () => {
  const dated = async (creation, period) =>
    (
      await reference([attached('Well.', 'text/plain', { creation })], {
        date: '2023-06-10T01:00:00Z',
        context: { period },
      })
    ).notes[0].date;
  expect(await dated('2015-03-02', { start: '2015-02-27' })).toBe('2015-03-02');
  expect(await dated(undefined, { start: '2015-02-27' })).toBe('2015-02-27');
  expect(await dated(undefined, { start: '2023-06-01', end: '2023-06-12' })).toBe('2023-06-10');
  expect(await dated()).toBe('2023-06-10');
});

it('a scanned CDA document is dated by its author, and its Base64 is checked too', async () => {
  const { notes, report: lines } = await outcomeOf({
    'a.xml': `<ClinicalDocument xmlns="urn:hl7-org:v3"><effectiveTime value="20230610"/>
      <author><time value="201503021415-0500"/><assignedAuthor><assignedPerson/></assignedAuthor></author>
      <author><time value="20230610"/><assignedAuthor><assignedAuthoringDevice/></assignedAuthor></author>
      <component><nonXMLBody><text representation="B64">${base64(base64('Has gout.'))}</text></nonXMLBody></component></ClinicalDocument>`,
  });
  expect(notes).toMatchObject([{ date: '2015-03-02', time: '14:15-05:00', text: 'Has gout.' }]);
  expect(lines).toContain('more than once');
});

it('leaves out what the standard class of a narrative strikes out', async () => {
  const { texts, report: lines } = await report({
    text: narrative('additional', 'Has <span class="strikethrough">gout</span> pain.'),
  });
  expect([texts, lines]).toEqual([['Has pain.'], expect.stringContaining('1 struck-out passage')]);
});
