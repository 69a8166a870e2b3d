import { describe, expect, it } from 'vitest';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';

const rulebook = new Rulebook(builtInRules);
const NAMES = {
  yes: 'present',
  no: 'absent',
  maybe: 'possible',
  when: 'conditional',
  future: 'hypothetical',
  other: 'associated_with_someone_else',
};

/** In a case, "{fever|no}" is an entity with its assertion, and "{aspirin|no|drug}" one that is no problem. */
function expectAsMarked(marked) {
  const wanted = [];
  const bracketed = marked.replace(/\{([^{}|]+)\|(\w+)(\|\w+)?\}/g, (_, words, name, label = '') => {
    wanted.push(`${words}: ${NAMES[name]}`);
    return `[[${words}${label}]]`;
  });
  const { text, spans } = fromBrackets(bracketed);
  const found = rulebook.applyRules(text, spans);
  expect(found.map(({ start, end, assertion }) => `${text.slice(start, end)}: ${assertion}`)).toEqual(wanted);
}

const cases = (name, list) => describe(name, () => it.each(list)('%j', expectAsMarked));

cases('check boxes', [
  'Checklist\n[ ] {Rash|no}\n[X] {Cough|yes}\n[] {Fainting|no}',
  'Checklist\r\n[ ] {Rash|no}\r\n[X] {Cough|yes}\r\n',
  'Tick if you have had: ☐ {gout|no} ☑ {eczema|yes} □ {stroke|no}',
  '{Gout|no} ☐  {Eczema|yes} ☒  {Stroke|no} ☐',
  '{Gout|no} [ ]\n{Eczema|yes} [x]',
  '( ) {Rash|no} (x) {Cough|yes}',
  '○ {Rash|no}\n● {Cough|yes}',
  '○ {Rash|yes}\n○ {Cough|yes}',
  '__ {Rash|no}\n_x_ {Cough|yes}',
  '✓ {Cough|yes}\n✗ {Rash|no}',
  '- [ ] {Rash|no}\n- [x] {Cough|yes}',
  '{Gout|no}: [ ] Yes [x] No\n{Eczema|yes}: [x] Yes [ ] No\n{Stroke|maybe}: [ ] Yes [ ] No',
  '{Gout|no}  Yes ☐ No ☒   {Eczema|yes}  Yes ☒ No ☐',
  '☐ Yes ☒ No  {Gout|no}\n☒ Yes ☐ No  {Eczema|yes}',
  '☒ No ☐ Yes {gout|no}\n☐ No ☒ Yes {eczema|yes}',
  'Have you had a {stroke|no}?\n( ) Yes\n(x) No\nHave you had {gout|yes}?\n(x) Yes\n( ) No',
  '{Gout|maybe} ☐ Y ☐ N ☒ Unknown',
  '[ ] None [x] {Cough|yes}',
  '[x] No {rash|no} [ ] {Cough|no}',
  '[ ] {warfarin|no|drug} [x] {aspirin|yes|drug}',
  'Family history:\n[x] {Gout|other}\n[ ] {Stroke|no}',
  'To do:\n[ ] Monitor {anemia|yes}\n[ ] {CT|no|test} for the {nodule|yes}',
]);

cases('questions, answers and tables', [
  'Ever had {gout|no}? No\nEver had {eczema|yes}? Yes\n{Fainting|no}: N\n{Cough|yes}: Y',
  'Do you have {gout|no} or {eczema|no}?\nNo.\nDo you have a {cough|yes}?\nYes, for a week.',
  'Q: Any {rash|no}?\nA: No\nQ: Any {cough|yes}?\nA: Yes\nQ: Any {fever|maybe}?\nA: Not sure',
  'Doctor: Any {rash|no}?\nPatient: No, but I have a {cough|yes}.',
  'Any {rash|no}? No. Any {cough|yes}? Yes. Any {fever|no}? Denies.',
  '{Fever|no} - denies\n{Cough|yes} - yes\n{Rash|no} – none',
  '{Fever|no}: No {Cough|yes}: Yes {Rash|no}: No',
  '{fever|no}: no, {cough|yes}: yes, {rash|no}: no',
  '{fever|no}: no\n{cough|yes}: yes',
  '{Fever|no}:\nNo\n{Cough|yes}:\nYes',
  '| {Fever|no} | No |\n| {Cough|yes} | Yes |',
  '{Fever|no}\tNo\n{Cough|yes}\tYes',
  '{Fever|no} ....... No\n{Cough|yes} ....... Yes',
  '{Fever|no}      No\n{Cough|yes}      Yes',
  '{Fever|no} No\n{Cough|yes} Yes',
  'Ever had {gout|no}? | No\nDo you get {angina|no} climbing stairs? | No\nAny {cough|yes}? | Sometimes',
  '"Any {rash|no}?" no. "Any {cough|yes}?" yes',
  '{Poor appetite|no} N\n{Cough|yes} Y',
  '{Cough|yes} admits. {Heartburn|no} denies.',
  '{Fever|no}\nNo\n{Cough|yes}\nYes',
  'N  {Fever|no}\nY  {Cough|yes}',
  '| Symptom | Yes | No |\n|---|---|---|\n| {Fever|no} | | X |\n| {Cough|yes} | X | |',
  'Symptom   Yes   No\n{Fever|no}           X\n{Cough|yes}      X',
  '        No   Yes\n{Fever|no}   [x]  [ ]\n{Cough|yes}   [ ]  [x]',
  'Is the {pain|yes} worse at night? No',
  '{Pain|yes} medication: none',
  '{Headache|yes}: no {aura|no}',
  '{Warfarin|no|drug}: No\n{Troponin|yes|test}: negative',
  'Has your mother had {gout|other}? Yes',
  '?{gout|maybe}. No {fever|no}.',
]);

cases('signs', [
  'Review: (-) {chills|no}, (+) {wheeze|yes}, (−) {itch|no}',
  '(-) {chills|no} (+) {wheeze|yes} (-) {itch|no}',
  '(-) {chills|no}, {itch|no}; (+) {wheeze|yes}, {cough|yes}',
  '{chills|no} (-), {wheeze|yes} (+), {itch|no} (-)',
  '{chills|no} (-) {wheeze|yes} (+)',
  'Now: -{chills|no}, +{wheeze|yes}, -{itch|no}',
  '-{chills|no}, +{wheeze|yes}',
  '+{wheeze|yes} -{chills|no} -{itch|no}',
  'GI: + {nausea|yes}, - {vomiting|no}',
  '+ {wheeze|yes}\n- {chills|no}',
  '{chills|no} -, {wheeze|yes} +',
  '{nausea|yes}+ {vomiting|no}-',
  'No {fever|no}, +{cough|yes}',
  '- {Gout|yes}\n- {Eczema|yes}',
  '-{Gout|yes}\n-{Eczema|yes}, +{cough|yes}',
  'PMH: -{gout|yes} -{eczema|yes}',
  '{Gout|yes} - {flare|yes} last week',
  '{Gout|yes} -\n{Eczema|yes} -',
  '2+ {edema|yes}, post-{stroke|yes} {weakness|yes} +/- {pain|yes}',
  '{ER+, HER2- breast cancer|yes}',
  'Chest: +{cough|yes}\nGI: -{nausea|no} -{vomiting|no}',
  '(-) {chills|no} (+/-) {headache|maybe}',
  '{Troponin|yes|test} (-)',
]);

cases('lists', [
  'Denies:\n{chills|no}\n{night sweats|no}\n{itch|no}\n\n{Gout|yes}',
  'Denies:\n{Chills|no}\nReports:\n{Wheeze|yes}',
  'Negative for:\n\n  {Chills|no}\n  {Itch|no}\nShe has {gout|yes}.',
  'The patient denies\n- {chills|no}\n- {itch|no}',
  'Denies:\n{Chills|no}\nASSESSMENT\n{Gout|yes}',
  'Denies:\n- {chills|no}\n{Gout|yes}',
  'Denies any of the following:\n- {warfarin|no|drug}',
]);

cases('headings', [
  '{Complications|no}: None Findings: {Inflamed appendix|yes}',
  'Complications: None\nPostoperative diagnosis: {Hernia|yes}',
  'COMPLICATIONS: NONE SPECIMENS: {POLYP|yes}',
  'Diagnosis: {Hernia|yes} Complications: None',
  'DIAGNOSIS: {HERNIA|yes} {COMPLICATIONS|no}: NONE',
  'Chest: no {wheeze|no} Abdomen: {tender|yes}',
  'FH: {gout|other} DH: {ramipril|yes|drug}',
  'She denied to Dr. [**First Name (No) 12**] [**Last Name (STitle) 34**] any {chills|no}.',
  'Seen at [**Hospital No 3**] with {gout|yes}.',
]);

cases('negation', [
  'Systems are otherwise negative, specifically for {cough|no} and {rash|no}.',
  'She has never been told of a {murmur|no}.',
  'No {allergies|no}, history of {asthma|yes}.',
  'No {fever|no}, h/o {gout|yes}, s/p {CABG|yes|treatment}.',
  'No {fever|no}, history of {gout|no} or {rash|no}.',
  'No history of {stroke|no}, history of {gout|no}.',
  'I do not believe that she has {gout|no}.',
  "We don't think the patient has {gout|no}.",
  'No {rash|no}, the ultrasound shows {gallstones|yes}.',
  'No {rash|no}, {cough|yes} is worse.',
  'No {rash|no}, likely {gout|maybe}.',
  'No {wheeze|no}, {mild crackles|yes} at the bases.',
  'No clubbing, 2+ {edema|yes}.',
  'Denies {fever|no}, {mild cough|no} or {rash|no}.',
  'No {mass|no}, {effusion|no} or {adenopathy|no} is seen.',
  'No pneumothorax and no change in the {effusion|yes}.',
  'CT of the head without contrast shows a {bleed|yes}.',
  'A man with no cardiac history developed {angina|yes}.',
  'No filling defect is seen in the main or segmental arteries to suggest {EMBOLISM|no}.',
  'No lesion to explain the {hematuria|yes}.',
  'The source of the {bleeding|yes} was not identified.',
  'He has a {cough|yes} and the film was negative.',
  '{Fever|no} and {cough|no} have both resolved.',
  '{Renal failure|no}, resolved.',
  '{AKI|no} on {CKD stage 3|yes}, resolved.',
  '{Acute liver failure|no} on {chronic hepatitis|yes} has now resolved.',
  'Repeat the film to confirm resolution of the {pneumonia|yes}.',
  'Negative {rash|no}, negative {itch|no}.',
  'HIV negative, {hepatitis C|yes}.',
  'He has a {cough|yes} but has not noted any {fever|no}.',
  'The appendix is not seen in the area of {stranding|yes}.',
  'HEART:  No  {murmur|no}, {rub|no} or {gallop|no}.',
  'Lungs are clear on both sides and the abdomen is soft. LIMBS: No\n{edema|no} or {ulcers|no}. SKIN: Warm.',
  'Lungs are clear on both sides and the abdomen is soft. NECK: No\n{JVD|no}. SKIN: Warm.',
  'He denies any   {CHEST PAIN|no} and has no recent   {WEIGHT LOSS|no}.',
  'There is an absence {of edema|no}.',
  'No {fever|no}, chest x-ray with {pneumonia|yes}.',
  'No {fever|no}, found to have {cellulitis|yes}.',
  'No {fracture|no}, {soft tissue swelling|no}, {foreign body|no}.',
  'A woman with no prior illness here with {back pain|yes}.',
  'I do not think that this is due to {gout|no}.',
  'The swab was culture negative for {MRSA|no}.',
  'No\n{visible exudate|no}.',
  'Gram negative {sepsis|yes}.',
  'No significant interval change in {cardiomegaly|yes}.',
  'She has not noticed any {change in vision|no}.',
  'No {pain|no} before the {fall|yes}.',
  '{Gout|yes} (not severe), {eczema|yes}.',
  'A non-smoker with {emphysema|yes} and a non-displaced {fracture|yes}.',
  '{Migraine without aura|yes} and {gout|yes}.',
]);

cases('cues inside a mention', [
  '{Afebrile|no}, {NAD|no}. Abdomen {non-tender|no}, {nondistended|no}. Now {pain-free|no}.',
  'Allergies: {NKDA|no}',
  'Lungs with {no wheezes|no} or {rales|no}.',
  'There is no {evidence of pneumonia|no}.',
  '{Effusion is not seen|no}.',
  '{Possible gout|maybe}.',
  'She has {dyspnea on exertion|yes}, {no energy|yes}, a {nonproductive cough|yes} and {non-Hodgkin lymphoma|yes}.',
  '{Absent bowel sounds|yes} and {distension|yes}.',
]);

cases('drugs', [
  'She is not taking {aspirin|no|drug} for her {angina|yes}.',
  'Denies {ibuprofen|no|drug} or {naproxen|no|drug} use.',
  'He was not started on {heparin|no|drug}.',
  '{Gout|yes}: not taking {allopurinol|no|drug}.',
  'Do not drive while taking {codeine|yes|drug}. Do not take {ciprofloxacin|yes|drug} with milk.',
  'She has not missed any {insulin|yes|drug}.',
  '| {Cefalexin|yes|drug} | 5 days | No |',
  'No need for {antibiotics|no|drug}.',
  'No relief with {naproxen|yes|drug}.',
  'The {pain|yes} did not respond to {naproxen|yes|drug}.',
  'He has not had much benefit from {gabapentin|yes|drug}.',
  'She did not tolerate {metformin|yes|drug}.',
  '{Naproxen|yes|drug} did not help the {pain|yes}.',
  'No {fever|no}, {aspirin|yes|drug} given.',
  'No {rash|no} on {allopurinol|yes|drug}. No {mass|no} on {CT|yes|test}.',
  'Allergic to {penicillin|when|drug}, which causes {hives|when}.',
  'Allergies: {codeine|when|drug} ({vomiting|when}), has tolerated {morphine|yes|drug}',
]);

cases('conditions, vaccines and screening', [
  'Drug-induced {neutropenia|yes}, postural {hypotension|yes} and benign positional {vertigo|yes}.',
  'Exercise-induced {asthma|yes} and {seasonal allergies|yes}.',
  'She has {stiffness|yes} in the neck.',
  'He had a {fracture|yes} while skiing.',
  'The {pain|yes} is worse with walking.',
  'He has {wheeze|when} when he runs.',
  'She had the {shingles|future} vaccine and is due for {breast cancer|future} screening.',
  '{Screening colonoscopy|yes|test} for {bowel cancer|future} was normal.',
  'Referred for screening for {bowel cancer|future}.',
  '{Screening|yes|test} for {glaucoma|future} and the {shingles|future} {vaccine|yes|drug} are due.',
  'Reviewed her {asthma|yes} and {flu|future} vaccine.',
  'Come back at once for {drowsiness|future}.',
  'Vaccinated against {measles|future}.',
  'The {influenza vaccine|yes|drug} was given.',
  'The {MRSA|no} screen was negative.',
]);

cases('relatives', [
  'She was brought in by a neighbor with two days of {confusion|yes}.',
  'The girl woke her parents with {earache|yes}.',
  'This is a 34-year-old mother of two with {migraine|yes}.',
  'Family history: Nobody with {gout|no}.',
  'Her sister died last year. She had {ovarian cancer|other}.',
  'His father passed away. He was 61. He had {emphysema|other}.',
  'Her sister died last year. She has been {anxious|yes} ever since.',
  'Her sister died last year. She had {insomnia|yes} afterwards.',
  'Her father died. She had {insomnia|yes}.',
  'His mother is 80. She has {gout|other}.',
  'Her sister had {lupus|other}. She has a {rash|yes}.',
  'His wife has noticed a change. She describes {snoring|yes}.',
  'Father is alive and has {gout|other}. Mother died due to {cancer|other}.',
  'Her daughter drove her here after a {fall|yes}.',
  'Social and family history: He has {alcohol dependence|yes}. Mother with {gout|other}.',
]);
