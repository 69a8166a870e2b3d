import type { Rules } from '../../contract/rules.ts';
import { listed } from './built-in-cues.ts';

function section(
  name: string,
  headings: string,
  assertion: Rules['sections'][number]['assertion'] = 'present',
): Rules['sections'][number] {
  return { name, assertion, headings: listed(headings) };
}

const HISTORY = '{history|hx}';

/** Other wordings, such as "present medications", are found by their key words and need no place here. */
export const sections: Rules['sections'] = [
  section(
    'Chief complaint',
    `{chief|presenting|present|main} {complaint|complaints|concern|concerns|problem|problems}; {cc|pc}; {indication|indications|reason}
    reason for {|the} {visit|admission|attendance|consultation|consult|referral|exam|examination|study|procedure|evaluation|hospitalization|transfer}`,
  ),
  section(
    'Present illness',
    `${HISTORY} of {|the} {present|presenting} {illness|complaint|problem}; {hpi|hpc|hopc|hx}; {|clinical|interval|brief|patient} history; {subjective|s}
    present illness; {|admission|brief} history and physical; clinical {information|details|data}; {presentation|signs and symptoms|current symptoms}; {interval|overnight} events`,
  ),
  section(
    'Past history',
    `{past|previous|prior} {|medical|surgical|medical and surgical|psychiatric|obstetric|cardiac|ocular} ${HISTORY}; {medical|surgical|psychiatric|oncologic} ${HISTORY}
    {pmh|pmhx|psh|pshx|phx|mhx}; {problem|problems} list; {|active|medical|chronic} problems; {chronic|medical} {conditions|illnesses}; {background|comorbidities|illnesses|surgeries|hospitalizations}
    {past|previous|prior} {surgeries|surgery|operations|procedures|illnesses|injuries|hospitalizations|admissions}`,
  ),
  section(
    'Family history',
    `{family|fam} {|medical} ${HISTORY}; {fh|fhx|f/h|fmh|fmhx}; {maternal|paternal} history`,
    'associated_with_someone_else',
  ),
  section(
    'Social history',
    `{social|soc|personal} ${HISTORY}; {sh|shx|s/h|soch}; {|social} habits; {|past} {family social|social family} history; pfsh; {social|lifestyle|occupation|psychosocial history}
    {work|occupational|employment|legal|travel|sexual|smoking|tobacco|alcohol|substance|substance use|substance abuse|educational|military} history; substance {use|abuse}`,
  ),
  section(
    'Allergies',
    `{|drug|medication|known|food} {allergies|allergy}; allergies {and|/} {reactions|intolerances|adverse reactions}; adverse {|drug} reactions; {|drug} {intolerances|sensitivities}
    {allergen|allergens|adr|adrs}; allergy {history|list|status}; allergic {to|reactions}; allergies to {medications|medicines|drugs}`,
    'conditional',
  ),
  section(
    'Medications',
    `{|current|home|admission|discharge|outpatient|active|regular|repeat} {medications|medication|meds|medicines}; {medications|meds} {on|at} {admission|discharge|home|transfer}
    {drug|medication} {history|hx|list}; {dh|dhx|d/h|tto|ttos|tta}; {prescription|prescriptions|premedication|premedications}; current drugs; {home|current} regimen`,
  ),
  section(
    'Immunizations',
    `{immunization|immunisation|vaccination} {|history|status}; {immunizations|immunisations|vaccinations|vaccines}`,
  ),
  section(
    'Obstetric history',
    `{obstetric|obstetrical|ob|gynecologic|gynecological|gynaecological|gyn|ob/gyn|menstrual|reproductive|family planning} ${HISTORY}`,
  ),
  section(
    'Birth and development',
    `{birth|perinatal|prenatal|developmental} ${HISTORY}; {development|developmental milestones}`,
  ),
  section('Health maintenance', `{health|healthcare} maintenance; {preventive|preventative} care`),
  section('Functional status', `{functional|performance} status; activities of daily living`),
  section('Advance directives', `{advance|advanced} {directive|directives}; {code|resuscitation} status`),
  section(
    'Review of systems',
    `review of {systems|symptoms|system}; ros; {systems|system|systemic} {review|enquiry|inquiry}`,
  ),
  section(
    'Examination',
    `{|physical|clinical|admission|discharge} {examination|exam}; {pe|pex|o/e|oe|ex|obs}; on {examination|exam}; {objective|o}; {vitals|vital signs|observations}
    physical findings; {|admission|discharge} physical`,
  ),
  section('Mental status', `mental {status|state} {|exam|examination}; mse`),
  section(
    'Results',
    `{|pertinent|test|lab|laboratory} results; {labs|lab|laboratory|laboratories|investigations|ix|bloods|imaging|radiology|studies|findings|pathology|microbiology|diagnostics|data|tests|workup}
    {laboratory|lab|diagnostic|radiologic|radiographic|hemodynamic} {data|studies|tests|values|work}; {x-rays|radiographs|hemodynamics|interpretation}; {gross|microscopic} {description|examination}`,
  ),
  section('Technique', `technique; protocol`),
  section('Comparison', `{comparison|comparisons}; comparison {exam|study|studies}`),
  section(
    'Procedures',
    `{procedure|procedures|operation|operations} {|performed}; {description|details|title|name|type|summary} of {|the} {procedure|procedures|operation|surgery}; {procedure|operation} in detail
    {operative|delivery} {note|report|technique|details}; major surgical or invasive {procedure|procedures}; surgery {|performed}`,
  ),
  section('Consent', `{|informed} consent`),
  section('Anesthesia', `{anesthesia|anaesthesia|anesthetic|anaesthetic|sedation}`),
  section('Blood loss', `{|estimated} blood loss; ebl`),
  section(
    'Fluids and drains',
    `{|iv|intravenous} fluids; fluid replacement; {drain|drains|tubes}; urine output`,
  ),
  section('Specimens', `{specimen|specimens}`),
  section('Implants', `{implant|implants|hardware}; medical equipment`),
  section('Complications', `{complication|complications}`),
  section(
    'Hospital course',
    `{|brief} {hospital|clinical|ed|er|emergency department|emergency room|postoperative|icu} course; course {|in hospital|in the hospital|in the ed}`,
  ),
  section('Consultations', `{consultations|consults|consultants}`),
  section(
    'Assessment',
    `{assessment|assessments|impression|impressions|conclusion|conclusions|summary|formulation|opinion|discussion}; {imp|dx|a|mdm}; medical decision making
    {|discharge|admission|admitting|final|primary|principal|secondary|preoperative|postoperative|preop|postop|working} {diagnosis|diagnoses|dx}`,
  ),
  section('Differential', `differential {|diagnosis|diagnoses|dx}; {ddx|d/d|differentials}`, 'possible'),
  section(
    'Plan',
    `{|treatment|management|care} {plan|plans}; {assessment|impression|imp} {and|&|/} {plan|plans|recommendations}; {a/p|a&p|p|mx|rx}; {management|treatment}; plan of {care|treatment}
    {recommendation|recommendations}; {follow-up|follow up|followup|f/u}; {disposition|dispo}`,
  ),
  section(
    'Condition',
    `{|discharge} condition; condition {on|at|upon} {discharge|transfer|disposition}; prognosis`,
  ),
  section(
    'Instructions',
    `{|discharge|patient} instructions; {advice|patient education}; discharge {diet|activity}`,
  ),
  section(
    'Return precautions',
    `return precautions; {warning|danger} signs; when to {call|return|seek help}; reasons to {return|call}; safety {net|netting|netted|net advice|netting advice}`,
    'hypothetical',
  ),
];
