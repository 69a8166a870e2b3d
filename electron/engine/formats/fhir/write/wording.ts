// What an entity's own words say about the kind of resource that it can be.
const listed = (words: string): string[] => words.trim().split(/\s+/);
/** Matches at the end of a phrase's head, in the singular or plural. `_` is a space, and `*` any letters. */
const headOf = (words: string): RegExp =>
  new RegExp(
    `(?:^| )(?:${listed(words).join('|').replaceAll('_', ' ').replaceAll('*', '\\p{L}*')})(?:s|es)?$`,
    'u',
  );

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d&]+/gu) ?? [];

/** "Repair" in "repair of the hernia", and "ablation" in "ablation procedure x3". */
const headPhraseOf = (text: string): string =>
  wordsOf(text)
    .join(' ')
    .replace(/ (?:of|to|with|for|on|in|at|from|under|by|using|via) .*/, '')
    .replace(/(?: (?:procedures?|treatments?|sessions?|x|x?\d+))+$/, '');

/** Done once, so that one which was not merely planned is over. */
const OPERATION = headOf(`
  *ectomy *ectomies *otomy *otomies *ostomy *plasty *plasties *pexy *rrhaphy *odesis *ostomies *scopy *scopies *centesis *suction *emulsification *tripsy *surgery *surgeries
  operation repair resection excision amputation transplant transplantation implantation insertion placement removal extraction
  reconstruction revision fusion fixation pinning nailing plating grafting bypass ligation ablation embolization embolisation
  coiling clipping stenting debridement decompression dissection exploration evacuation curettage closure anastomosis circumcision
  augmentation lengthening sterilization sterilisation enucleation fulguration electrocoagulation photocoagulation banding washout abortion
  surgical(?:_intervention|_correction|_management)? pericardial_window whipple nissen mohs vats evar tka tha tkr thr avr mvr eswl
  fundoplication catheterization catheterisation cardioversion defibrillation intubation extubation cauterization electrocautery
  (?:hip|knee|shoulder|joint|valve|disc)_replacement (?:open|closed|breast)_reduction (?:tunnel|finger|tendon)_release
  (?:c|cesarean|caesarean)_section cesarean caesarean (?:vaginal|cesarean|caesarean|forceps|vacuum)_delivery
  cabg pci ptca orif turp tavr tavi ercp lasik leep tah bso d&c i&d cpr`);

const OTHER_PROCEDURE = headOf(`
  *dialysis *pheresis radiotherapy radiation brachytherapy phototherapy cryotherapy physiotherapy physio psychotherapy
  (?:physical|occupational|speech|radiation|behavioral|behavioural|cognitive|electroconvulsive|manual)_therapy
  rehabilitation rehab counseling counselling acupuncture massage manipulation traction immobilization splinting casting
  ventilation cpap bipap ecmo pacing drainage dilation lavage suctioning phlebotomy venesection (?:wound|foot|stoma)_care
  anesthesia anaesthesia sedation (?:nerve|spinal|epidural|regional|digital|ankle|plexus|branch|*bulbar|interscalene|caudal)_block
  (?:joint|knee|shoulder|hip|finger|facet|epidural|trigger_point|articular)_injection cautery irradiation chemoradiation xrt ect cvvh crrt
  bracing chiropractic(?:_care)? resuscitation dressing_change (?:gait|strength|balance|bladder)_training`);

/** To name one is to say that it was put in or on. */
const FITTED_DEVICE = headOf(`
  stent pacemaker defibrillator icd aicd shunt (?:prosthetic|bioprosthetic|mechanical|artificial|porcine)(?:_*)?_valve *graft prosthesis catheter foley picc (?:central|arterial|picc)_line
  (?:chest|ng|nasogastric|feeding|peg|g|j|endotracheal|ear|pe|*ostomy)_tube drain splint cast`);

/** These name no particular problem, drug, procedure or test, alone or together. */
const GENERAL = new Set(
  listed(`
  symptom symptoms complaint complaints problem problems issue issues condition conditions illness illnesses concern concerns
  finding findings abnormality abnormalities complication complications diagnosis diagnoses allergic
  medication medications medicine medicines med meds drug drugs pill pills tablet tablets prescription prescriptions regimen
  treatment treatments therapy therapies management intervention interventions procedure procedures option options measures care plan
  test tests testing study studies workup evaluation assessment exam examination result results data
  medical multiple chronic regular current present home other further additional new usual same previous associated conservative and`),
);

/** They name a whole group of tests, and are most often a heading. */
const GROUPS_OF_TESTS = new Set(
  listed('vital vitals sign signs physical laboratory lab labs imaging pathology chemistry hematology'),
);

/** Words that headings are made of, beside the general ones. */
const OF_HEADINGS = new Set(
  listed(`
  clinical general focused objective review of system systems diagnostic diagnostics special
  radiology investigations pertinent admission discharge mental status neurologic neurological neuro psychiatric heent
  cardiovascular cardiac respiratory pulmonary abdominal gastrointestinal genitourinary musculoskeletal skin pelvic rectal sensory motor
  gross microscopic description history past surgical operative operation operations surgery surgeries performed anesthesia
  immunizations allergies allergy chief estimated blood loss fluids drains specimens implants`),
);

export const isOperation = (text: string): boolean => OPERATION.test(headPhraseOf(text));

/** No drug is named so. That a model did not take a treatment for a drug is too little to go on: it misses some. */
export function isProcedure(text: string): boolean {
  const head = headPhraseOf(text);
  return [OPERATION, OTHER_PROCEDURE, FITTED_DEVICE].some((pattern) => pattern.test(head));
}

export const isGeneral = (text: string): boolean => wordsOf(text).every((word) => GENERAL.has(word));

export const isGeneralTest = (text: string): boolean =>
  wordsOf(text).every((word) => GENERAL.has(word) || GROUPS_OF_TESTS.has(word));

/** "VITAL SIGNS" and "Examination of the knee" are. "EKG", which stands before its result in the same way, is not. */
export const isHeadingWording = (text: string): boolean =>
  /(?:^| )(?:exam|examination|assessment)$/.test(headPhraseOf(text)) ||
  wordsOf(text).every((word) => GENERAL.has(word) || GROUPS_OF_TESTS.has(word) || OF_HEADINGS.has(word));
