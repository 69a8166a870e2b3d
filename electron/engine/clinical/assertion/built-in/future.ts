import type { CueGroup } from '../../../../contract/rules.ts';
import { group, listed } from './group.ts';

const VACCINE =
  'vaccine|vaccines|vaccination|vaccinations|immunization|immunizations|immunisation|immunisations|shot|shots|jab|booster|toxoid';

export const mayCome: CueGroup[] = [
  group(
    'Warnings',
    'hypothetical',
    'before',
    12,
    `
    if; if {he|she|you|they|the patient|patient|pt} {gets|get|develops|develop|becomes|become|feels|feel|has|have|is|are|reports|complains of} {|still}; let {us|me} know if {|he|she|you|they}; unless; in case {|of}; in the event {of|that}; should {you|he|she|they|there|the patient|patient|any|it|this}
    {return|come back|call|phone|ring|contact|notify|reattend|re-attend|page|alert|inform|rtc|rted} {|the|your|our} {|us|me|office|clinic|ward|team|doctor|gp|md|surgeon|nurse|provider|physician|hospital} {|immediately|urgently|promptly|sooner|straight away|right away|at once} {for|with|about}
    {to|please|should|must} report; report {new|immediately}; {^|please|to|and} report any; {hold|stop|discontinue} for; in the case of; were {he|she|they} to; {sooner|earlier} {for|with}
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
    {risk|risks|chance|chances|danger|potential|likelihood|threat} {of|for}; {prone|susceptible|vulnerable|predisposed|predisposes|predisposition} to; {surveillance|observation|vigilance} for; {consented|consent} {included|including|covered}
    {possible|potential|common|serious} {complications|side effects|risks} {|include|including|such as|are}; {to|and|or} {reduce|minimize|minimise|lower|decrease|limit} {the|his|her} {chance|risk}; {to ward off|to stave off|to pre-empt|to forestall}; in anticipation of; on standby for
    {risk|risks} {|and benefits|and complications|, benefits and alternatives} {|discussed|explained|were discussed|were explained} {|,} {include|includes|included|including|such as}; complications {|,} {include|such as}; {include|includes|included|including} {|,} but {|is|are|were} not limited to
    {to|and|help|helps|will} {prevent|avoid}; preventing; {prevention|avoidance} of; {prophylaxis|prophylactic|protect|protection} {for|against}; {|to} guard against
    {may|might|can|could|likely to|expected to} {|also|sometimes|occasionally|rarely|eventually|later|well|go on to|ultimately} {cause|develop|progress to|predispose to|produce|bring on|expect|become|end up with|experience|lead to|result in|notice|precipitate|trigger|get|feel}; {will|would} {|eventually|likely|probably} {cause|develop|lead to|result in|progress to}
    {warned|cautioned|counseled|counselled} {|her|him} {about|of|regarding|re|that}; side effects {include|including|such as|can include|may include}; {anticipate|anticipated|expect}; {at|on} {|the} {first|earliest} {sign|onset} of; {educated|advised|taught|instructed} {on|about|regarding} {|the} {signs|symptoms|signs and symptoms} of
    {risks|complications} {|were} {discussed|explained}; {possible|potential|common|expected} side effects {|of}; {on course|headed|heading} for; {frightened|afraid|scared|fearful|fear|worried} {of|about} {|one day|ever} {getting|developing}
    {could|might|may} {go into|end up in|suffer|sustain}; {so as|in order} not to; lest`,
    true,
  ),
  group(
    'Screening and vaccines',
    'hypothetical',
    'before',
    2,
    `
    {screen|screens|screening|screened} {|test|tests|exam|examination|colonoscopy|mammogram|him|her} for; for fear of; {${VACCINE}|vaccinated|immunized|immunised|vaccinate|inoculated} against
    {vaccine|vaccines|vaccination|vaccinations|vaccinated|immunized|immunised|immunization|immunisation} for; risk {factor|factors} for`,
    true,
  ),
  group(
    'Screening and vaccines, after',
    'hypothetical',
    'after',
    0,
    `{|-} {${VACCINE}|screening|surveillance|education|awareness}; {|conjugate|polysaccharide|booster|mrna|a|b} {vaccine|vaccination}; screen {$|.|,|due|is due|ordered|today}`,
    true,
  ),
  group(
    'Screening and vaccines, within',
    'hypothetical',
    'within',
    0,
    `{vaccine|vaccination|immunization|immunisation|screening|prophylaxis|prevention|precautions} $; ^ {screening for|risk of|risk for}`,
    true,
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
    {prophylaxis|ppx|prevention|precautions|risk}; {may|might|can|could} {occur|develop|recur|result|follow|happen|ensue|arise|return}; {is|are|remains} a {|known|possible|potential|recognised|recognized} {risk|complication|side effect}
    to {occur|develop|recur|arise|happen|return}; would {warrant|mean|prompt|require|necessitate|indicate|need|be a reason}; {is|are} {common|expected|to be expected|anticipated} {with|after|during|following}; , if {it|this|they} {happens|occurs|develops|recurs|returns|occur|develop}`,
    true,
  ),
  group('Should it', 'hypothetical', 'before', 0, `should`, true),
  group(
    'What may be needed',
    'hypothetical',
    'before',
    3,
    `{may|might|could} {|also|eventually|ultimately} {need|require}`,
  ),
  group(
    'What may be needed, after',
    'hypothetical',
    'after',
    1,
    `{may|might|could} be {needed|required|necessary}; should {he|she|they|you|it|this}; if {needed|necessary|required} {$|.|,}`,
  ),
];

export const falseFutures = listed(`
  {continues|continue|continued|began|started|tends|tend|seems|seem} to {occur|develop|recur|happen}; as if; {as though|even if|regardless of if}; {risk|risks} factors; {if|when|where} possible; if {any|anything|so} ,; {did|does} not seek {|medical} {attention|care|help}`);
