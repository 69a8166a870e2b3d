import type { CueGroup } from '../../../../contract/rules.ts';
import { BE, group, listed, NOT, STOP } from './group.ts';

const ADVERB =
  '{|really|currently|actually|clearly|definitely|yet|ever|recently|previously|otherwise|also|specifically|presently|since|again|readily|convincingly|actively|been}';
const SHOWS =
  '{show|shown|showing|reveal|revealed|demonstrate|demonstrated|identify|identified|detect|detected|elicit|find|found|appreciate|palpate|feel|felt|see|seen|hear|visualize|visualise|reproduce|disclose|exhibit|exhibited|exhibiting|display|observe|observed|confirm|suggest|indicate|support|contain|produce|provoke|cause|causing|result in|grow|grown}';
const HAS =
  '{have|had|having|experience|experienced|experiencing|develop|developed|notice|noticed|note|noted|report|reported|reporting|describe|endorse|endorsed|complain of|complained of|complaining of|c/o|admit to|suffer|suffered|sustain|sustained|get|gotten|voice|express|mention|witnessed|recall any|recall a|recall having|to have}';
const PERSON = '{|he|she|it|this|there|they|the patient|this patient|patient}';
const EVIDENCE = '{evidence|signs|sign|symptoms|features|findings|suggestion|indication|concern|suspicion}';
const FINDING_OF =
  '{|clearly|definitely|definitively|currently|otherwise|again|readily|convincingly|clinically|grossly}';
const SEEN =
  '{seen|present|identified|found|noted|detected|appreciated|observed|demonstrated|visualized|visualised|evident|reported|elicited|heard|palpable|palpated|apparent|confirmed|isolated|visible|detectable|demonstrable|audible|discernible|appreciable|shown|reproduced|encountered|suspected|suggested|endorsed|an issue|a feature|a problem|a concern}';
const WHOLLY =
  '{|now|since|completely|fully|all|both|basically|essentially|entirely|subsequently|spontaneously|quickly|gradually|eventually|promptly|then|later|totally}';
const GONE =
  '{resolved|subsided|disappeared|abated|gone away|went away|cleared up|vanished|faded|normalized|normalised|remitted}';

export const negationOfFamily: CueGroup = group(
  'Denied of the family',
  'absent',
  'before',
  6,
  `{no|denies|denied|negative|without|nil} {|any|known|significant|a} {family history|family hx|fhx|fh}`,
);

export const negationWithin: CueGroup = group(
  'Negation, within',
  'absent',
  'within',
  0,
  `
  afebrile; apyrexial; apyrexic; {anicteric|atraumatic|asymptomatic|acyanotic|painless|unlabored|unlaboured} {$|and|for}; anicteric {sclera|sclerae}; {nkda|nka|nkfa|nkma|nad|ntnd}; nt{/|,|}nd; ^ {nt|nd} $
  non{|-| }{tender|distended|icteric|toxic|labored|laboured|focal|erythematous|edematous|oedematous|injected|enlarged|painful|swollen|inflamed|diaphoretic|cyanotic|obese|diabetic|febrile|jaundiced|tachypneic|pruritic|antalgic|palpable|suicidal|infected|dilated|displaced|bloody|bilious|productive|radiating} {$|to|on|with|and|,|/|appearing|-appearing|in}
  {nontender|nondistended|non-tender|non-distended} {abdomen|belly|sinuses|calves|neck}; {pain|symptom|seizure|disease|fever|headache|cancer|tumor|tumour|infection|angina|stone|recurrence}{-| }free
  ^ {no|without|denies|denied|nil|negative for|free of|absence of evidence of|no evidence of}; ^ not {in|having}; ^ negative
  {is|was|are|were} {not seen|not identified|not present|absent|ruled out|negative|denied} $; {resolved|ruled out} $; {is|was|are|were} not; {is|was|are|were|shows|showed|reveals|has|had} no; {antigen|ag|antibody|test|screen|sign|pcr|hiv} negative $; ^ resolved`,
  true,
);

/** Here the lack is itself the problem. */
export const losses: CueGroup = group(
  'Losses',
  'present',
  'within',
  0,
  `^ no {energy|appetite|feeling|sensation|pulse|strength}; ^ negative {t|symptoms|thoughts|mood|affect|fluid balance|pressure|myoclonus}`,
  true,
);

export const negation: CueGroup[] = [
  group(
    'Negation',
    'absent',
    'before',
    10,
    `
    no; neither; nor; {deny|denies|denied|denying}; {denies|denied} , however ,; {negative|neg|neg.|-ve} for; {|is|was|are|were|came back|returned} {|otherwise|also|all|completely|entirely|essentially} negative {|so far|thus far|to date} for
    {no|without|w/o} {|any|clear|definite|convincing|radiographic|clinical|other|further} ${EVIDENCE} {of|for|to suggest|suggestive of|concerning for|suspicious for|consistent with}
    {${NOT.slice(1, -1)}|never} ${ADVERB} ${SHOWS}; {${NOT.slice(1, -1)}|never} ${ADVERB} ${HAS}; ${NOT} {appear|appears|seem|seems} to {have|be|show|represent}; ${NOT} {known|found|noted|felt|thought|believed} to {have|be|represent}
    ${NOT} {|really|currently} {believe|think|feel|suspect} {|that} ${PERSON} {|has|had|is|was|are|represents}; ${NOT} {aware of|associated with|accompanied by|complicated by|bothered by|troubled by}; {not|never} {|been} diagnosed with; never been told {|that} {he|she} {has|had}; ${NOT} {appear|seem} to cause; not {|been} able to {detect|find|identify|see|feel|palpate|elicit|appreciate}
    {fails|failed|fail|failing|unable|could not|couldn't|cannot|can not|can't} {|to} {show|reveal|demonstrate|identify|detect|elicit|find|appreciate|palpate|see|hear|visualize|visualise|reproduce|disclose|feel a|feel any}
    nothing {|else} to {suggest|indicate|support|point to}; {not|never} {consistent with|suggestive of|suspicious for|concerning for|indicative of|diagnostic of|compatible with|positive for}; inconsistent with; ${NOT} meet {|the} criteria for
    negative {|in detail} {|,} {|and} {specifically|particularly|in particular|especially} for; {never|not} been told of; {nobody|no one|no-one} {|in the family} {with|has|had}
    {none|neither} of; at no {time|point}; {|pertinent|relevant} negatives; negative {with respect to|with regard to|regarding|as far as|including|in terms of}; {unremarkable|normal|unrevealing|nonreactive|non-reactive|clear|noncontributory} for
    {culture|node|smear|antibody|guaiac|heme|troponin} negative for; {no|without} {|any|recent|significant} {change|changes} in {|his|her} {vision|visual acuity|hearing|bowel|bladder|appetite|weight|voice|speech|mental status|urination|stool|stools}
    {deny|denies|denied} {|any} {recent|other|significant} {change|changes} in; {^|,|.|:} {neg|negative} :; negative {history|hx|signs|evidence|workup|work-up|evaluation|testing|test|study|screen|exam|examination|scan|ct|ultrasound} {of|for}; lack of {|any|radiographic|clinical} evidence {of|for}`,
  ),
  group(
    'Negation, near',
    'absent',
    'before',
    6,
    `
    without; w/o; w/out; nil; {absence|free|devoid|cured} of; {uninvolved|not involved} by; not in {any|acute}; {is|was|now} rid of; free from; {no|not} {|any} longer; {ruled|rules} {|him|her|them} out {|for}; {has|have|had|effectively|which|this} excluded; excludes; r/o'd; , excluding
    {resolution|disappearance|eradication|cessation} of; {complete|full} {healing|regression|remission|recovery|clearing|clearance} {of|from}; {argues|argue|arguing|speaks|evidence} against; rather than`,
  ),
  group(
    'Not',
    'absent',
    'before',
    3,
    `${NOT}; never; {not|never|no longer} {|currently|been|presently} {taking|using|on|receiving|take|use|require|need|receive|undergo|undergone}; {declined|declines|refused|refuses}; nothing; sans`,
  ),
  group(
    'Negation, next word',
    'absent',
    'before',
    1,
    `absent; {lack|clear} of; {lacks|lacking|lacked}; zero {|episodes of}; recovered from; cleared of; {ø|∅}; {negative|neg|-ve}`,
    true,
  ),
  group('Resolved', 'absent', 'before', 0, `resolved {|problems|issues|diagnoses|hospital problems}`, true),
  group(
    'Negation, after',
    'absent',
    'after',
    6,
    `
    ${BE} {|effectively|definitively|subsequently|later|now|since|also|essentially|therefore} {ruled out|excluded}; {is|was|are|were|has been|have been|remains|remain} {|all|both|each|also|completely|notably|specifically|now} {absent|denied|lacking}
    ${BE} {not|never|no longer} ${FINDING_OF} ${SEEN}; {isn't|wasn't|aren't|weren't} ${SEEN}; {has|have|had} {not|never} been ${SEEN}; {does|do|did} not {appear|seem} to be ${SEEN}
    {|,} {|which|that|but|but this|and this|however , this|but it} {has|have|had|is|was|are|were} ${WHOLLY} ${GONE}; {|,} {|which|that|but|but this} ${WHOLLY} ${GONE} {$|.|,|)|with|after|on|by|and|within|over|in|without|prior|at|spontaneously|completely|following}
    {|,} {which|that|but} ${WHOLLY} ${GONE}; {went away|subsided|disappeared|abated|vanished}; {has|have|had|is|was|are|were} ${WHOLLY} {gone|long gone|settled|cured|corrected|abolished|eradicated|disproved|disproven|refuted|discounted} {$|.|,|and|with|after|by|on|now|completely}; {has|have} {|since|subsequently|now|completely} {healed|stopped|ceased}; {has|have|had} ${WHOLLY} cleared; had {stopped|ceased}
    {|,} {but|which} {|this|it} {is|are} no longer present; did not {recur|develop|occur|return}; {has|have} not {recurred|returned|occurred}; {could not|cannot|can't} be {elicited|seen|found|identified|detected|demonstrated|felt|palpated|appreciated|visualized|visualised|reproduced}
    {is|was|are|were|has been|have been|had been|came back|come back|returned|remains|remained|remain} {|all|both|also|subsequently|again|reportedly} {negative|neg|-ve|nonreactive|non-reactive|undetectable}
    {and|but} {found|saw|there was|there is|there were} none; and denied {it|this|them}; {he|she|they} said no ${STOP}; {|,} which {he|she|the patient} {denies|denied} ${STOP}; in error`,
    true,
  ),
  group(
    'Negation, just after',
    'absent',
    'after',
    1,
    `{negative|neg|-ve|nonreactive|non-reactive|undetectable}; absent; resolved; cleared fully; {settled|gone|denied|denies|none|nil|cleared|corrected} ${STOP}; {:|-|–} none; : {there were none|nkda|nka|no known allergies|no known drug allergies}; {x|times|:} 0 ${STOP}; x0; 0/10`,
    true,
  ),
  group('Free of it', 'absent', 'after', 0, `-free; free`, true),
  group(
    'Not done',
    'absent',
    'after',
    2,
    `${BE} {not|never} {done|performed|given|obtained|administered|started|needed|required|indicated|necessary|used|taken|taking}; ${BE} {declined|refused} {$|.|,|by|and|)}; {is|was|are|were} denied`,
  ),
];

const HELPS =
  'improve|improved|improving|help|helped|helping|helpful|relieve|relieved|alleviate|alleviated|control|controlled|respond|responded|responding|responsive|tolerate|tolerated|tolerating|change|changed|worsen|worsened|affect|affected|effective|work|worked|working|benefit|benefited|touch|resolve|resolved|settle|settled|cleared|gone|healed|healing|progressed|grown|prevent|stop|stopped|explain|better|successful';

export const falseNegations = listed(`
  {no|without} {|any} {|significant|interval|further|appreciable|real|significant interval|definite|much|substantial|long-term|lasting|marked|apparent|obvious|clinical|symptomatic|other|major|noticeable} {increase|change|changes|decrease|improvement|reduction|progression|worsening|relief|response|growth in size|benefit|help|effect|resolution|difference|success} {in|of|from|to|with|on|after|$|.}
  {no|without} {|any} {|significant|interval|further|appreciable|significant interval|substantial|much} {change|improvement|relief|benefit}; {no|little} better
  ${NOT} {|been|be|yet|fully|completely|significantly|well|adequately|really|very|much|seem to|appear to} {${HELPS}}; ${NOT} {had|have|get|gotten|noticed|notice|seen|show|shown} {|any|much|significant} {relief|improvement|benefit|response|help}; {neither|none} of {which|these|them}
  not {only|just|necessarily|surprisingly|limited to|to mention|uncommon|unusual|enough|as|much|always|too|so|well|feeling well|feel well|able to|eating|sleeping|drinking|due to his|due to her}; but not limited to; {could|can} not; ${NOT} {know|recall when|remember when|like|understand}
  {partially|partly|nearly|almost|mostly|largely|incompletely|near|almost completely|nearly completely} {resolved|gone}; {partial|incomplete|near|near complete|near-complete|nearly complete|almost complete|some|slow|ensure|confirm|document|until|for|assess|pending|awaiting} resolution of; until {|it|this} {is|has|are|have} resolved
  gram{| |-}{negative|neg}; {triple|rh|er|pr|her2|neu|receptor|culture|node|coagulase|coag|oxidase|catalase|lactose|factor|antibody|smear|false|troponin|guaiac|heme}{ |-}negative; negative {pressure|inspiratory|balance|fluid balance|deflection}
  no-{reflow|show|touch}; no {doubt|matter|question|guarantee|guarantees}; not to; without {contrast|iv contrast|intravenous contrast|success|delay}; without {difficulty|difficulties|incident|issue} {and|,|but|.}; {whether|with} {or|and} {not|without}; no.; no {less|more|fewer} than; {no one|no-one}
  no {|clear|obvious|known|definite|other} {cause|explanation|source|reason|trigger|etiology|aetiology} for; {refused|declined|refuses|declines} to
  {sugar|gluten|lactose|caffeine|fat|latex}{ |-}free; free {air|fluid|water|t4|t3|flap|wall|edge|intraperitoneal|fragment|gas|light}; {did|does} not return until; never {smoker|smoked|drinker}; nil {by mouth|per os|of note|else}; nothing by mouth; not {compliant|adherent|aware of the cause of}
  {not|never} {|been} {hospitalized|hospitalised|admitted|intubated|treated|seen|evaluated} for; in the absence of {treatment|therapy}`);
