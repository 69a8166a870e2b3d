// What the words around a concept's name do to its meaning.
import { wordSet } from '../text/word-set.ts';
import { stemsOf } from './name-key.ts';

export const stemSet = (list: string): Set<string> =>
  new Set(
    list
      .trim()
      .split(/\s+/)
      .flatMap((word) => stemsOf(word)),
  );

/** Severity, side, course, size and the like. With or without one, a phrase names the same thing. */
export const MODIFIERS = stemSet(`
  a her his their its your my our this that these those some any other another further additional such each both all
  mild mildly moderate moderately severe severely slight slightly minimal minimally marked markedly significant
  significantly very quite somewhat rather extremely extreme profound massive extensive gross grossly obvious overt frank
  trace trivial subtle faint modest considerable substantial excessive intense bad terrible serious minor major prominent
  notable appreciable definite apparent evident visible palpable audible noted known documented proven confirmed diagnosed
  established presumed suspected possible probable likely questionable underlying associated related accompanying
  concomitant coexisting superimposed incidental specific particular unusual clinical clinically overall
  left right bilateral bilaterally unilateral ipsilateral contralateral sided side lt rt bil bilat od os ou
  acute acutely subacute chronic chronically recurrent recurring recent recently new newly old prior previous previously
  past remote current present ongoing persistent persisting continued continuing continuous constant intermittent
  occasional occasionally frequent rare episodic periodic transient sudden gradual progressive progressively worsening
  worsened worse increasing improving improved resolving resolved residual stable longstanding long standing term
  lifelong early late advanced initial onset active repeated repeat prolonged brief daily nightly nocturnal
  controlled uncontrolled poorly well treated untreated refractory intractable resistant symptomatic asymptomatic
  uncomplicated complicated unexplained idiopathic essential labile brittle classic classical typical
  small large tiny big huge little more most less few several many multiple numerous single solitary scattered
  diffuse focal localized generalized widespread isolated partial complete total
  postoperative postoperatively postop preoperative intraoperative perioperative
  childhood adult cryptogenic ischemic embolic thrombotic hemorrhagic spiking situational seasonal exertional moderate human full fairly relatively
  type stage grade class level degree x cm mm percent positive approximately about exactly`);

/** With the word before, one of these says how a problem came about or is managed: "diet-controlled". */
export const CIRCUMSTANCES = stemSet('controlled induced dependent related associated requiring variant');

/** Without one of these, a phrase names something else, or nothing. */
export const CHANGERS = stemSet(`
  no not non never negative free absent absence normal false pseudo phantom mock anti pre near like mimicking risk
  family ruled rule denies
  artificial predicted target goal gall whooping insipidus screening prevention prophylaxis vaccine vaccination`);

export const DIRECTIONS = stemSet(`
  upper lower mid middle anterior posterior lateral medial proximal distal superior inferior central inner outer
  dorsal plantar`);

/** Parts of the body. A problem at a site is still that problem, unless it is one of `FRAGILE`. */
export const SITES = stemSet(`
  head scalp face facial forehead temple eye eyelid lid ocular orbit orbital ear nose nasal sinus mouth oral lip tongue
  tooth dental jaw cheek chin throat neck cervical shoulder axilla axillary arm elbow forearm wrist hand finger thumb
  digit nail palm chest thorax thoracic rib sternum breast back spine spinal lumbar sacral sacrum lumbosacral flank
  abdomen abdominal epigastric pelvis pelvic groin inguinal hip buttock thigh leg knee calf shin ankle foot heel toe
  extremity limb trunk body skin muscle bone joint tendon ligament nerve artery vein vessel tissue wall
  brain cerebral heart cardiac lung pulmonary lobe liver hepatic kidney renal bladder ureter urethra prostate testis
  testicle scrotum penis uterus ovary cervix vagina vulva stomach gastric esophagus duodenum colon rectum anus bowel
  intestine pancreas spleen gallbladder thyroid adrenal femur femoral tibia tibial fibula humerus humeral radius radial
  vena cava ulna ulnar clavicle patella metatarsal metacarpal phalanx mandible vertebra vertebral skull
  quadrant region area aspect portion ${[...DIRECTIONS].join(' ')}`);

/** After another site, these are a part of that: the femoral neck is not the neck. */
export const PARTS = stemSet('head neck body tail base back arch floor');

/** One more word makes another disease of these, as in "portal hypertension" or "ST depression". */
export const FRAGILE = stemSet(`
  hypertension hypotension depression stroke diabetes shock arrest asthma angina fever cold migraine colic palsy block
  gout flu influenza pox measles anesthesia aspiration pressure rub death abuse withdrawal herpes rickets croup burn
  hyperthermia pregnancy labor delivery fall tension mania stress septic`);

/** The words that are known to. */
export const BEFORE_FRAGILE = stemSet(`
  pulmonary portal intracranial ocular intraocular venous st segment respiratory marrow myocardial heat sun hay
  rheumatic scarlet valley yellow typhoid dengue glandular cardiac ludwig`);

/** Whatever words describe one of these, it is still that. */
export const GENERAL = stemSet(`
  pain ache discomfort tenderness soreness swelling edema mass lump lesion nodule cyst polyp tumor neoplasm cancer
  carcinoma adenocarcinoma ulcer wound injury trauma fracture laceration abrasion contusion sprain tear abscess infection
  inflammation bleeding hemorrhage hematoma weakness numbness stiffness rash scar deformity effusion spasm cramp
  antibiotic steroid corticosteroid medication medicine anesthetic vaccine insulin chemotherapy inhaler fluid
  biopsy scan ultrasound ray radiograph culture surgery repair catheter suture dressing stent drain`);

/** They can follow a name without making it something else. */
export const TRAILING = {
  problem: stemSet(`
    disease disorder syndrome condition state problem issue complaint exacerbation flare flareup up attack episode spell
    event recurrence formation activity change diagnosis phenotype`),
  treatment: stemSet(`
    therapy treatment procedure surgery operation placement insertion regimen course dose dosing
    mg mcg g gm ml cc meq unit tablet tab capsule cap pill injection shot infusion drip gtt bolus solution suspension syrup
    elixir cream ointment gel jelly lotion patch spray drop inhaler nebulizer neb suppository powder supplement
    supplementation replacement taper plain er xr xl sr cr mr la ec ds odt hfa mdi diskus gum paste flush prep mixture agent po iv im prn
    oral topical ophthalmic nasal eye intravenous antibiotic chemotherapy anesthesia anesthetic sedation irrigation`),
  test: stemSet(`
    test testing study level value count result measurement reading scan imaging image examination exam evaluation
    panel assay film view series procedure determination concentration`),
};

export const SALTS = stemSet(`
  hydrochloride hcl sodium potassium calcium sulfate succinate tartrate maleate besylate mesylate fumarate acetate
  citrate phosphate pamoate bromide propionate dipropionate acetonide hyclate bitartrate`);

/** A drug's route or purpose, a test's specimen, or the way in which a procedure is done. */
export const MANNERS = {
  problem: new Set<string>(),
  treatment: stemSet(`
    oral iv intravenous intramuscular im subcutaneous subcu sublingual topical inhaled nebulized transdermal rectal
    ophthalmic po prn low high dose extra strength baby regular plain generic prophylactic empiric maintenance home
    preservative extended sustained immediate release long short acting aqueous heparinized liquid injectable pressurized
    systemic supplemental sterile warm diluted emergency emergent urgent elective open laparoscopic mg mcg ml cc unit`),
  test: stemSet(
    'serum plasma last latest peak admission discharge morning today routine baseline serial followup follow up stat portable plain diagnostic annual rpt screening calc calculated',
  ),
};

/** "An episode of syncope" is syncope. */
export const CONTAINERS = stemSet(`
  history hx episode bout attack flare exacerbation recurrence onset evidence diagnosis complaint case form type kind
  variant degree amount area focus patch cluster pattern component element feeling sensation sense period run
  dose course cycle round injection infusion bolus trial use mg mcg ml cc liter unit gram drop tablet level`);

/** What follows one of these says where. */
export const OF_PLACE = stemSet(`
  of in on at within over involving affecting along throughout across inside`);

/** After these, "to" says where as well. */
export const HARMS = stemSet('injury trauma damage laceration wound burn tenderness');

/** What follows one of these is something else, such as a cause. */
export const OF_OTHER = stemSet(`
  to from for by after before during due since following without despite versus vs per via when while upon between
  around into near under underneath beneath behind above below beyond through against toward towards adjacent
  radiating extending requiring causing consistent compatible suggestive suspicious concerning status secondary
  seen palpated appreciated identified found located lodged arising overlying blocking filling growing measuring
  occurring lasting starting which that`);

/** After a problem's name, these make a service or a measure of it, which the patient need not have. */
export const NOT_THE_PROBLEM = stemSet(`
  clinic screening screen vaccine vaccination immunization booster prophylaxis prevention precaution protocol
  education educator nurse specialist team center service program awareness questionnaire`);

/** In lower case these are ordinary words, and not the abbreviations that they spell. */
export const ORDINARY = wordSet(`
  all as at am an be do he if in is it me no of on or so to up us we add aid ago air arm art bad bed cap cat cup cut did
  ear eat end fat fed few fit gas get had has her him his hit ice led leg lip low man map men net not off old one out
  pad pan pat pet pin pop put ran rat red rib sad sat saw see set she sit tap ten the tip toe top two was wet fast rest
  hand face`);

const opposites = `acute:chronic left:right upper:lower benign:malignant primary:secondary systolic:diastolic
  anterior:posterior medial:lateral proximal:distal congenital:acquired unilateral:bilateral stable:unstable
  small:large partial:total partial:complete major:minor open:closed early:late focal:generalized`;

export const OPPOSITES = opposites.split(/\s+/).map((pair) => [...stemSet(pair.replace(':', ' '))]);
