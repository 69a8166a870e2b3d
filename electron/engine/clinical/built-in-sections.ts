import type { Rules } from '../../contract/rules.ts';
import { listed } from './built-in-cues.ts';

function section(
  name: string,
  headings: string,
  assertion: Rules['sections'][number]['assertion'] = 'present',
): Rules['sections'][number] {
  return { name, assertion, headings: listed(headings) };
}

export const sections: Rules['sections'] = [
  section(
    'Chief complaint',
    `{chief|presenting|main} {complaint|complaints|concern}; cc; reason for {visit|admission|consultation|consult|referral|exam|examination}; {indication|indications}`,
  ),
  section(
    'Present illness',
    `history of {|the} {present|presenting} {illness|complaint}; {hpi|hpc}; {|clinical|interval|brief} history; subjective; present illness`,
  ),
  section(
    'Past history',
    `{past|previous} {|medical|surgical|medical and surgical|psychiatric|obstetric} {history|hx}; {medical|surgical} {history|hx}; {pmh|pmhx|psh|pshx}; problem list; background; comorbidities`,
  ),
  section(
    'Family history',
    `{family|fam} {|medical} {history|hx}; {fh|fhx|f/h}; {maternal|paternal} history`,
    'associated_with_someone_else',
  ),
  section(
    'Social history',
    `{social|personal} {history|hx}; {sh|shx}; habits; {family and social|social and family|family/social|social/family} history`,
  ),
  section(
    'Allergies',
    `{|drug|medication|known|food} {allergies|allergy}; allergies {and|/} {reactions|intolerances|adverse reactions}; adverse {|drug} reactions; {|drug} {intolerances|sensitivities}; allergen`,
    'conditional',
  ),
  section(
    'Medications',
    `{|current|home|admission|discharge|outpatient|active|regular} {medications|medication|meds|medicines}; {medications|meds} {on|at} {admission|discharge|home|transfer}; {drug history|medication list}`,
  ),
  section('Review of systems', `review of {systems|symptoms}; ros; systems review`),
  section(
    'Examination',
    `{|physical|clinical|admission|discharge} {examination|exam}; {pe|o/e}; on examination; objective; {vitals|vital signs}`,
  ),
  section(
    'Results',
    `{|pertinent|test|lab|laboratory} results; {labs|laboratory|laboratory data|laboratory studies|investigations|imaging|radiology|studies|findings|pathology|microbiology}`,
  ),
  section(
    'Procedures',
    `{procedure|procedures|operation|operations} {|performed}; {description of|details of} {|the} {procedure|operation}; procedure in detail`,
  ),
  section(
    'Hospital course',
    `{|brief} {hospital|clinical|ed|emergency department} course; course in hospital`,
  ),
  section(
    'Assessment',
    `{assessment|impression|impressions|conclusion|conclusions|summary}; {|discharge|admission|admitting|final|primary|principal|secondary|preoperative|postoperative} {diagnosis|diagnoses}`,
  ),
  section('Differential', `differential {|diagnosis|diagnoses}; ddx`, 'possible'),
  section(
    'Plan',
    `{|treatment|management|care} plan; {assessment|impression} {and|&|/} plan; {a/p|a&p}; {recommendation|recommendations}; {follow-up|follow up|followup}; disposition`,
  ),
  section('Instructions', `{|discharge|patient} instructions`),
  section(
    'Return precautions',
    `return precautions; {warning|danger} signs; when to {call|return|seek help}; reasons to {return|call}`,
    'hypothetical',
  ),
];
