// Words that show whom or what a sentence under a heading is about.

const r = String.raw;
const anyOf = (words: string): string => r`\b(?:${words.trim().split(/\s+/).join('|')})\b`;
const pattern = (words: string): RegExp => new RegExp(anyOf(words), 'i');

const WOMEN = r`(?:grand|step)?(?:mother|daughter)s? mom mum grandma sisters? aunts? nieces? wife [mp]gm`;
const MEN = r`(?:grand|step)?(?:father|son)s? dad grandpa brothers? uncles? nephews? husband [mp]gf`;
const RELATIVES = r`${WOMEN} ${MEN} (?:grand)?(?:parents?|child(?:ren)?) siblings? cousins? twins? relatives? family familial
  maternal paternal hereditary fhx?`;

export const WOMAN = pattern(WOMEN);
export const MAN = pattern(MEN);
export const KIN = pattern(RELATIVES);
/** A relative is the subject: "Her two older brothers have", "no family history of". */
export const OPENS_WITH_KIN = new RegExp(
  r`^[\W\d]*(?:${anyOf(r`the patient.?.?s his her a an one two three both no of older younger half positive strong there is`)}[\s-]+){0,4}${anyOf(RELATIVES)}`,
  'i',
);
/** A relative has it: "asthma in his father", "has a sister with". */
export const NAMES_KIN = new RegExp(
  r`\b(?:in|on|has|had|affecting) (?:${anyOf('his her the a an one two three four five both older younger strong')} ){0,2}${anyOf(RELATIVES)}`,
  'i',
);
export const HAS_KIN = new RegExp(
  r`^\W*s?he (?:has|had) (?:${anyOf('a an one two three four five older younger strong')} ){1,2}${anyOf(RELATIVES)}`,
  'i',
);
/** What is told of a relative who was named before. */
export const LIFE_STORY =
  /^\W*s?he (?:also )?(?:had|was diagnosed)\b|\b(?:died|passed away)\b|^(?:both|they)\b/i;
/** A relative who only tells of the patient. */
export const TELLS =
  /\b(?:states|reports|reported|says|notes|denies|denied|feels|thinks)(?: that)? (?:s?he|the patient)\b/i;
/** How family history is worded when it names nobody. */
export const RUNS_IN_FAMILY = pattern(
  r`(?:positive|significant|notable|remarkable|negative).for died deceased passed.away runs common prevalent`,
);

export const PATIENT =
  /^[\W\d]*(?:(?:the |this )?(?:patient|pt)\b(?! ?['’]s)|(?:mr|mrs|ms|miss)\.? |this \d|i\b|we\b)/i;
export const PATIENT_HAS =
  /^\W*(?:the )?(?:patient|pt) (?:also |currently )?(?:has|is|was|had|takes|smokes)\b/i;
export const OWN = pattern('herself himself personal.history');
export const PRONOUN = /^[\W\d]*(she|he)\b/i;
export const HABITS = pattern(r`
  lives works working retired married divorced widowed single (?:un)?employed occupation (?:non.?|ex.?)?smok\w+ tobacco
  cigarettes? packs? drinks? etoh alcohol illicit recreational homeless student school abuse dependence use user
  drugs cocaine heroin marijuana cannabis beers? wine`);
/** What is said of the patient's present care, and not of a history or an allergy. */
export const CURRENT_VISIT = pattern(r`
  present(?:s|ed|ing) admitted today tonight yesterday this.(?:morning|week|admission) on.exam\w* complain\w+ c\/o
  (?:for|x).(?:a|\d+|two|three).(?:days?|weeks?) \d+\/(?:7|52) herself himself`);
export const TAKING =
  /^[\W\d]*(?:(?:he|she|the patient|patient|pt) )?(?:is |was |currently |now |also |will |to )*(?:takes|taking|uses|on|start(?:ed)?|continues?|given|prescribed|tolerate[sd])\b/i;

export const NOTHING =
  /^[\W\d]*(?:(?:he|she|the patient|patient|pt|there) (?:has|is|are|reports) )?(?:none|nil|no|nk[dfm]?a|denie[sd]|n\/a|negative|non-?contributory|unremarkable|unknown|not known)\b/i;
export const ALLERGY = pattern(r`
  allerg(?:y|ies|ens?) allergic(?!.(?:rhinitis|asthma|conjunctivitis)) nk[dfm]?a intoleran\w+ \w*sensitivit\w+ sensitive.to
  reactions? reacts? reacted anaphyla\w+ hives upsets (?:gives?|gave|makes?|made).(?:him|her) (?:not|cannot|unable.to).tolerate`);
export const ALLERGEN = pattern(r`
  penicillins? pcn sulfa\w* sulpha\w* codeine latex iodine contrast dye tape adhesives? shellfish (?:pea)?nuts? eggs? pollen`);
export const REACTION = pattern(r`
  rash itch\w* pruritus urticaria angio-?o?edema swelling nausea vomiting cough wheez\w+ diarrho?ea myalgias? confusion`);
/** "Ramipril - cough", "morphine causes vomiting". */
export const CAUSING = /^\W*\p{L}+(?: \p{L}+)?(?: ?[:(]| [-–]| cause[sd])/iu;
export const DOSE = /\d\s?(?:mg|mcg|g|ml|units?|puffs?)\b/i;
export const DRUG_HISTORY = pattern(r`nkda medications? (?:no|known|drug).allergies allergic.to`);
/** What a clinician finds, concludes or starts. */
export const FINDING = pattern(r`
  started commenced treated.with likely suspected confirmed found shows? showed x-?ray cxr ct ecg ekg clear tender\w* afebrile
  worse\w* improv\w+ since`);
export const VERB = pattern('is are was were has have will');
