import { describe, expect, it } from 'vitest';
import { answered, expected } from '../../support/facts/status-cases.js';

const CASES = {
  'the past': [
    'She has a history of {asthma|p.hist}.',
    'The patient has a history of {ATRIAL FIBRILLATION|p.hist}.',
    'Past medical history is significant for gout, reflux, poorly controlled diabetes and {ANEMIA|p.hist}.',
    'PAST MEDICAL HISTORY: Gout, {GLAUCOMA|p.hist}, and reflux.',
    'H/o {DVT|p.hist}.',
    'No history of {seizures|p.hist}.',
    'He is status post {appendectomy|t.hist}.',
    'She had {pneumonia|p.hist} ten years ago.',
    'He had {rheumatic fever|p.hist} as a child.',
    'He had a {stroke|p.hist} in 1998.',
    'Prior {MI|p.hist}.',
    'A man with {prior MI|p.hist}.',
    'A man with {history of melanoma|p.hist}.',
    'She has had {kidney stones|p.hist} in the past.',
    'He has a significant {smoking|p.hist} history.',
    'History of {heart failure|p.hist} ({CHF|p.hist}).',
    'HISTORY: A woman with a history of {BREAST CANCER|p.hist}.',
    'Past Medical History:\n- {Hypertension|p.hist}\n- {Gout|p.hist}\n\nAssessment:\n{Cellulitis|p}',
    'Past surgical history: {cholecystectomy|t.hist}, {hernia repair|t.hist}.',
  ],
  'this episode': [
    'She has a 3-day history of {cough|p} and {fever|p}.',
    'He gives a two week history of {DIARRHEA|p}.',
    'He has a history of three days of {vomiting|p}.',
    'Start {amoxicillin|d} 500 mg orally for {pneumonia|p}.',
    'Hospital course: He received {ceftriaxone|d} for {pneumonia|p}.',
    'She is on day 2 after {hemiarthroplasty|t} for a {hip fracture|p}.',
    'PMH: nil. O/E {crackles|p}.',
    '4/7 hx of {sore throat|p}.',
    'HISTORY OF PRESENT ILLNESS: The patient has {chest pain|p}.',
    'HISTORY: {Shortness of breath|p}.',
    'CLINICAL HISTORY: {COUGH|p}.',
    'He had {nausea|p} prior to arrival.',
    'She has had {headaches|p} in the past week.',
    'The {pain|p} began two days ago.',
    'Compared with the prior study, the {effusion|p} is larger.',
    '{Pneumonia|p}.',
    'A {70-year-old man with syncope|p}.',
    'He denies {chest pain|p}.',
  ],
  both: [
    'A man with a history of {COPD|p.hist} who presents with {dyspnea|p}.',
    'History of {lymphoma|p.hist}, now with {fever|p}.',
    'History of {atrial fibrillation|p.hist} on {warfarin|d}.',
    'History of {colon cancer|p.hist}, evaluate for {metastases|p}.',
    'She had a {hysterectomy|t.hist} five years ago and now has {pelvic pain|p}.',
  ],
};

describe.each(Object.entries(CASES))('time: %s', (_, cases) => {
  it.each(cases)('%j', (marked) => {
    expect(answered(marked, 'historical')).toEqual(expected(marked, 'historical'));
  });
});
