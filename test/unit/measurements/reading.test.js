import { describe, expect, it } from 'vitest';
import { missedTests } from '../../../electron/engine/measurements/missed-tests.ts';
import { fromBraces, measuredSpans, rulebook, valuesIn } from '../../support/measured-notes.js';

/** Each line has a note, "=>", and its values. */
const cases = (lines) =>
  lines
    .trim()
    .split('\n')
    .map((line) => line.split(' => '))
    .map(([note, wanted]) => [note.trim().replaceAll('¶', '\n').replaceAll('⇥', '\t'), wanted]);
const reads = (name, lines) =>
  it(name, () => {
    const all = cases(lines);
    expect(all.map(([note]) => [note, valuesIn(note)])).toEqual(all);
    const ofLines = all.filter(([note]) => note.includes('\n'));
    expect(ofLines.map(([note]) => [note, valuesIn(note.replaceAll('\n', '\r\n'))])).toEqual(ofLines);
  });

it('gives numbers, UCUM codes and what each value measures, and never a unit that is not written', () => {
  const spans = measuredSpans(
    '{BP} 142/88 mmHg, {EF} 35 to 40 percent, {troponin} <0.04, {WBC} 7.2 x10^9/L.',
  );
  expect(spans.map(({ values }) => values)).toEqual([
    [
      { number: 142, unit: 'mm[Hg]', test: 'systolic-blood-pressure' },
      { number: 88, unit: 'mm[Hg]', test: 'diastolic-blood-pressure', isPart: true },
    ],
    [{ number: 35, high: 40, unit: '%', test: 'ejection-fraction' }],
    [{ number: 0.04, comparator: '<', test: 'troponin' }],
    [{ number: 7.2, unit: '10*9/L', test: 'white-blood-cell-count' }],
  ]);
});

describe('a result', () => {
  reads(
    'is read in prose and in runs',
    `{Na} 140, {K} 4.0, {Cl} 101. => 140 | 4 | 101
    {Na} 140 {K} 4.0 {Cr} 0.9 {HR} 80 => 140 | 4 | 0.9 | 80
    {Na}-138; {K}-3.9 => 138 | 3.9
    {HbA1c}=9.8% => 9.8%
    {HbA1c} 75 mmol/mol (9.0%). => 75 mmol/mol
    Her {creatinine} on 3/14/2024 was mildly elevated at 1.6 mg/dl. => 1.6 mg/dL
    The {A1c} in March was 8.1. => 8.1
    Last {A1c} (03/2024): 8.1% => 8.1%
    {Glucose} at 06:30 was 212. => 212
    {Glucose} on Friday night was 187. => 187
    {Hemoglobin}, which was drawn today, is 9.1 g/dL. => 9.1 g/dL
    His {pulse}¶80. Lungs are clear. => 80
    Anemia with a low {hemoglobin} (8.4). => 8.4
    {Weight} (kg): 81.5 => 81.5 kg
    {Sodium} (135-145): 131 => 131
    {Sodium} 130 L, {potassium} 5.9 H => 130 | 5.9
    {Temp} 38.2C, {RR20}, {SpO2} 94% on 2 L. => 38.2 °C | 20 | 94%
    {Temperature} 98.6 degrees. => 98.6
    {A1c} is at goal at 6.4%. => 6.4%
    {INR} 2.4 (goal 2-3). => 2.4
    {INR} 3.4 (goal 2-3), {lactate} >4, {troponin} <0.01. => 3.4 | >4 | <0.01
    {Cr} 2.4 ({baseline} 1.2). => 2.4 | -
    {ESR} 48 (normal <20). => 48
    {BP} at goal, {A1c} 7.2. => - | 7.2
    {LDL} goal <70, {A1c} 7.2. => - | 7.2
    When he arrived his {BP} was 82/40. => 82/40
    {Base excess} -6, {T-score} of -2.7. => -6 | -2.7
    {MMSE} 24/30, {pain score} 7 out of 10. => 24 | 7
    {Apgars} were 8 at one minute and 9 at five minutes. => 8, 9
    {Troponins} 0.02, 0.31, 1.4 ng/mL. => 0.02 ng/mL, 0.31 ng/mL, 1.4 ng/mL
    {Respirations} 18, 98.6, 97% on air. => 18
    {WBC} 8.4 with 79 {segs}, 6 {bands} and 12% {lymphocytes}. => 8.4 | 79 | 6 | 12%
    {Neutrophils} 70 {lymphocytes} 22 => 70 | 22
    {Gleason} 3+4=7. => 7
    {Bypass time} was 95 minutes. => 95 min
    She has a {severely reduced ejection fraction|problem} of 20%. => 20%
    {Fever|problem} to 102.4 last night. => 102.4`,
  );

  reads(
    'may be written in many ways',
    `{Platelets} 234,000. => 234,000
    {Platelets} 148k, {WBC} 5.8 K/uL => 148,000 | 5.8 ×10^3/µL
    {Platelets} 250 x 10^9/L, {WBC} 6.1×10⁹/L, {RBC} 4.4 10*12/L => 250 ×10^9/L | 6.1 ×10^9/L | 4.4 ×10^12/L
    {WBC} 12,400/mm3; {CD4 count} 350 cells/µL => 12,400/µL | 350/µL
    {Potassium} 4,2 mmol/l => 4.2 mmol/L
    {Creatinine} .9, {creatinine} 88 µmol/L => 0.9 | 88 µmol/L
    {eGFR} >60 mL/min/1.73m2 => >60 mL/min/1.73 m²
    {TSH} 2.1 uIU/mL, {ALT} 40 IU/L, {K} 4 mEq/L => 2.1 µIU/mL | 40 IU/L | 4 mEq/L
    {Glucose} 126 milligrams per deciliter. => 126 mg/dL
    {Viral load} less than 20 copies/mL. => <20 copies/mL
    {Saturation} was 95% or better. => ≥95%
    {Temperature} is ninety-eight point six and {pulse} a hundred and two. => 98.6 | 102
    {Blood pressure} is one forty over ninety. => 140/90
    {Ejection fraction} is thirty-five percent. => 35%
    {Height} 5 feet 4 inches, {weight} 186-1/2 pounds. => 64 in | 186.5 lb
    {Ht} 5'10", {Wt} 11 st 4 lb => 70 in | 158 lb
    {Birth weight} 7 lb 4 oz. => 7.25 lb
    {Heart rate} in the 110s. => 110–119
    {Attenuation} of 28 HU. Trichloroethanol ({TCE}) was 75ug/mL. => 28 HU | 75 µg/mL
    {Zinc} 9 widgets/L. => 9 widgets/L`,
  );

  reads(
    'may be a range or a pair',
    `{LVEF} 55-60%. => 55–60%
    {EF} is normal, 55% to 60%. => 55–60%
    {Ejection fraction} is estimated to be between 30 and 35%. => 30–35%
    {EF} was in the range of 40–45 %. => 40–45%
    {Sugars} range from 110 to 180. => 110–180
    {BP} 120/80, {pulse} 72. => 120/80 | 72
    {BP} 130-150/70-85. => 130–150/70–85
    {BP} ranged from 118/70 to 142/90. => 118–142/70–90
    H and {H} 10 and 30. => 10/30
    {H&H} 10/30. => 10/30
    {H&H} 11.3/33.8, {platelets} 176. => 11.3/33.8 | 176
    {H&H} 32.3/11.3 => 32.3/11.3
    {PT/INR} 24.1/2.2; {PT/INR} 2.3 => 24.1/2.2 | 2.3
    {BUN}/{Cr} 28/1.4 => 28 | 1.4
    {AST} and {ALT} were 88 and 120, respectively. => 88 | 120
    {Sodium}, {potassium} and {chloride} are 139, 4.4 and 102. => 139 | 4.4 | 102
    {CBC}, {BUN} and {creatinine} 18 and 1.1. => - | 18 | 1.1`,
  );

  reads(
    'is the present value of a change',
    `{Hemoglobin} is down from 9.8 to 7.1. => 7.1
    {Creatinine} rose from 1.1 on 3/2 to 2.4 mg/dL today. => 2.4 mg/dL
    {A1c} 7.1%, down from 9.8%. => 7.1%
    {A1c} is down from 9.8. => -
    {A1c} improved to 7.1 from 9.8. => 7.1
    {Cr} 1.2 -> 1.8 -> 2.3 => 2.3
    {Hgb} 9.8 > 7.1 => 7.1
    {Hgb} 7.1 <- 9.8 => 7.1
    {Hgb} 7.1 (9.8) => 7.1
    {Hgb} 7.1 (was 9.8). => 7.1
    {Lactate} was 4.2 on admission and is now 1.1. => 1.1
    {Sodium} improved from 121 to 128 to 134. => 134
    {Hemoglobin A1c} ({HbA1c}) was 8.4% in January and 7.2% in June. => 7.2% | -
    {PSA} was 6.2 on 4/1/2024 and 4.1 on 3/1/2023. => 6.2
    Will monitor {creatinine}, currently 1.6. => 1.6
    {Potassium} 6.1, repeat 4.9. => 4.9
    {INR} was 1.4 last week and is 2.6. => 2.6
    {INR} 2.6 today and 1.4 last week. => 2.6
    {INR} 2.6, 1.4 last week. => 2.6
    {Creatinine} 2.1 (baseline 1.2). => 2.1
    He has improved from an {EF} of 25% to 45%. => 45%
    {Weight} is up 4 pounds. => -
    {Weight} is up 4 pounds to 212. => 212 lb
    There was a drop in {hemoglobin} of 2 g/dL. => -
    {A1c} goal is <7, currently 8.3. => 8.3`,
  );

  reads(
    'is marked where it is of another fluid',
    `CSF showed {WBC} 14 and {glucose} 45. Serum {glucose} 110. => 14 (CSF) | 45 (CSF) | 110
    Urinalysis: {pH} 6, {WBC} 5-10. => 6 (urine) | 5–10 (urine)
    Urinalysis¶Colour⇥Amber¶{Glucose}⇥250 mg/dL¶{pH}⇥6¶Chemistry¶{Glucose}⇥110 => 250 mg/dL (urine) | 6 (urine) | 110
    CSF analysis¶{WBC} 120¶{Glucose} 30¶¶{Glucose} 95 => 120 (CSF) | 30 (CSF) | 95
    Urine output is good, {creatinine} 1.2. => 1.2
    The {fluid}, {white count} of 2, 1¶RBC. => - | 2
    UA negative, {WBC} 12. => 12`,
  );

  reads(
    'is read from the lines of an HL7 or FHIR report',
    `{Potassium}: 5.9 mmol/L (high; reference range 3.5-5.1) => 5.9 mmol/L
    {Hemoglobin} [Mass/volume] in Blood: 13.2 g/dL => 13.2 g/dL
    {Hemoglobin A1c}/{Hemoglobin}.total in Blood: 9.8 % => 9.8% | -
    {Leukocytes} [#/volume] in Blood by Automated count: 7.2 10*3/uL => 7.2 ×10^3/µL
    {Glucose}, Serum: 182 mg/dL => 182 mg/dL
    {Glucose} [Mass/volume] in Urine: 250 mg/dL => 250 mg/dL (urine)
    {Cholesterol} in {HDL} [Mass/volume] in Serum or Plasma: 41 mg/dL => - | 41 mg/dL
    {Neutrophils}/100 {leukocytes}: 72 % => 72% | -
    {Bilirubin}, {direct}: 0.3 mg/dL¶{Creatinine}, urine: 80 mg/dL => 0.3 mg/dL | - | 80 mg/dL (urine)
    {Body temperature}: 37.9 Cel => 37.9 °C
    {Potassium}: (reference range 3.5-5.1) => -`,
  );
});

describe('a number is no result', () => {
  reads(
    'in a goal, a threshold or a reference range',
    `Goal {A1c} 7%. => -
    {A1c} goal of 7%. => -
    Her target {INR} is 2.5. => -
    {INR} target 2-3. => -
    Goals: {BP} <130/80, {LDL} 70. => - | -
    Titrate oxygen to keep {sats} above 92%. => -
    Aim for an {HbA1c} of 53 mmol/mol. => -
    Call if {temperature} is over 101 or {pulse} above 120. => - | -
    Hold metoprolol for {SBP} <100 or {HR} <55. => - | -
    Transfuse for {hemoglobin} less than 7. => -
    Transfuse at {Hgb} <7. => -
    If the {potassium} is 5.5, stop it. => -
    {Glucose} 151-200: give 2 units. => -
    {LDL} should be 70. => -
    We would like his {blood pressure} 130/80. => -
    Bring the {A1c} to 7. => -
    Bring the {A1c} down to 7. => -
    {Potassium} normal range 3.5-5.1. => -
    {Potassium} (3.5-5.1) pending. => -
    {TSH} (normal <4.5) is pending. => -
    A normal {potassium} is 3.5 to 5. => -
    No {temperature} above 100.4. => -
    Diabetes is defined as an {A1c} of 6.5% or more. => -`,
  );

  reads(
    'in a date, a time, an age or a dose',
    `{A1c} 3/14/2024 is pending. => -
    {A1c} on 6/12 was not run. => -
    {PSA} 2019 was normal. => -
    {PSA} in 2019 was normal. => -
    {INR} 12 March. => -
    {Glucose} at 8 am. => -
    {Troponin} at 0600. => -
    {Troponin} x3 negative. => -
    {Troponin} 6 hours later was negative. => -
    {PSA} at 55 years old was normal. => -
    {PSA} at age 55. => -
    {Potassium} 20 mEq daily. => -
    {Potassium|treatment} 10 was given. => -
    {Magnesium} 2 g IV. => -
    {Vitamin D} 50,000 units weekly. => -
    {Iron} 325 mg. => -
    {Coreg CR|treatment} 20. => -
    {Saturation} 2 L by cannula. => -
    1. Check {INR}¶2. Continue warfarin. => -
    {Chest x-ray} 2 views. => -
    {Colonoscopy} 2015. => -
    {Protein} 2+, {ANA} 1:160. => - | -`,
  );

  reads(
    'where it belongs to something else, or the test is not done',
    `{Cholesterol}/{HDL} 4.2 => - | -
    {BUN}/{creatinine} ratio 22. => - | -
    Urea and {creatinine} were 5 and 88. => -
    {Sodium} normal, {potassium} 4.1. => - | 4.1
    {Pulse} 2000. => -
    Will recheck {potassium} 4. => -
    {Weight} 50th percentile. => -
    {Hemoglobin}.¶¶12 patients were seen. => -`,
  );
});

describe('a table', () => {
  const header = 'Test⇥Result⇥Units⇥Reference⇥Date¶';
  reads(
    'gives the result column, with its unit',
    `${header}{Sodium}⇥131 L⇥mmol/L⇥135-145⇥03/04/2024¶{WBC}⇥7.2⇥10^9/L⇥4-11⇥03/04/2024 => 131 mmol/L | 7.2 ×10^9/L
    ${header}{Potassium}⇥⇥mmol/L⇥3.5-5.1⇥03/04/2024¶{CRP}⇥pending⇥mg/L⇥<5⇥03/04/2024 => - | -
    Test⇥Reference⇥Previous⇥Value⇥Unit¶{Creatinine}⇥0.6-1.2⇥1.1⇥2.3⇥mg/dL => 2.3 mg/dL
    Date⇥Test⇥Value¶2024-03-04⇥{HbA1c}⇥9.8% => 9.8%
    {Glucose}⇥182⇥H⇥mg/dL⇥70-99 => 182 mg/dL
    {Hemoglobin} (g/dL)⇥9.1¶{BP}⇥140/90 => 9.1 g/dL | 140/90
    {Na}⇥140⇥{K}⇥4.0 => 140 | 4
    {Potassium}⇥3.5-5.1 => -
    {Hemoglobin}⇥9.8⇥7.1 => -
    | Test | Range | Result |¶|---|---|---|¶| {Sodium} | 135-145 | 129 | => 129
    {Sodium}      135-145     129    mmol/L => 129 mmol/L
    Drug⇥Dose¶{Potassium}⇥10 => -`,
  );

  reads(
    'gives the latest of several dates',
    `Test⇥01/15/2024⇥03/20/2024¶{HbA1c}⇥9.8⇥7.1¶{LDL}⇥130⇥ => 7.1 | 130
    Test⇥20 Mar 2024⇥15 Jan 2024¶{HbA1c}⇥7.1⇥9.8 => 7.1
    Test⇥02/03/2024⇥03/02/2024¶{HbA1c}⇥9.8⇥7.1 => -
    Labs¶        01/05/24   02/09/24¶{Potassium}   4.2     5.7¶{INR}   1.0     1.1 => 5.7 | 1.1
    {Potassium}   4.2     5.7 => -
    Test⇥Admission⇥Discharge¶{Creatinine}⇥3.2⇥1.1 => 1.1
    Date⇥{Na}⇥{K} (mmol/L)¶2024-03-05⇥138⇥4.4¶2024-03-01⇥129⇥5.8 => 138 | 4.4 mmol/L
    {BP}⇥{Pulse}⇥{Temp}¶120/80⇥72⇥36.8 => 120/80 | 72 | 36.8`,
  );
});

it("reads a laboratory's long name as one test, however a model has cut it up", () => {
  const measured = (marked) =>
    measuredSpans(marked)
      .flatMap(({ values = [] }) => values)
      .map(({ test = 'unknown', number, specimen }) => [test, number, specimen].join(' ').trim())
      .join(' | ');
  const all =
    cases(`{Potassium [Moles/volume}] in {Serum} or {Plasma}: 5.9 mmol/L (high) => potassium-level 5.9
    {Cholesterol} in {LDL [Mass/volume}] in {Serum} or {Plasma} by calculation: 181 mg/dL => ldl-cholesterol 181
    {Hemoglobin A1c}/{Hemoglobin}.total in {Blood}: 9.9 % => hemoglobin-a1c 9.9
    {Hemoglobin} [{Mass/volume}] in {Blood}⇥9.1⇥g/dL⇥12-16 => hemoglobin 9.1
    {Leukocytes} [#/volume] in {Blood} by {Automated count}: 7.2 10*3/uL => white-blood-cell-count 7.2
    {Glomerular filtration rate}/1.73 sq M.predicted: >60 mL/min/1.73m2 => glomerular-filtration-rate 60
    {INR} in {Platelet poor plasma} by {Coagulation assay}: 1.1 => international-normalized-ratio 1.1
    {Creatinine} [Mass/volume] in {Urine}: 88 mg/dL => creatinine 88 urine
    {Glucose} [Mass/volume] in {Body fluid}: 20 mg/dL => unknown 20
    {Hemoglobin}.free [Mass/volume] in {Plasma}: 9 mg/dL => unknown 9
    {Cholesterol}.total/{Cholesterol} in {HDL} [Mass Ratio] in {Serum} or {Plasma}: 4.2 => unknown 4.2
    {EGFR} NON-AFR. {AMERICAN}: 22 mL/min => glomerular-filtration-rate 22
    {Creatinine}, {Ser}: 1.42 mg/dL => creatinine 1.42
    {LDL Chol Calc} ({NIH}): 131 mg/dL => ldl-cholesterol 131
    {LDL-CHOL CALC}: 165 mg/dL => ldl-cholesterol 165
    {MEAN CORPUSCULAR HGB CONC}: 33 g/dL => mean-corpuscular-hemoglobin-concentration 33`);
  expect(all.map(([note]) => [note, measured(note)])).toEqual(all);
  expect(valuesIn('{Cholesterol} in {LDL [Mass/volume}] in Serum or Plasma: 181')).toBe('- | 181');
});

it('takes a test that has a result as done', () => {
  const statusIn = (marked) => measuredSpans(marked)[0].status;
  expect(statusIn('Recheck {potassium} was 4.1.')).toBe('active');
  expect(statusIn('Will recheck {potassium} in 2 days.')).toBe('planned');
});

it('finds the tests that a model missed only where their results plainly follow', () => {
  const found = (marked) => {
    const { text, spans } = fromBraces(marked);
    return (
      missedTests(text, spans, rulebook.kindOf)
        .map(({ start, end }) => text.slice(start, end))
        .join('|') || '-'
    );
  };
  const all = cases(`T 37.2, P 88, R 16, BP 120/80, sats 97%. => T|P|R|BP|sats
    {Na} 140, K 4.0, EF 35%. => K|EF
    BUN and {creatinine} 18 and 1.1. => BUN
    BP216/108 HR72 RR14 => BP|HR|RR
    She weighs 180 pounds. The spleen weighs 400 g. => weighs
    Pt 45 seen with vitamin K 5 given. => -
    Disc bulge at T3-4 and T4 5 mm wide. Room T 37. => -
    Goal BP 130/80. Check K in 2 days. => -
    {Potassium chloride|treatment} 20 mEq. => -`);
  expect(all.map(([note]) => [note, found(note)])).toEqual(all);
});
