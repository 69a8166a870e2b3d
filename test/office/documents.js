// Invented clinical documents. Each has the text that its author would read out of it.
import { columns, footnote, heading, list, pageNumber, paragraph, styled, table, textBox } from './writer.js';

const [symbol, raised, struck] = ['Symbol', 'raised', 'struck'].map((style) => (text) => styled(style, text));
const wingdings = (text) => styled('Wingdings', text);

const COURSE = [
  'She was brought in by her daughter after three days of fever and a cough that kept her awake, and she denies any chest pain or swelling of the ankles.',
  'The first film showed a patch of consolidation at the right base, with no evidence of an effusion or of a pneumothorax on either side.',
  'We gave amoxicillin 500 mg three times a day, and held her ramipril until the creatinine had come back down to its usual level.',
  'By the second morning she was walking to the day room without oxygen, and the physiotherapist found no need for a frame at home.',
  'Her mother had cancer of the bowel at sixty, and a brother has been treated for gout and for high blood pressure since his forties.',
  'She will see her own doctor in a week for a blood test, and a second film has been booked for six weeks from the day of discharge.',
];
const DAYS = Array.from(
  { length: 24 },
  (_, at) => `Day ${at + 1}: ${[0, 1, 2].map((step) => COURSE[(at + step) % 6]).join(' ')}`,
);
const CHART = [
  ['Drug', 'Morning', 'Noon', 'Night'],
  ['Warfarin', '', '', '5 mg'],
  ['Metformin', '500 mg', '', '850 mg'],
  ['', '250 mg', '', ''],
  ['Furosemide', '40 mg', '20 mg', ''],
];
const RESULTS = Array.from({ length: 70 }, (_, at) => [
  `Sample ${at + 1}`,
  at % 3 ? `${130 + (at % 9)}` : '',
  `${4 + (at % 7) / 10}`,
]);
const rowsOf = (rows) => rows.map((row) => row.join('\t'));

export const documents = {
  symbols: {
    body: [
      paragraph(`Levothyroxine 50 ${symbol('\uF06D')}g daily and digoxin 125 ${symbol('m')}g at night.`),
      paragraph(
        `Hold the ${symbol('\uF062')}-blocker if the pulse is ${symbol('\uF0A3')} 50, or the fever is ${symbol('\uF0B3')} 38.5 ${symbol('\uF0B0')}C.`,
      ),
      paragraph(`Weight 71 ${symbol('\uF0B1')} 2 kg. The reflux is officially difficult to control.`),
    ],
    lines: [
      'Levothyroxine 50 μg daily and digoxin 125 μg at night.',
      'Hold the β-blocker if the pulse is ≤ 50, or the fever is ≥ 38.5 °C.',
      'Weight 71 ± 2 kg. The reflux is officially difficult to control.',
    ],
  },
  powers: {
    body: [
      paragraph(`Platelets 212 x 10${raised('9')}/L and red cells 4.4 x 10${raised('12')}/L.`),
      paragraph(`Dilution 10${raised('-3')} on the 2${raised('nd')} day, at 75 mg/m${raised('2')}.`),
      paragraph(`Vitamin B${styled('lowered', '12')} is low, and pCO${styled('lowered', '2')} is 5.1 kPa.`),
    ],
    lines: [
      'Platelets 212 x 10^9/L and red cells 4.4 x 10^12/L.',
      'Dilution 10^-3 on the 2nd day, at 75 mg/m2.',
      'Vitamin B12 is low, and pCO2 is 5.1 kPa.',
    ],
  },
  footnotes: {
    body: [
      paragraph(`Apixaban 5${footnote('2.5 mg if her weight falls below 60 kg.')} mg twice a day.`),
      paragraph(
        `Her surface area is 1.7 m${raised('2')}. No rash was seen.${footnote(COURSE[1])} Review in May.`,
      ),
    ],
    lines: [
      'Apixaban 5 mg [1] twice a day.',
      'Her surface area is 1.7 m2. No rash was seen. [2] Review in May.',
      'Footnotes:',
      '[1] 2.5 mg if her weight falls below 60 kg.',
      `[2] ${COURSE[1]}`,
    ],
  },
  endnotes: {
    body: [paragraph(`Prednisolone 30${footnote('Then 20 mg for a week.', 'endnote')} mg each morning.`)],
    lines: ['Prednisolone 30 mg [1] each morning.', 'Footnotes:', '[1] Then 20 mg for a week.'],
  },
  lists: {
    body: [
      heading('Plan'),
      list('numbered', ['5 mg of bisoprolol daily', COURSE[2], 'Repeat the potassium on Friday']),
      heading('Problems'),
      list('bulleted', ['No fever', 'Cough', 'Atrial fibrillation']),
    ],
    lines: [
      'Plan',
      '1. 5 mg of bisoprolol daily',
      `2. ${COURSE[2]}`,
      '3. Repeat the potassium on Friday',
      'Problems',
      '• No fever',
      '• Cough',
      '• Atrial fibrillation',
    ],
  },
  'empty cells': {
    body: [heading('Ruled'), table('ruled', CHART), heading('Unruled'), table('unruled', CHART)],
    lines: ['Ruled', ...rowsOf(CHART), 'Unruled', ...rowsOf(CHART)],
  },
  'merged cells': {
    body: [
      table('ruled', [
        ['Drug', { text: 'Dose', across: 2 }, null, 'Remarks'],
        [{ text: 'Insulin', down: 2 }, '12 units', '', 'Give it with breakfast, and only if she has eaten'],
        [null, '', '8 units', 'No tremor\nSweating'],
        [{ text: 'Stopped on the ward', across: 3 }, null, null, 'Gliclazide'],
      ]),
    ],
    lines: [
      'Drug\tDose\t\tRemarks',
      'Insulin\t12 units\t\tGive it with breakfast, and only if she has eaten',
      '\t\t8 units\tNo tremor; Sweating',
      'Stopped on the ward\t\t\tGliclazide',
    ],
  },
  'struck and hidden words': {
    body: [
      paragraph(`Impression: ${struck('pneumonia')} bronchitis, ${styled('underlined', 'not asthma')}.`),
      paragraph(`Atenolol ${styled('twice', '100')} 50 mg ${styled('highlighted', 'every morning')}.`),
      paragraph(`She has ${styled('hidden', 'sepsis and ')}a mild anaemia.`),
      paragraph(struck(COURSE[2])),
      table('ruled', [['Codeine', struck('60 mg'), '30 mg']]),
    ],
    lines: [
      'Impression: bronchitis, not asthma.',
      'Atenolol 50 mg every morning.',
      'She has a mild anaemia.',
      'Codeine\t\t30 mg',
    ],
    report: /struck-out passage/,
  },
  'check boxes': {
    body: [
      paragraph('Smoker: ☐ Yes ☒ No'),
      paragraph(
        `${wingdings('\uF0FE')} angina ${wingdings('\uF0A8')} stroke ${wingdings('\uF0FD')} gout ${wingdings('\uF06F')} epilepsy`,
      ),
      table('ruled', [
        ['Sign', 'Present', 'Absent'],
        ['Wheeze', '☐', '☒'],
      ]),
    ],
    lines: [
      'Smoker: ☐ Yes ☒ No',
      '☒ angina ☐ stroke ☒ gout ☐ epilepsy',
      'Sign\tPresent\tAbsent',
      'Wheeze\t☐\t☒',
    ],
  },
  'text boxes': {
    body: [
      paragraph(COURSE[0]),
      textBox(paragraph('Allergy: sulfonamides'), paragraph('Carries adrenaline 300 μg.')),
      paragraph(COURSE[3]),
    ],
    lines: [COURSE[0], 'Allergy: sulfonamides', 'Carries adrenaline 300 μg.', COURSE[3]],
  },
  columns: {
    body: [
      heading('Course on the ward'),
      columns(2, ...COURSE.map((text) => paragraph(text, 'justified'))),
      heading('Letter'),
      columns(3, ...COURSE.toReversed().map((text) => paragraph(text))),
      paragraph('Signed by the registrar.'),
    ],
    lines: ['Course on the ward', ...COURSE, 'Letter', ...COURSE.toReversed(), 'Signed by the registrar.'],
  },
  'several pages': {
    header: 'Tamsin Orrery, record 20417',
    footer: `Page ${pageNumber}`,
    body: DAYS.map((text) => paragraph(text)),
    lines: [...DAYS, 'Page header:', 'Tamsin Orrery, record 20417'],
  },
  'a long table': {
    body: [table('ruled', [['Sample', 'Sodium', 'Potassium'], ...RESULTS])],
    lines: ['Sample\tSodium\tPotassium', ...rowsOf(RESULTS)],
  },
};
