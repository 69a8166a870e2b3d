import type { CueGroup } from '../../../../contract/rules.ts';
import { group, listed } from './group.ts';

const MOVEMENTS =
  'exertion|exercise|activity|activities|effort|walking|ambulation|standing|climbing|stairs|bending|lifting|running|movement|movements|motion|inspiration|breathing|breaths|coughing|sneezing|straining|swallowing|eating|meals|chewing|urination|voiding|defecation|intercourse|weight bearing|weight-bearing|position changes|sitting|lying|rising|turning|reaching|looking|twisting|kneeling|squatting|exposure|flexion|extension|rotation|abduction|adduction|pronation|supination|dorsiflexion|plantarflexion|radial deviation|ulnar deviation|lateral deviation|resistance|bowel movements|transfers';
const DOES =
  'lying|lies|standing|stands|walking|walks|climbing|climbs|bending|bends|exercising|exercises|running|runs|eating|eats|sitting|sits|turning|turns|supine|exposed|takes|drinks|around|gets up|rolling|swallowing|swallows|lifts|looking|looks|moves|moving|coughs|breathes|urinates|urinating|flying|driving|exerts|upright';

export const allergy: CueGroup[] = [
  group(
    'Allergy',
    'conditional',
    'before',
    4,
    `{allergic|allergy|allergies|intolerant|intolerance|sensitive|reaction|reactions|reacts|react|reacted} to; {intolerant|intolerance} of; {allergy|allergies} {:|include|includes}; which {causes|gives her|gives him}; {gives|give} {her|him}; makes {her|him}`,
  ),
  group('Allergy, after', 'conditional', 'after', 0, `{allergy|allergic|intolerance}`),
];

/** A disease is present whatever triggers its attacks, so this group keeps the conditional cues below from applying. */
export const diagnoses: CueGroup = group(
  'Diagnoses and findings',
  'present',
  'within',
  0,
  `
  {*itis|*osis|*emia|*aemia|*penia|*oma|*pathy|*plegia}; {disease|syndrome|disorder|failure|fracture|injury|infarction|cancer|infection|asthma|diabetes|hypertension|pneumonia|stroke|ulcer|tear|sprain|strain|laceration|lupus|apnea|apnoea|fall|arrest|embolism|gerd|copd|compression|narrowing|effacement|deviation|distortion|obstruction|impingement|shift|dilatation|dilation|displacement|effect|murmur}
  {seasonal|environmental|fall|spring|nasal|perennial|inhalant|pollen} {allergy|allergies}; ^ allergies $; {lactose|glucose|gluten|exercise|heat|cold|feeding|activity|orthostatic} intolerance`,
  true,
);

export const conditions: CueGroup[] = [
  group('Allergy, within', 'conditional', 'within', 0, `{allergy|allergies|intolerance}`, true),
  group(
    'Conditions, before',
    'conditional',
    'before',
    2,
    `
    exertional; {exercise|exertion|activity|effort|stress|cold|movement}{-| }{induced|triggered|provoked}; whenever; {he|she|pt|patient} gets; {tends to get|only gets|always gets}; ^ gets
    {brings|bring|sets|set} {on|off}; {triggers|trigger|provokes|provoke|precipitates|precipitate|causes|produces|induces|elicits|reproduces}; *s cause; {leads|lead} to; {leaves|leave} {him|her}; {breaks|comes} out in; reacts with
    enough to {cause|bring on|trigger|provoke}; without {getting|developing}`,
    true,
  ),
  group('Triggers', 'conditional', 'before', 7, `{every|each|any} time; {with|after} {each|every}`, true),
  group(
    'Conditions',
    'conditional',
    'after',
    3,
    `
    {on|with|w/|upon|during|after} {|any|minimal|mild|moderate|heavy|strenuous|prolonged|deep|vigorous|sudden|physical|passive|active|resisted|internal|external|forward|lateral|radial|ulnar|lumbar|neck|wrist|knee|hip|shoulder|range of} {${MOVEMENTS}}; with {valgus|varus} stress
    {when|whenever} {|he|she|they|the patient} {|is|are} {${DOES}}; {while|whilst} {lying|standing|supine|sitting|swallowing|urinating|driving}; whenever; if {he|she} {${DOES}|is around}
    {occurs|occur|recurs|comes on|happens|appears|flares} {|only|mainly|mostly|usually} {with|on|after|during|when|if}; {with|after|during|on} {each|every}; only {|on|with|when|during|after|if|at} {|the} {${MOVEMENTS}}; only {when|with|on|during|after|if}
    {is|are} {|only|usually|always} {brought on|triggered|provoked|precipitated|set off} by; {follows|follow} {any|each|every}; {elicited|reproduced} {by|on|with}; {has|have} only {|ever} {happened|occurred}; {is|are} {confined|limited} to {occasions|times|periods}
    in {cold|hot} weather; with {cold|hot} {drinks|food|liquids}; at {high|peak} {workloads|exercise}`,
    true,
  ),
];

/** A symptom that gets worse or better with something is there without it. */
export const falseConditions = listed(`
  {worse|worsens|worsen|worsened|worsening|worst|better|improves|improve|improved|aggravated|exacerbated|increases|increased|relieved|alleviated|eases|resolve|resolves|especially|particularly|started|began|unbearable|severe} {with|on|when|while|upon|during|after|if}
  {other|common|possible|potential|secondary|reversible|underlying} causes; causes {of|include}; trigger {finger|fingers|thumb|point|points}; with each of`);
