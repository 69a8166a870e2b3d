// The other words that a word of a mention can stand for in a name, each at a cost.
import { stemsOf } from './name-key.ts';
import { correctionOf, type KnownWords } from './spelling.ts';
import { FRAGILE, stemSet } from './word-lists.ts';

export interface Variant {
  stem: string;
  cost: number;
  /** An adjective made from the word. Alone, it may mean something else, as "septic" does of "septum". */
  needsOthers?: true;
}

const COSTS = { same: 0.03, derived: 0.04, broader: 0.06, misspelled: 0.1 };

const SAME = `kidney renal, liver hepatic, lung pulmonary, heart cardiac, stomach gastric, brain cerebral, eye ocular,
  skin cutaneous, mouth oral, nose nasal, bone bony osseous, muscle muscular, nerve neural, vein venous, artery arterial,
  abdomen abdominal belly, spine spinal, face facial, tooth dental, bowel intestine intestinal, testis testicle testicular,
  uterus uterine, ovary ovarian, breast mammary, spleen splenic, femur femoral, humerus humeral, radius radial,
  pelvis pelvic, thorax thoracic chest, larynx laryngeal, pharynx pharyngeal, esophagus esophageal, urine urinary,
  anus anal, penis penile, joint articular, disc disk, extremity limb, eyelid lid, vision visual, valve valvular,
  tumor neoplasm, cancer malignancy carcinoma, pain ache painful, bleeding bleed hemorrhage, stone calculus, swelling swollen,
  disease disorder, hereditary inherited familial heritable genetic, abnormality anomaly, tear torn, infarct infarction,
  elevated high raised increased elevation, decreased low reduced diminished decrease, difficulty trouble,
  medication medicine med, ultrasound sonogram ultrasonography, radiograph xray, vaccine vaccination,
  metastasis metastatic, obese obesity, diabetic diabetes, nauseated nauseous nausea, child childhood, infant infantile`;

/** The first can be read as the others, and not they as it. */
const BROADER = `adenocarcinoma carcinoma cancer, cancer neoplasm tumor, carcinoma neoplasm tumor, malignancy neoplasm,
  syndrome disease disorder, disease syndrome, disorder syndrome, problem disease disorder, condition disease disorder,
  illness disease disorder, dysfunction disease disorder, defect abnormality, absence deficiency, anomaly defect syndrome, abnormality disease disorder, neoplasia neoplasm, malformation abnormality, ulceration ulcer`;

/** Endings of one word as an adjective and as a noun. */
const ENDINGS =
  `ic:ia ic:y ic: ic:e ic:ism otic:osis itic:itis tic:sia tic:sis ptic:psy atic:a atous:a ive:ion
  ed:ion ed:ation ed:ment ed:e ed: ing: ing:e ing:ion ent:ence ent:ency ant:ance ant:ancy al: al:a al:um al:us al:e
  ar:a ar:e ular:le eal:ea ous:us ous:a y:iness :ness ile:ility`
    .split(/\s+/)
    .map((pair) => pair.split(':'));
const SHORTEST_ROOT = 4;
/** They only look like another word's adjective. */
const NOT_DERIVED = stemSet(`
  global central full frequent weighted created creating radiating radiated macular operative operating pathologic
  lactated adhesive observed vegetative ectopic contrasted saturated saturating aggressive pulsed congestive`);

const listed = new Map<string, Variant[]>();
function list(groups: string, cost: number, sourcesOf: (stems: string[]) => string[]): void {
  for (const group of groups.split(',')) {
    const stems = stemsOf(group);
    for (const source of sourcesOf(stems))
      for (const stem of stems) if (stem !== source) listed.getOrInsert(source, []).push({ stem, cost });
  }
}
list(SAME, COSTS.same, (stems) => stems);
list(BROADER, COSTS.broader, ([first]) => [first]);

const withEnding = (word: string, from: string, to: string): string[] =>
  word.endsWith(from) && word.length - from.length >= SHORTEST_ROOT
    ? [word.slice(0, word.length - from.length) + to]
    : [];

/** Only those that are known, the word itself first. */
export function variantsOf(word: string, known: KnownWords): Variant[] {
  const variants = new Map<string, Variant>();
  const add = (variant: Variant): unknown =>
    known.has(variant.stem) && variants.getOrInsert(variant.stem, variant);
  add({ stem: word, cost: 0 });
  listed.get(word)?.forEach(add);
  const start = known.longestStartOf(word);
  // No known word can be made by an ending that leaves more of this one.
  const swapped = (from: string, to: string): string[] =>
    word.length - from.length <= start ? withEnding(word, from, to) : [];
  for (const [adjective, noun] of ENDINGS)
    for (const stem of swapped(adjective, noun))
      if (!NOT_DERIVED.has(word) && !(FRAGILE.has(stem) && adjective === 'ed'))
        add({ stem, cost: COSTS.derived });
  for (const [adjective, noun] of ENDINGS)
    for (const stem of swapped(noun, adjective)) add({ stem, cost: COSTS.derived, needsOthers: true });
  const corrected = variants.size === 0 && !listed.has(word) && correctionOf(word, known);
  if (corrected) add({ stem: corrected, cost: COSTS.misspelled });
  return [...variants.values()];
}
