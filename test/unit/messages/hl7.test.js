import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { filing, orders } from '../../support/versions.js';
import { base64, outcomeOf, pdfOf } from '../formats/makers.js';

const header = ({ control = 1, pointer = '', set = '', kind = 'ORU^R01' } = {}) =>
  `MSH|^~\\&|RIS|ELM|||202405061200||${kind}|${control}|P|2.5.1||${pointer}||||${set}`;
const start = (id = 'A1', patient = '51') => [
  `PID|1||${patient}^^^ELM^MR`,
  `OBR|1||${id}|US^Ultrasound|||202405040830`,
];
const message = (options, ...segments) => [header(options), ...segments, ''].join('\r');
const read = (content, options) => outcomeOf({ 'a.hl7': content }, options);
const report = (...segments) => read(message({}, ...start(), ...segments));
const textOf = async (...segments) => (await report(...segments)).texts[0];

describe('a value stands under its name', () => {
  it('once for a run of lines, and what follows does not fall under it', async () => {
    expect(
      await textOf(
        'OBX|1|TX|1^Report text||Seen today with a',
        'OBX|2|TX|2^Line 2||dry cough.',
        'OBX|3|TX|F^Family history Narrative||Gout',
        'OBX|4|TX|F^Family history Narrative||Glaucoma',
        'OBX|5|TX|9001||Eczema.',
        'OBX|6|TX|76700&IMP^Ultrasound||No sign of',
        'OBX|7|TX|76700&IMP^Ultrasound||gallstones.',
        'OBX|8|TX|P^Plan||PLAN: rest.',
      ),
    ).toBe(
      'Seen today with a\ndry cough.\n\nFamily history:\nGout\nGlaucoma\n\nReport: Eczema.\n\nImpression:\nNo sign of\ngallstones.\n\nPLAN: rest.',
    );
    expect(await textOf('OBX|1|TX|a^Findings 1||There is no', 'OBX|2|TX|b^Findings 2||ascites.')).toBe(
      'Findings 1:\nThere is no\nascites.',
    );
  });

  it.each([
    ['NM|1^Potassium||5.90|mmol/L^^UCUM|3.5-5.1|H', 'Potassium: 5.90 mmol/L (high; reference range 3.5-5.1)'],
    ['NM|WBC||6.1|10^9/L', 'WBC: 6.1 10^9/L'],
    ['NM|WBC||6.1|10\\S\\9/L', 'WBC: 6.1 10^9/L'],
    ['SN|1^Titre||^1^:^160', 'Titre: 1:160'],
    ['SN|1^CRP||<^5|mg/L', 'CRP: <5 mg/L'],
    ['SN|1^Protein||^2^+', 'Protein: 2+'],
    ['SN|1^Cells||^2^^5', 'Cells: 2 5'],
    ['CWE|1^Allergies||7^Latex^L~8^^L^9^Iodine', 'Allergies: Latex; Iodine'],
    ['DT|1^Last period||20240402', 'Last period: 2024-04-02'],
    ['ST|HBSAG||Negative', 'HBSAG: Negative'],
    ['ST|1^Ferritin||>2000|ug/L', 'Ferritin: >2000 ug/L'],
  ])('%s', async (fields, text) => {
    expect(await report(`OBX|1|${fields}`)).toMatchObject({ texts: [text], report: '' });
  });
});

describe('character sets', () => {
  const sent = (set, text, encoding, id = 'A1') =>
    iconv.encode(message({ set }, ...start(id), `OBX|1|TX|||${text}`), encoding);

  it('are each message’s own', async () => {
    const cases = [
      ['8859/2', 'PÓŁ tabletki', 'iso-8859-2'],
      ['UNICODE UTF-8', 'Behçet, 25 µg', 'utf8'],
      ['8859/5', 'Жалоб нет', 'iso-8859-5'],
      ['8859/7', 'Χωρίς πυρετό', 'iso-8859-7'],
      ['8859/15', 'œdème', 'iso-8859-15'],
      // The second byte of the first character is a bar.
      ['BIG-5', '四肢無力', 'big5'],
      ['GB 18030-2000', '无发热', 'gb18030'],
      ['', 'Guillain-Barré', 'latin1'],
    ];
    const { texts, report } = await read(Buffer.concat(cases.map((own, at) => sent(...own, `A${at}`))));
    expect([texts, report]).toEqual([cases.map(([, text]) => text), '']);
  });

  it.each([
    ['8859/1', 'Barré 5 µg', 'utf8', 'UTF-8'],
    ['UNICODE UTF-8', 'Barré 5 µg', 'latin1', 'windows-1252'],
    ['8859/2', 'Śpiączka', 'windows-1250', 'windows-1250'],
  ])('yield to the bytes where %s is untrue', async (set, text, encoding, named) => {
    const { texts, report } = await read(sent(set, text, encoding));
    expect(texts).toEqual([text]);
    expect(report).toContain(`was read as ${named}`);
  });

  it('yield to the user’s choice, and to UTF-16', async () => {
    const chosen = await read(sent('8859/1', 'Жалоб нет', 'koi8-r'), { encoding: 'koi8-r' });
    const wide = await read(Buffer.concat([Buffer.from([0xff, 0xfe]), sent('UNICODE', 'Barré', 'utf16le')]));
    expect([...chosen.texts, ...wide.texts]).toEqual(['Жалоб нет', 'Barré']);
  });

  it.each([
    ['8859/2', '\\XB3\\okie\\XE6\\', 'łokieć'],
    ['UNICODE UTF-8', '5 \\XC2\\\\XB5\\g', '5 µg'],
    ['', '5 \\XB5\\g', '5 µg'],
    ['~8859/2', '\\C2D42\\\xB3\\C2842\\okie', 'łokie'],
    ['~ISO IR87', '\x1B$BH/G.\x1B(B 38', '発熱 38'],
    ['~ISO IR87', '\\M2442\\H/G.\\C2842\\ 38', '発熱 38'],
  ])('hold for escapes: %s %s', async (set, escaped, text) => {
    expect((await read(sent(set, escaped, 'latin1'))).texts).toEqual([text]);
  });
});

describe('continuation', () => {
  const parts = [
    message({}, ...start(), 'OBX|1|TX|||The liver shows no ', 'ADD', 'DSC|p1'),
    message({ control: 2, pointer: 'p1' }, 'ADD|cyst or ab', 'DSC|p2|F'),
    message({ control: 3, pointer: 'p2' }, ...start(), 'ADD|scess.||||||F', 'OBX|2|TX|||Mild steatosis.'),
  ];

  it('makes one note, in whatever order the parts come', async () => {
    for (const order of orders(parts))
      expect(await read(order.join(''))).toMatchObject({
        notes: [{ id: 'A1', patient: '51', text: 'The liver shows no cyst or abscess.\nMild steatosis.' }],
        report: '',
      });
  });

  it('is read in spite of indents and trailing spaces', async () => {
    expect(await textOf('  OBX|1|TX|||No as', 'ADD  ', '\tADD|cites.')).toBe('No ascites.');
  });

  it('reports a missing part, and makes no note of a sentence’s second half', async () => {
    const { texts, report } = await read(parts[0] + parts[2]);
    expect(texts).toEqual(['The liver shows no ']);
    expect(report).toMatch(
      /dropped message 2: It continues[^]*message 1: The end of a continued message is missing/,
    );
  });

  it('never gives one patient’s words to another', async () => {
    const first = (patient) => message({}, ...start(`A${patient}`, patient), 'OBX|1|TX|||Seen.', 'DSC|1');
    const rest = (text) => message({ pointer: '1' }, `OBX|2|TX|||${text}`);
    expect((await read(rest('Stray.') + first(7) + rest('Gout.') + first(8) + rest('Acne.'))).texts).toEqual([
      'Seen.\nGout.',
      'Seen.\nAcne.',
    ]);
    expect((await read(first(7) + first(8) + rest('Gout.') + rest('Acne.'))).texts).toEqual([
      'Seen.',
      'Seen.',
    ]);
  });
});

describe('no words vanish', () => {
  it('comments stand in their place, and go with a withdrawn value', async () => {
    expect(
      await textOf(
        'NTE|1||Fasting sample.',
        'OBX|1|NM|1^Potassium||6.2',
        'NTE|1||Haemolysed;',
        'NTE|2||please repeat.',
        'OBX|2|NM|2^Sodium||120||||||W',
        'NTE|1||Hyponatraemia.',
        'OBX|3|TX|3^Findings||There is no',
        'NTE|1||Phoned.',
        'OBX|4|TX|3^Findings||ascites.',
      ),
    ).toBe(
      'Fasting sample.\n\nPotassium: 6.2\nComment: Haemolysed;\nplease repeat.\n\nFindings:\nThere is no\nascites.\nComment: Phoned.',
    );
  });

  it('what is not read is reported by its kind, without its words', async () => {
    const { texts, report: lines } = await report(
      'PV1',
      'ZAL|1|Latex allergy',
      'ZID|1|77',
      'DG1|1||^Gout',
      'OBX|1|TX|||Well \\Zx1\\.||||||F',
      'also has eczema',
      'OBX|2|MA|1^Trace||1^2',
    );
    expect(texts).toEqual(['Well \\Zx1\\.']);
    expect(lines).toMatch(/ZAL segments[^]*DG1 segments[^]*no segments[^]*Escape[^]*type MA/);
    expect(lines).not.toMatch(/ZID|PV1|Latex|Gout|eczema/);
  });

  it('embedded documents are read in every repetition, in pieces, and when encoded twice', async () => {
    const pdf = Buffer.from(pdfOf([['No fever.']]));
    const pieces = [pdf.subarray(0, 100), pdf.subarray(100)].map(
      (own) => `OBX|1|ED|||^AP^PDF^Base64^${base64(own)}`,
    );
    expect(await textOf(...pieces)).toBe('No fever.');
    const [once, twice] = [base64('Has gout.'), base64(base64('Takes colchicine.'))];
    const { texts, report: lines } = await report(`OBX|1|ED|||^TEXT^^Base64^${once}~^TEXT^^Base64^${twice}`);
    expect(texts).toEqual(['Has gout.\n\nTakes colchicine.']);
    expect(lines).toContain('more than once');
  });
});

it('a note is dated when it was written, and keeps its time', async () => {
  const document = (times) =>
    message({ kind: 'MDM^T02' }, 'PID|1||51', `TXA|1|DS||${times}|||||D${times.length}`, 'OBX|1|TX|||Home.');
  const { notes } = await read(document('20240420||202404281715+0200|') + document('|||202404290900'));
  expect([...notes, ...(await report('OBX|1|TX|||Well.')).notes]).toMatchObject([
    { date: '2024-04-28', time: '17:15+02:00' },
    { date: '2024-04-29', time: '09:00' },
    { date: '2024-05-04', time: '08:30' },
  ]);
});

it('a later message with only a comment stands beside the report, and numbers replace numbers', async () => {
  const { bring, texts } = filing();
  const sent = (control, id, segment) => message({ control }, ...start(id), segment);
  await bring({
    'a.hl7': [
      sent(1, 'A1', 'OBX|1|TX|||A cyst.||||||F'),
      sent(2, 'A1', 'NTE|1||Signed.'),
      sent(3, 'A1', 'OBX|1|TX|||Two cysts.||||||C'),
      sent(5, 'A2', 'OBX|1|NM|1^Urea||8||||||F'),
      sent(6, 'A2', 'OBX|1|NM|1^Urea||80||||||P'),
    ].join(''),
  });
  expect(texts()).toEqual(['Signed.', 'Two cysts.', 'Urea: 8']);
});

it.each([
  ['Clear.', 'Clinical information: On warfarin\n\nReason for study: Cough; Fever\n\nReport: Clear.'],
  ['Cough, fever. On warfarin. Clear.', 'Cough, fever. On warfarin. Clear.'],
])('reads what the order says of the patient, unless the report repeats it: %s', async (report, text) => {
  const [patient, order] = start();
  const reasons = `${'|'.repeat(6)}On warfarin${'|'.repeat(18)}R05^Cough^I10~^Fever`;
  expect((await read(message({}, patient, order + reasons, `OBX|1|TX|||${report}`))).texts).toEqual([text]);
});

it('keeps all of a value under its name, and knows a section by its bare code', async () =>
  expect(await textOf('OBX|1|TX|10157-6^^LN||Gout~~Stroke', 'OBX|2|TX|48765-2||Latex')).toBe(
    'Family history:\nGout\nStroke\n\nAllergies: Latex',
  ));

it('reads the parts of a MIME package, and reports one that it cannot read', async () => {
  const part = (type, content) => [
    '--b',
    `Content-Type: ${type}`,
    'Content-Transfer-Encoding: BASE64',
    '',
    base64(content),
  ];
  const mime = [
    'MIME-Version: 1.0',
    'Content-Type: multipart/mixed; boundary="b"',
    '',
    ...part('text/html', '<p>Has gout.'),
    ...part('audio/basic', 'x'),
    '--b--',
  ];
  const outcome = await report(`OBX|1|ED|||^multipart^x-hl7-cda-level-one^A^${mime.join('\\X0D0A\\')}`);
  expect([outcome.texts, outcome.report]).toEqual([
    ['Has gout.'],
    expect.stringContaining('A part of its MIME package was left out.'),
  ]);
});
