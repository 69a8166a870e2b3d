// The cues that Chartmark comes with, in the manner of ConText. A line holds several phrases, between semicolons.
import type { CueGroup } from '../../contract/rules.ts';

export const listed = (text: string): string[] =>
  text
    .split(/;\s|\n/)
    .map((phrase) => phrase.trim())
    .filter(Boolean);

const BE = '{|is|was|are|were|has been|have been|had been}';
const KIN =
  'mother|father|mom|mum|dad|sister|brother|sibling|son|daughter|aunt|uncle|cousin|niece|nephew|grandmother|grandfather|grandparent|grandson|granddaughter|parent|wife|husband|spouse|partner|boyfriend|girlfriend|fiance|twin|relative|roommate|housemate|flatmate|friend|coworker|co-worker|colleague|classmate|neighbor|neighbour|donor|stepfather|stepmother|stepson|half-brother|half-sister|grandma|grandpa|grandchild|fiancee|teammate|workmate|schoolmate|cellmate|nanny|babysitter|carer|caregiver';
const TELLS =
  'reports|reported|states|stated|says|said|notes|noted|noticed|notices|describes|described|denies|found|brought|called|feels|thinks|witnessed|observed|spotted|mentions|recalls|is concerned|is worried|was concerned|at bedside|at the bedside|who noticed|who reports|has noticed|has noted|helps|manages|adds|explains|confirms|believes|saw|tells|told|has observed|has seen|became concerned|is anxious|asks|asked|drove|accompanied|was present|was informed|was told|was updated|updated|aware|informed|provides|gives the history';

function group(
  name: string,
  assertion: CueGroup['assertion'],
  side: CueGroup['side'],
  reach: number,
  phrases: string,
  findingsOnly = false,
): CueGroup {
  return { name, assertion, side, reach, findingsOnly, phrases: listed(phrases) };
}

export const cues: CueGroup[] = [
  group(
    'Denied of the family',
    'absent',
    'before',
    6,
    `{no|denies|denied|negative|without} {|any|known|significant} {family history|family hx|fhx|fh}`,
  ),
  group(
    'Warnings',
    'hypothetical',
    'before',
    12,
    `
    if; if {he|she|you|they|the patient|patient|pt} {gets|get|develops|develop|becomes|become|feels|feel|has|have|is|are|reports|complains of}; unless; in case {|of}; in the event {of|that}; should {you|he|she|they|there|the patient|patient|any|it|this}
    {return|come back|call|phone|ring|contact|notify|reattend|re-attend|page|alert|inform|rtc|rted} {|the|your|our} {|us|me|office|clinic|ward|team|doctor|gp|md|surgeon|nurse|provider|physician|hospital} {|immediately|urgently|promptly|sooner|straight away|right away} {for|with|about}
    {to|please|should|must} report; report {any|new|immediately}; {hold|stop|discontinue} for; in the case of; were {he|she|they} to
    {return|come back|go} {|immediately} {|to} {|the} {|ed|er|emergency department|emergency room|clinic|hospital|a&e} for
    call {|the|your|our} {|office|clinic|doctor|surgeon|physician|provider|md|911|999|us} for
    notify {|the|your} {md|provider|doctor|physician|surgeon|team} {for|of}
    seek {|immediate|urgent|emergency|prompt} {|medical} {attention|care|help|advice|review}
    return precautions; {safety net|safety-net|safety netting|safety-netting|safety-netted|safety netted}; {warning|red flag|red-flag} {signs|symptoms} {of|include|including|such as}
    {hold|withhold|stop|discontinue} {|it|this|the dose|*ol|*il|*in|*ine|*ide|*one} for; low threshold {for|to}; {any|a} future; future {episode|episodes} of; {prn|as needed|as required} {medications|meds}`,
  ),
  group(
    'What may come',
    'hypothetical',
    'before',
    6,
    `
    {watch|watching|monitor|monitored|monitoring|observe|look out|watch out|be alert|be vigilant} {|closely|carefully|him|her|patient|overnight} for
    {risk|risks|chance|chances|danger|potential|likelihood|threat} {of|for}; {prone|susceptible|vulnerable|predisposed|predisposes} to; {surveillance|observation|vigilance} for; {consented|consent} {for|included|including|covered}; {possible|potential|common|serious} {complications|side effects|risks} {|include|including|such as|are}; {to|and|or} {reduce|minimize|minimise|lower|decrease|limit} {the|his|her} {chance|risk}; {to ward off|to stave off|to pre-empt|to forestall}; in anticipation of; on standby for; {risk|risks|complications} {|discussed|explained|were discussed|were explained} {|,} {include|includes|included|including|such as}
    {to|and} {prevent|avoid}; {prevention|avoidance} of; {prophylaxis|prophylactic|protect|protection} {for|against}; {|to} guard against
    {may|might|can|could|will|would|likely to|expected to} {|also|sometimes|occasionally|rarely|eventually|later|well|go on to|ultimately} {cause|develop|progress to|predispose to|produce|bring on|expect|become|end up with|experience|lead to|result in|notice|need|require|precipitate|trigger|get|feel}
    {warned|cautioned|counseled|counselled} {|her|him} {about|of|regarding|that}; side effects {include|including|such as|can include|may include}; {anticipate|anticipated|expect}; {at|on} {|the} {first|earliest} {sign|onset} of; {educated|advised|taught|instructed} {on|about|regarding} {|the} {signs|symptoms|signs and symptoms} of
    {risks|complications} {|were} {discussed|explained}; {possible|potential|common|expected} side effects {|of}; {on course|headed|heading} for; {frightened|afraid|scared|fearful|fear|worried} {of|about} {|one day|ever} {getting|developing}
    {could|might|may} {go into|end up in|suffer|sustain}; {so as|in order} not to; lest`,
  ),
  group(
    'As needed',
    'hypothetical',
    'before',
    2,
    `{prn|p.r.n.|p.r.n|as needed|as required|when required|as necessary|if needed|when needed} {|for}`,
    true,
  ),
  group(
    'What may come, after',
    'hypothetical',
    'after',
    1,
    `
    {prophylaxis|ppx|prevention|precautions|risk}; {may|might|can|could} {occur|develop|recur|result|follow|happen|be needed|be required|be necessary|ensue|arise|return}; should {he|she|they|you|it|this}; if {he|she|they|it|this|needed|necessary|required}; {is|are|remains} a {|known|possible|potential|recognised|recognized} {risk|complication|side effect}
    to {occur|develop|recur|arise|happen|return}; would {warrant|mean|prompt|require|necessitate|indicate|need|be a reason}; {is|are} {common|expected|to be expected|anticipated} {with|after|during|following}; , if {it|this|they} {happens|occurs|develops|recurs|returns|occur|develop}`,
  ),
  group(
    'Negation',
    'absent',
    'before',
    6,
    `
    no; not; never; without; w/o; nil; neither; nor; non; {deny|denies|denied|denying}; {absence|lack|free|clear} of; absent; {negative|neg|-ve} for
    {isn|wasn|aren|weren|doesn|didn|don|hasn|haven|hadn}'t; {no|not} {|any} longer; {ruled|rules} out {|for}; {excluded|excludes}; {resolution|disappearance} of; resolved; cured of
    {fails|failed|unable|could not|cannot} {|to} {show|reveal|demonstrate|identify|detect|elicit|find|appreciate|palpate|feel|see|hear|visualize|visualise|reproduce}; none; {lack|lacks|lacking|lacked}; zero; devoid of; {cleared|recovered|eradication|clearance} {of|from}; {unremarkable|normal|unrevealing|nonreactive|non-reactive} for; {argues|argue|evidence} against; rather than
    {no|without|w/o} {|any|clear|definite|convincing|radiographic|clinical|other|further} {evidence|signs|sign|symptoms|features|findings|suggestion|indication|concern|suspicion} {of|for|to suggest|suggestive of|concerning for|suspicious for|consistent with}
    nothing to suggest; {not|never} {consistent with|suggestive of|suspicious for|concerning for|suggest|felt to be|thought to be|felt to have|thought to have}; {declined|declines|refused|refuses}; neg; {|is|was|are|were|came back|returned} negative for; at no {time|point}
    nothing to {indicate|support|point to}; {|pertinent|relevant} negatives; (-); rid of; {complete|full} {healing|regression|remission|recovery} {of|from}; negative {with respect to|with regard to|regarding}; {does|did|do} not {report|describe|endorse} {|any}`,
  ),
  group(
    'Negation, after',
    'absent',
    'after',
    3,
    `
    ${BE} {|effectively|definitively|subsequently|later|now|since} {ruled out|excluded}; ${BE} absent; ${BE} denied; -free; free
    ${BE} {not|never|no longer} {seen|present|identified|found|noted|detected|appreciated|observed|demonstrated|visualized|visualised|evident|reported|elicited|heard|palpable|palpated|apparent|confirmed|isolated|an issue|a feature}
    {|has|have|had|is|was|are|were} {|now|since|completely|fully|all|entirely} {resolved|cleared|subsided|disappeared|gone|settled|abated}; did not {recur|develop|occur}; {has|have} not recurred
    {|came back|come back|returned} ${BE} {|all|both|also} {negative|neg|-ve|nonreactive|non-reactive|undetectable}; {:|-|?} {no|none|nil|absent|denies|denied|never} {$|.|,}; ${BE} {cured|eradicated|disproved|disproven|refuted|discounted}; {has|have} {healed|stopped|ceased|gone away}
    ${BE} {not|no longer} {visible|detectable|demonstrable|audible|discernible|appreciable|felt|shown|reproduced}; {could not|cannot|can't} be {elicited|seen|found|identified|detected|demonstrated|felt|palpated|appreciated|visualized|visualised}
    {are|were} {all|both|each} {denied|absent|excluded|ruled out}; {and|but} {found|saw|there was|there is|there were} none; in error; (-)`,
    true,
  ),
  group(
    'Not done',
    'absent',
    'after',
    2,
    `${BE} {not|never} {done|performed|given|obtained|administered|started|needed|required|indicated|necessary|used}; ${BE} {declined|refused}`,
  ),
  group(
    'Other people',
    'associated_with_someone_else',
    'before',
    12,
    `
    {${KIN}}{|s}; {children|kids|family member|family members|household member|household members|household contact|household contacts|sick contact|sick contacts}
    {family history|family hx|fam hx|fhx|fh|f/h}; {maternal|paternal|familial|parental} {history|hx}; others; {another|other|fellow} {resident|residents|child|children|student|students|passenger|passengers|people|pupils}; {source|index} {patient|case}; {his|her|their} {child|baby|infant|toddler|family}; {someone|several people|everyone|a contact|close contact}; {mgm|mgf|pgm|pgf}; {contact with|exposed to|exposure to} {someone|a person|a child|a patient|people}
    {${KIN}|family member}{|s} {|who|, who} {|has|have|had|is|was|were|recently} {tested positive for|admitted with|presented with|positive for|presenting with}; with {his|her|their} {${KIN}}{|s} {|,} who {has|have|had}
    {family history|family hx|fhx|fh} {|is|was} {significant|notable|positive|remarkable} for; {born|delivered} to a {woman|mother}; {kin|inmate|cellmate|the other driver|a stranger}`,
  ),
  group(
    'Other people, after',
    'associated_with_someone_else',
    'after',
    3,
    `
    {in|of|affects|affected|affecting|among|killed|claimed} {|his|her|their|the|a|an|both|two|three|four|several|multiple|many|one|one of his|one of her|both of his|both of her} {|maternal|paternal|older|younger|elder|first-degree|first degree|late|male|female|identical|close} {${KIN}}{|s}
    {in|among|affects} {|several|multiple|other|many} {family members|household members|household contacts}; {going around|outbreak}; on {both sides of the family|the maternal side|the paternal side}; {:|-} {|maternal|paternal} {${KIN}}{|s} {$|.|,|(|and}
    ({|maternal|paternal} {${KIN}}; {runs|run|running} in {the|his|her|their} family; in {the|his|her|their} family; on {his|her|the} {mother's|father's|maternal|paternal} side
    in {a|his|her} {first|second|distant} cousin; {was|were} {confirmed|diagnosed|found} in {his|her|their} {${KIN}}{|s}`,
  ),
  group(
    'Doubt',
    'possible',
    'before',
    5,
    `
    {possible|possibly|probable|probably|likely|unlikely|questionable|presumed|presumably|presumptive|suspected|suspect|equivocal|potential|perhaps|maybe|doubt|query|poss|prob|susp|?}
    {rule out|r/o|to exclude|rule-out}; {likely|probably|possibly|presumably|may be|could be|might be|thought to be|felt to be|believed to be|suspected to be|presumed to be|presumed|thought|felt|perhaps} {due to|secondary to|related to|caused by|attributable to|2/2|from}; {believed|thought|felt|presumed|suspected} to; either; {suspects|suspecting|suspicion|wonder|wondering|wondered|queried|question|questioned|consideration of|hint of|hints at|apparent|indeterminate for|equivocal for|provisional|tentative|working diagnosis|improbable|doubtful|conceivably}; {empiric|empirical|empirically} {|treatment|therapy|treated|covered|coverage|cover|antibiotics} for; {compatible with|could be consistent with|points to|points towards|pointing to}; {may|might|could} {|also} {suggest|signify|mean|point to|be due to}; {think|thinks} {this|it|he|she} {is|has}; {cannot|can not|can't|could not|unable to|does not|do not|did not|difficult to} {|entirely|completely|fully|definitively} {exclude|rule out}
    {concern|concerns|concerning|suspicious|suspicion|worrisome|worrying|worried|concerned} {for|of|about|that|is for}; c/f; {suggestive|question|possibility} of; {suggest|suggests|suggesting|favor|favors|favored|favour|favours|favoured|favoring|favouring}
    {may|might|could} {|also|well} {be|have|represent|reflect|indicate|suggest}; {thought|felt|believed|appears|appear|seems} to {be|have|represent|reflect}; {consider|considering|considerations}
    {differential|differentials|ddx|d/dx}; {versus|vs|vs.}; {evaluate|evaluation|eval|assess|assessment|workup|work-up|work up|screen|screening|test|testing|look|check} for
    {unclear|uncertain|not clear|unsure|not sure|unknown} {if|whether}; whether
    {provisional|working|presumptive|tentative|likely|possible} {diagnosis|diagnoses}; {not|un} {convinced|persuaded}; {hint|hints|hinting} at; {empirically|empiric therapy|empiric treatment} to cover; cannot {say|be sure|be certain|tell}; {jury is|jury is still} out on; {even|good|small|slight|fair} chance that`,
    true,
  ),
  group(
    'Doubt, after',
    'possible',
    'after',
    3,
    `
    {is|was|are|were|remains|remain|seems|appears|felt|thought|is felt|is thought|was felt|was thought|is considered|was considered} {|to be} {|also|still|very|most|more|less|highly|strongly|quite} {possible|probable|likely|unlikely|suspected|questionable|doubtful|favored|favoured|a possibility|a consideration|a concern}
    {unlikely|less likely|more likely|most likely|suspected}; {likely|probable|possible} {$|.|,}; {?|??} $; {is|was|remains} {|still} {uncertain|unclear|unconfirmed|equivocal|indeterminate|in question|in doubt|improbable|conceivable|plausible|a worry|the leading consideration|the working diagnosis|the most likely|a likely|a possible|another possibility|another consideration}; {has|have|is} yet to be {excluded|ruled out|confirmed}; {is|was} {difficult|hard|impossible} to {exclude|rule out}; {may|might|could} {explain|account for}; {cannot|can not|can't|could not} be {|entirely|completely|fully|definitively} {excluded|ruled out}; ${BE} not {|been|yet|yet been|entirely|completely} {excluded|ruled out}
    {should|must|needs to|need to|to} be {considered|excluded|ruled out}; {is|was|are|were} {|also|being} considered; {|is|are|remains|remain} {|also|high} {on|in} the differential; {may|might|could} be {present|contributing|responsible|the cause}; {versus|vs|vs.}
    {is|was|are|remains} {|certainly|also|still|quite} {conceivable|plausible}; {is|was} {felt|thought|considered} to be {less|more|most} likely; has been {mooted|suggested|raised|queried|questioned|proposed|considered}; would {explain|account for|fit}; {is|remains} {|high|top|first} {on|of} {our|the|my} list; ( to be confirmed; {|is|remains} {unproven|to be confirmed}`,
    true,
  ),
  group(
    'Allergy',
    'conditional',
    'before',
    4,
    `{allergic|allergy|allergies|intolerant|intolerance|sensitive|reaction|reacts} {to|of}; {allergy|allergies} {:|include|includes}; which {causes|gives her|gives him}; {gives|give} {her|him}; makes {her|him}
    {react|reacts|reacted} to`,
  ),
  group(
    'Conditions, before',
    'conditional',
    'before',
    2,
    `
    {exertional|positional|postprandial|post-prandial|postural|situational}; - {induced|triggered|provoked}; whenever; {he|she|pt|patient} gets; {gets|tends to get|only gets|always gets}
    {brings|bring|sets|set} {on|off}; {triggers|trigger|provokes|provoke|precipitates|precipitate|causes|produces|induces|elicits|reproduces}; *s cause; {leads|lead} to; results in; {leaves|leave} {him|her}; {breaks|comes} out in; reacts with
    enough to {cause|bring on|trigger|provoke}; without {getting|developing}`,
    true,
  ),
  group('Triggers', 'conditional', 'before', 7, `{every|each|any} time; {with|after} {each|every}`, true),
  group('Allergy, within', 'conditional', 'within', 0, `{allergy|allergies|intolerance}`, true),
  group(
    'Negation, within',
    'absent',
    'within',
    0,
    `afebrile; apyrexial; {nontender|nondistended|anicteric|atraumatic|asymptomatic $}; non-{tender|distended} $; {pain|symptom|seizure|disease}{-| }free`,
    true,
  ),
  group('Non-', 'absent', 'before', 0, `non-`, true),
  group('Should it', 'hypothetical', 'before', 0, `should`, true),
  group('Allergy, after', 'conditional', 'after', 0, `{allergy|allergic|intolerance}`),
  group(
    'Conditions',
    'conditional',
    'after',
    3,
    `
    {on|with|upon|during|after} {|any|minimal|mild|moderate|heavy|strenuous|prolonged|deep|vigorous|sudden|physical} {exertion|exercise|activity|effort|walking|ambulation|standing|climbing|stairs|bending|lifting|running|movement|inspiration|breathing|breaths|coughing|swallowing|eating|meals|chewing|urination|weight bearing|weight-bearing|position changes|sitting|lying|rising|exposure}
    {when|while|whilst} {|he|she|they|the patient} {|is|are} {lying|lies|standing|stands|walking|walks|climbing|climbs|bending|bends|exercising|exercises|running|runs|eating|eats|sitting|sits|turning|turns|supine|exposed|takes|taking|drinks|around|gets|rolling|swallowing|lifting}
    {when|whilst|while}; {on|with|upon|after|during|by} {|any|prolonged|deep|heavy|sudden|quickly} *ing; {occurs|occur|recurs|comes on|happens|appears|flares|develops|starts} {|only|mainly|mostly|usually} {with|on|after|during|when|in|if|at}; {with|after|during|on} {each|every}
    {with|on|after|during|upon|in|around} {|the|any|minimal|certain} {cold|hot|fatty|spicy|greasy|dairy|solids|solid|liquids|food|foods|a meal|large meals|heavy meals|alcohol|caffeine|stress|exposure|contact with|intercourse|sex|defecation|defaecation|bowel movements|micturition|menses|periods|menstruation|overhead|head|neck|arm|flexion|extension|abduction|rotation|valsalva|position|positional|change of|changes in|hills|inclines|sports|sport|cats|dogs|pollen|dust|heat|humid|bright|loud|laughter|light touch|use}
    only {$|.|,}; only {when|with|on|if|after|during|while|in|at}; whenever; {every|each|any} time; {brought on|triggered|provoked|precipitated} by
    w/ {exertion|activity|exercise|walking|weight bearing|weight-bearing|movement|ambulation|meals}; {follows|follow} {any|each|every}; {elicited|reproduced|induced} {by|on|with}; {has|have} only {|ever} {happened|occurred}; {is|are} {confined|limited} to {occasions|times|periods}`,
    true,
  ),
];

export const falseCues = listed(`
  {no|without} {|significant|interval|further|appreciable|real|significant interval|definite} {increase|change|changes|decrease|improvement|reduction|progression|worsening|relief|response|growth in size} {|in|of|from|to}
  not {only|just|necessarily|improved|improving|relieved|controlled|well controlled|changed|worsened|responding|responsive|tolerating|tolerated|resolved|surprisingly}
  {|has|have|had|is|did|does} not {|yet|fully|completely} {resolved|resolve|improved|improve|help|relieve|control|settled|cleared|gone}; {partially|partly|nearly|almost|mostly} resolved
  gram{| |-}negative; {triple|hiv|rh|er|pr|her2|culture|node|coagulase}{ |-}negative; no doubt; without {difficulty|difficulties|incident|issue|delay|contrast|success}; {whether|with} or {not|without}; not to mention
  no {|clear|obvious|known} {cause|explanation|source|reason|trigger|etiology|aetiology} {|for|of}; {no one|no-one}; no.
  {${KIN}}{|s} {${TELLS}}; {per|by|according to|with} {|his|her|the|their|patient's} {${KIN}}{|s}
  {sugar|gluten|lactose|caffeine|fat|latex}{ |-}free; free {air|fluid|water|t4|flap|wall}; as if; even if; {risk|risks} factors; as soon as possible; {if|when|where} possible
  {not|never} {on|taking|receiving|sought|received|had|been given} {treatment|therapy|anticoagulation|medication|medications|anything|help|advice|surgery} for; {refused|declined|refuses|declines} to; who is {his|her|their} {carer|caregiver}
  {never|non|ex} {|-} {smoker|smoked|drinker}; not {compliant|adherent|taking|bothered by|troubled by|aware of the cause of}; no {less|more|fewer} than; {cannot|can't|unable to} {work|walk|sleep|tolerate}
  {on|with|after|during|upon|by} {waking|awakening|imaging|testing|screening|scanning|questioning|morning|evening|ongoing|worsening|increasing|underlying|surrounding|accompanying|coexisting|existing|preceding|overlying|resulting|following|continuing|persisting|recurring|starting|stopping|falling|sustaining|undergoing|receiving|having|being|nursing|monitoring|staging|pending|swelling|bleeding|vomiting|wheezing|cramping|bruising|itching|tingling|scarring|thickening|narrowing|stranding|dressing|suturing|nothing|something|everything}
  {when|while|whilst} {|he|she|they|i|we|the patient|it} {*ed|was|were|fell|came|had|got|went|saw|took|woke|seen|in hospital|in the|an inpatient|on holiday|on vacation|awaiting|young|younger|a child|last|first}; likely {multifactorial|viral|bacterial|benign|chronic|related}`);

export const scopeEnds = listed(`
  but; however; although; though; except; {apart|aside} from; other than; besides; yet; nevertheless; whereas; despite; still; instead; because; since; therefore; so; hence
  {which|who} {|is|was} {showed|shows|revealed|demonstrated}; {presents|presented|presenting|admitted|comes in|came in} {|today|now} {with|for}; {complains|complained|complaining} of; c/o
  {reports|endorses|admits to|positive for|notable for|significant for} {|only}; {due|secondary} to; in the setting of; given {his|her|the|their}; for {his|her|their}; {cause|source|etiology|aetiology} {of|for}
  {and|,} {he|she|they|the patient|patient|pt|we|i|there}; {and|,} {has|had|is|was|now|remains|continues|shows|showed|developed|started|continue|underwent}; just; {he|she} gets; {with|and} {persistent|ongoing|residual|new}; the patient {has|had|is|was|herself|himself}`);
