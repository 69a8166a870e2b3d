// The cues for status that Chartmark comes with. They are the plain cases, since a cue overrules the classifier.
import type { CueSet, EntityKind, StatusGroup } from '../../../contract/rules.ts';
import { listed } from '../built-in-cues.ts';

const BE =
  '{|is|was|are|were|has been|have been|had been|will be|should be|to be|being|is being|was being|are being|remains|remained}';
const THEN =
  '{|now|then|also|all|both|since|later|therefore|thus|subsequently|eventually|initially|recently|currently|still|already|temporarily|permanently|briefly|gradually|successfully|slowly}';
const NOT =
  "{not|never|don't|doesn't|didn't|hasn't|haven't|hadn't|isn't|wasn't|aren't|won't|shouldn't|cannot|can't}";
const CLAUSE = '{^|:|;|,|and|then|but|please}';
const END = '{$|.|,|;|)|]}';
const DRUGS = '{medications|medication|meds|medicines|drugs|prescriptions|orders|therapies|treatments}';

function group(
  name: string,
  status: StatusGroup['status'],
  side: StatusGroup['side'],
  reach: number,
  phrases: string,
  kinds: EntityKind[] = ['treatment', 'test'],
): StatusGroup {
  return { name, status, side, reach, kinds, phrases: listed(phrases) };
}

const cues: StatusGroup[] = [
  group(
    'Not allergic',
    'not-taken',
    'before',
    2,
    `{not|isn't} allergic to; {no|denies} {|any|known} {allergy|allergies} to`,
    ['treatment'],
  ),
  group(
    'Allergic to',
    'allergy',
    'before',
    2,
    `
    {allergic|allergy|allergies|intolerant|intolerance|intolerances|hypersensitive|hypersensitivity|anaphylaxis|anaphylactic} {to|of}
    {allergic|adverse|anaphylactic|bad|severe|a} {reaction|reactions} to; {allergy|allergies|intolerances|allergen|adr|adrs} {:|-|include|includes}
    {nkda|nka|allergies} {except|other than|apart from|besides} {|for|to}`,
    ['treatment'],
  ),
  group(
    'Allergy, after',
    'allergy',
    'after',
    0,
    `{allergy|allergies|allergic|intolerance|intolerant|hypersensitivity}`,
    ['treatment'],
  ),
  group('Allergy, within', 'allergy', 'within', 0, `{allergy|intolerance} $`, ['treatment']),
  group(
    'Held, after',
    'held',
    'after',
    1,
    `
    {|which} ${BE} ${THEN} {|being} {held|withheld|paused|suspended|on hold|put on hold|placed on hold|kept on hold}
    {is|was|are|were|has been|have been} temporarily {stopped|discontinued}; {stopped|discontinued} temporarily; {will|should|to|can|may} be {resumed|restarted}; hold $
    {:|-|–|—|,|(} {|continue to|will|please} {hold|holding|withhold|pause} {$|.|,|;|)|until|for now|today|while|given|due to|in|pending|before|prior to}`,
    ['treatment'],
  ),
  group(
    'Stopped, after',
    'stopped',
    'after',
    1,
    `
    {|which} ${BE} ${THEN} {stopped|discontinued|ceased|withdrawn|d/c'd|d/c ' d|dc'd|dc ' d|d/ced|dced|weaned off|tapered off|titrated off|turned off|weaned to off}
    {:|-|–|—|,|(} {|will|please} {stop|discontinue|d/c|dc} ${END}
    {|course} ${BE} {completed|finished} {$|.|,|;|)}; {is|was|are|were|has been|have been} ${THEN} removed; removed {$|.|,|;|on|today|yesterday}
    {|,} {which|but|that} {he|she|they|i|we|the patient} {|has|have|had} ${THEN} {stopped|discontinued|quit} {$|.|,|;|it|this|them|because|due to|after|in|on|taking it|taking this|taking them}
    {stop|inactive} $
    {no longer taking|no longer takes|no longer using} ${END}`,
    ['treatment'],
  ),
  group(
    'Not taken, after',
    'not-taken',
    'after',
    1,
    `
    ${BE} ${THEN} {not|never} {|been|be} {done|performed|given|obtained|administered|started|initiated|needed|required|indicated|necessary|used|taken|recommended|advised|prescribed|filled|warranted|ordered|checked|pursued|attempted|sent|an option}
    {has|have|had|should|will|must|could} not {been|be} {done|performed|given|obtained|administered|started|needed|required|used|taken|filled|checked}
    ${BE} ${THEN} {declined|refused|contraindicated|avoided|omitted|cancelled|canceled}
    {|was|were} {offered|recommended|discussed|advised|prescribed} {|,} {but|and} {|he|she|they|the patient|patient|pt|was} {declined|refused|declines|refuses}
    {|,} which {he|she|they|the patient} {declined|refused|declines|refuses}; {patient|pt} {declined|refused|declines|refuses|not taking} ${END}; {not taking|refuses|declines} ${END}
    {:|-|(} {|patient|pt} not taking; {|was|were} {|prescribed|ordered} but {never|not} {filled|started|taken|given|done|picked up}`,
  ),
  group(
    'Planned, after',
    'planned',
    'after',
    2,
    `
    ${BE} ${THEN} {planned|postponed|rescheduled|booked|arranged|recommended|advised|considered|proposed}; {is|was|are|were|has been|have been|will be|to be} ${THEN} scheduled; scheduled {for|on|next|tomorrow|in}
    {will|is to|are to|should|can|may} {|also|then} be {done|performed|obtained|ordered|started|checked|drawn|repeated|placed|initiated|rechecked|prescribed}`,
  ),
  group(
    'Held',
    'held',
    'before',
    2,
    `
    {hold|holding|held|withhold|withholding|withheld|pause|paused|pausing|suspend|suspended}; on hold; held by {provider|prescriber|pharmacy}; temporarily {stop|stopped|discontinue|discontinued}
    {continue|continued|continuing} {to hold|holding|to withhold}`,
    ['treatment'],
  ),
  group(
    'Stopped',
    'stopped',
    'before',
    2,
    `
    {stop|stops|stopped|stopping|discontinue|discontinues|discontinued|discontinuing|cease|ceased|quit|d/c|d/c'd|d/c ' d|d/ced|dc|dc'd|dc ' d|dced} {|taking|using|use of|the use of}
    {discontinuation|cessation} of; {weaned|tapered|taken|came|come|went|titrated|been|now|is|was|remains|stay|wean|taper} off {|of}; weaned from; {,|^|currently|presently} off
    ${NOT} {restart|resume}; ${BE} ${THEN} {weaned|tapered|titrated} off
    no longer {on|taking|takes|take|using|uses|use|needs|requires|requiring|receiving}
    {switch|switched|switching|change|changed|changing|transition|transitioned|converted|convert} {|him|her|over} from
    {completed|finished} {|a|the|his|her} {|full} {course|courses|treatment} {of|with}; finished
    {previously|formerly} {on|took|taking|used|tried|treated with}; used to {take|use|be on}; failed {|a trial of|trials of|treatment with|therapy with}`,
    ['treatment'],
  ),
  group(
    'Not taken',
    'not-taken',
    'before',
    1,
    `
    {avoid|avoids|avoided|avoiding|avoidance of|refrain from|abstain from|stay away from} {|taking|using|use of|the use of}
    {refuse|refuses|refused|refusing|decline|declines|declined|refusal of} {|to take|to start|to have|to use|to undergo|to try|the use of}
    ${NOT} {|currently|yet|presently|ever|been|be|to|yet been} {take|takes|taking|taken|took|use|uses|using|used|start|started|started on|receive|received|receiving|give|given|tried|undergone|need|needed|require|required|requiring|want|tolerate|fill|filled|recommend|prescribe|prescribed}
    {not|never|isn't|wasn't} {|currently|presently|been} on; never had; {denies|denied} {|ever} {taking|using|use of|the use of}
    no {need|indication|role|plan|plans|requirement} {for|to start}; not {a|a good|an ideal} candidate for; not {interested in|eligible for}; {contraindication|contraindications} to
    {ran|run|running} out of; {noncompliant|non-compliant|nonadherent|non-adherent|not compliant|not adherent|noncompliance|non-compliance|nonadherence|non-adherence} {with|to}
    {hold|holding|held} off {|on}; {instead of|rather than|in place of}; unable to {take|afford|tolerate}; {decided|advised|recommend|recommended} against`,
  ),
  group(
    'No treatment',
    'not-taken',
    'before',
    0,
    `{no|denies|denied|nil} {|prior|previous|history of|recent|further|more|current|regular}`,
    ['treatment'],
  ),
  group(
    'Planned',
    'planned',
    'before',
    1,
    `
    {scheduled|booked|listed|due|planned|plan|plans|planning|waiting list|waitlisted|referred|refer|referral} for
    {scheduled|plan|plans|planning|planned|going|due} to {undergo|have|start|begin|get|obtain|perform|do|order|check|repeat|receive}
    {will|we'll|i'll} {|also|then|likely|probably|now} {order|obtain|check|recheck|repeat|schedule|arrange|get|send|start|begin|initiate|undergo|need|perform|plan|try|draw|add|proceed with}; will be {started|placed|put} on; plan is to {give|start|obtain|perform|do}
    {consider|considering|recommend|recommends|recommended|suggest|advise} {|starting|adding|a trial of|trying|obtaining|to start}
    {may|might|could} {|also|eventually} {require|benefit from}; would benefit from; {awaiting|upcoming}; {pre-op|preop} for; ${CLAUSE} {schedule|arrange|order|obtain|book}`,
  ),
  group('Ordered', 'planned', 'after', 0, `{is|are|has been|have been} ordered`, ['test']),
  group('Due', 'planned', 'before', 0, `${CLAUSE} {check|recheck}`, ['test']),
  group(
    'Taken or done, after',
    'active',
    'after',
    1,
    `
    {|is|was|are|were|has been|have been|had been} ${THEN} {continued|resumed|restarted|started|initiated|begun|given|administered|performed}
    {was|were} {|then} {used|placed|applied|inserted|introduced|injected|advanced}
    {will|should|to} be continued; {is|was|are|were|has been|have been|should} {not|never} {|be} {stopped|held|discontinued}`,
  ),
  group(
    'Result',
    'active',
    'after',
    0,
    `
    {showed|revealed|demonstrated|reveals|demonstrates}; {|is|was|are|were|came back} {negative|positive|normal|unremarkable}; {did|does} not {show|reveal|demonstrate}`,
    ['test'],
  ),
  group(
    'Taken or done',
    'active',
    'before',
    1,
    `
    {continue|continues|continued|continuing} {|on|with|taking|to take|using|to use}; {resumed|restarted|takes|underwent|remains on|maintained on|status post|s/p}
    {is|currently|still|now} {on|taking|using}; {tolerates|has tolerated|can take|can tolerate}; while {on|taking|using}; in {favor|favour} of; replaced {by|with}; {^|:|;} {start|started|begin|take|resume|restart} {|taking|on}; {was|were|been} {started on|given}
    {switched|changed|transitioned|converted} {|him|her|over} to
    {consider|considering|discussed|may|might|could|would|may need to|about|whether to|before|wants to|would like to|hopes to|unable to} {stop|stopping|discontinue|discontinuing|hold|holding|switch from|switching from|changing from}
    ${NOT} {take|use|exceed} more than; ${NOT} {|to} {stop|stopped|discontinue|hold|miss|missed|skip|be taken off|come off} {|taking|using}; {no|without} {change|changes|improvement|relief|response|benefit|problems|issues|side effects} {in|to|with|from|on}`,
    ['treatment'],
  ),
  group(
    'Allergy lists',
    'allergy',
    'heading',
    0,
    `^ {|drug|medication|known|known drug|food and drug} {allergy|allergies|allergen|allergens|intolerances|adverse reactions|adverse drug reactions|adr|adrs} {$|(|list|to}`,
    ['treatment'],
  ),
  group('Lists of what is held', 'held', 'heading', 0, `{held|hold|paused|pause|withheld|suspended}`, [
    'treatment',
  ]),
  group(
    'Lists of what is stopped',
    'stopped',
    'heading',
    0,
    `
    {stop|stopped|discontinue|discontinued|ceased|inactive|no longer}; {previous|past|former|failed|completed} ${DRUGS}; ${DRUGS} {|previously} tried`,
    ['treatment'],
  ),
  group(
    'Lists of what is not taken',
    'not-taken',
    'heading',
    0,
    `{avoid|declined|refused|contraindicated}; {not|don't} {take|taking|use|given|administered}`,
  ),
  group(
    'Lists of what is planned',
    'planned',
    'heading',
    0,
    `
    {planned|proposed|future|upcoming|recommended} {procedure|procedures|operation|surgery|tests|labs|imaging|orders|studies}; {procedure|operation|surgery} {planned|proposed}`,
  ),
];

const falseCues = listed(`
  {hold|holding|withhold} {parameters|parameter|if}; {hold|withhold} for {sbp|hr|bp|systolic|heart rate|sedation|rr|loose stools|diarrhea|map}
  declined {to|from|slightly|significantly|steadily}; {has|have} declined {$|.|,}; scheduled and; then stop {$|.}
  {to|and} stop {smoking|drinking|bleeding|the bleeding}; {stop|stopped|quit} {smoking|drinking|by|breathing|working}; {stop|end} date; {d/c|dc} {home|to|on|with|meds|medications|summary}
  no {contraindication|contraindications} to; {|seasonal|environmental|nasal} allergy {medication|medications|medicine|shots|season|symptoms|testing}; {for|treat|seasonal} {|his|her} {allergy|allergies}
  {allergies|allergy} {and|&|/} ${DRUGS}; ${DRUGS} {and|&|/} allergies; allergy {and|&|/} immunology; breath {hold|holding}; {|was|were|is} {|then} held in {place|position}; pressure was held`);

const scopeEnds = listed(`
  {but|however|although|though|except|besides|instead|for|because|since|despite|until|unless|while|whereas|so|after|before|when|if|who|which}; {other than|apart from|due to|prior to}
  {start|started|starting|begin|began|add|added|give|gave|try|switch|switched|increase|increased|decrease|decreased|reduce|reduced}; {he|she|they|we|i}`);

export const statusCues: CueSet<StatusGroup> = { cues, falseCues, scopeEnds };
