// The cues for time that Chartmark comes with, after ConText's temporality. A cue overrules the classifier.
import { entityKinds, type CueSet, type EntityKind, type TimeGroup } from '../../../contract/rules.ts';
import { listed } from '../built-in-cues.ts';

const HISTORY = '{history|hx}';
const SHORT_TIME = '{hour|hours|day|days|week|weeks|month|months|d|wk|wks|mo|hr|hrs}';

function group(
  name: string,
  historical: boolean,
  side: TimeGroup['side'],
  reach: number,
  phrases: string,
  kinds: EntityKind[] = [...entityKinds],
): TimeGroup {
  return { name, historical, side, reach, kinds, phrases: listed(phrases) };
}

const cues: TimeGroup[] = [
  group(
    'The past, within',
    true,
    'within',
    0,
    `
    ^ {|a|the|his|her|no} {prior|previous|remote|old|former|childhood}; ^ past {|medical} ${HISTORY}; ${HISTORY} of; {h/o|s/p|status post}; ${HISTORY} $; in the past; years ago`,
  ),
  group(
    'Long ago',
    true,
    'after',
    4,
    `
    {year|years|yr|yrs|decade|decades} {ago|back|earlier|previously|prior}; in the {|distant|remote} past {$|.|,|;|)|and|but|with|which|for|that|without}
    {as a|when he was a|when she was a} {child|teenager|baby|kid|teen|young adult}; as an {infant|adolescent}; {in|during} {|his|her} {childhood|infancy|youth|adolescence|teens|twenties|thirties|forties|high school}; at {|the} age`,
  ),
  group('History, after', true, 'after', 0, `${HISTORY} {$|.|,|;|)}; by history`),
  group(
    'This illness',
    false,
    'before',
    6,
    `
    ${SHORT_TIME} {|'|'s|-long|long} {history of|hx of|h/o|hx|history}; {1|2|3|4|5|6|8|10}/{7|52|12} {history of|hx of|h/o|hx|history}
    {presents|presenting} {|today|now} with; {complains|complaining} of; {c/o|o/e}
    recent ${HISTORY} of; {hours|days} of; {evaluate|assess} for; {rule out|r/o}; now with`,
    ['problem'],
  ),
  group(
    'Lately',
    false,
    'after',
    2,
    `since {yesterday|this morning|last night|monday|tuesday|wednesday|thursday|friday|saturday|sunday}
    {in|over|for} the {past|last} {|few|several|couple of|two|three|2|3|24|48} {hours|day|days|week|weeks}`,
  ),
  group(
    'History of',
    true,
    'before',
    4,
    `
    ${HISTORY} {|is|was} {|also|otherwise} {of|significant for|notable for|remarkable for|positive for|pertinent for|includes|including|included|consists of|negative for}; {h/o|hx}
    {past|previous|prior} {|medical|surgical|psychiatric|cardiac} ${HISTORY}; {medical|surgical|family} ${HISTORY}; {pmh|pmhx|psh|pshx|fhx|fh}; background of`,
    ['problem', 'treatment'],
  ),
  group(
    'Prior',
    true,
    'before',
    1,
    `{prior|previous|remote|former}; past episodes of; {previously|formerly} {had|on|took|used|tried|underwent|treated with|treated for|diagnosed with|admitted for|admitted with|hospitalized for}; used to {take|use|have|be on}`,
    ['problem', 'treatment'],
  ),
  group('Status post', true, 'before', 2, `{status post|status-post|s/p}`),
  group(
    'Present problems',
    false,
    'heading',
    0,
    `problem list; {active|current} {problems|diagnoses|issues}`,
  ),
  group(
    'Past history',
    true,
    'heading',
    0,
    `
    {past|previous|prior} {|medical|surgical|psychiatric|obstetric|ocular} {history|hx|illnesses}; {medical|surgical|family} ${HISTORY}; {pmh|pmhx|psh|pshx|fhx}`,
    ['problem'],
  ),
  group(
    'Past operations',
    true,
    'heading',
    0,
    `{surgical|family} ${HISTORY}; {past|previous|prior} {surgeries|operations|procedures}; {psh|pshx}`,
    ['treatment'],
  ),
];

const falseCues = listed(`
  ${HISTORY} of {|the} {present|presenting|current} {illness|complaint|problem}; ${HISTORY} {and|&} {physical|exam|examination}; {clinical|interval|brief|natural} ${HISTORY}
  prior to; {prior|previous} {study|studies|exam|examination|film|films|visit|note|day|night|week|evening}; {with|to|from|since|than} {|the} {prior|previous} {$|.|,}; {hours|days|weeks|day|week} {prior|status post|s/p}; ^ hx {:|$}`);

const scopeEnds = listed(`
  {but|however|although|though|except|which|who|whom|now|currently|today|presently|recently|because|when|here|with|for}
  {presents|presented|presenting|admitted|comes|came|returns|referred|transferred|seen|brought|found|developed|developing|complains|complained|reports|denies|noted|being|undergoing|scheduled}
  {and|,} {new|recent|acute|worsening|increasing|increased|progressive|persistent|ongoing|complaints of}; {evaluate|evaluation|assess|rule out|r/o|question|concern|concerning|suspected|possible}
  {year|years|yr} {history of|hx of|h/o}; {began|started|onset|since|first}; , no
  {and|,} {he|she|they|the patient|patient|we|i|there|is|was|has}`);

export const timeCues: CueSet<TimeGroup> = { cues, falseCues, scopeEnds };
