// Codes whose title is one of a concept's names, but whose place in their list makes them narrower or broader.
const NARROWER = `
  acne D000152, aneurysm I72.9, arteriovenous-malformation Q27.3, arteriovenous-malformation Q27.30,
  asplenia Q89.01, bicarbonate-level 1960-4, charcot-foot A52.16, chills R68.83,
  chronic-renal-failure D007676, compartment-syndrome T79.A0, depression D003863, dural-tear G96.11,
  failure-to-thrive R62.51, failure-to-thrive R62.7, galactorrhea O92.6, hypothermia T68,
  ischemic-stroke D002544, lung-cancer D002283, ph 2744-1, stillbirth P95, upper-endoscopy D005773`;

const BROADER = `
  albumin-solution D000418, audiogram D006320, calcium-supplement D002118, clavulanate D002969,
  corticosteroid D013256, dialysis D003956, electrocautery D003972, epoetin-alfa D004921,
  estimated-fetal-weight D020567, hypertrophic-scar L91.0, implantable-cardioverter-defibrillator D047548,
  iron-supplement D007501, macromastia N62, magnesium-supplement D008274, melanocytic-nevus D009506,
  nausea-and-vomiting R11, opioid D009294, phenol D010636, polyuria R35, potassium-supplement D011188,
  somatropin D013006, sulfonamide-antibiotic D013449`;

/** These use the words in another sense, such as a method for its result. */
const ANOTHER_THING = `
  aquatic-therapy D006875, benzoin D001573, borderline-hypertension D058246, corticosteroid D005938,
  fecal-occult-blood-test D009780, hypersensitivity D006967, kidney-stone D053040,
  meconium-stained-fluid P96.83, oxygen-saturation D010092, prematurity D047928, raynaud-phenomenon D011928,
  refractory-anemia D000753, refractory-anemia D46.4, ureteral-stone D053039`;

/** Each is our code, a space, and theirs. */
export const NOT_EQUIVALENT = new Set([NARROWER, BROADER, ANOTHER_THING].join().trim().split(/,\s*/));
