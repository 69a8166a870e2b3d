import type { CueGroup } from '../../../../contract/rules.ts';
import { KIN as KIN_WORDS } from '../english.ts';
import { group, listed } from './group.ts';

const KIN = `{${[...KIN_WORDS].join('|')}}{|s}`;
const TELLS =
  'reports|reported|states|stated|says|said|notes|noted|noticed|notices|describes|described|found|brought|called|feels|thinks|witnessed|observed|concerned|worried|at bedside|at the bedside|present|here|seen|informed|updated|aware|anxious about|unable to|giving|given|been giving|been bringing|unsure';

export const otherPeople: CueGroup[] = [
  group(
    'Other people',
    'associated_with_someone_else',
    'before',
    12,
    `
    ${KIN}; {children|grandchildren|kids|family member|family members|household member|household members|household contact|household contacts|sick contact|sick contacts}
    {family history|family medical history|family hx|fam hx|fhx|fmhx|fh|f/h}; {maternal|paternal|familial|parental} {history|hx}; others; {another|other|fellow} {resident|residents|child|children|student|students|passenger|passengers|people|pupils}
    {source|index} {patient|case}; {his|her|their} {child|baby|infant|toddler|family}; one child; someone {with|who|at home|else}; {several people|everyone|a contact|close contact}; {man|woman|person|people} {he|she} {shares|lives|works}; {no one|no-one|nobody|anyone} {else|in the family|at home}; {contact with|exposed to|exposure to} {someone|a person|a child|a patient|people}
    ${KIN} {|who|, who} {|has|have|had|is|was|were|recently} {noted to have|found to have|tested positive for|admitted with|presented with|presenting with}; with {his|her|their} ${KIN} {|,} who {has|have|had}
    {born|delivered} to a {woman|mother} {|with|who}; {kin|inmate|the other driver|driver of the other vehicle|a stranger}; {maternal|paternal} side`,
  ),
  group(
    'Other people, after',
    'associated_with_someone_else',
    'after',
    3,
    `
    {in|of|affects|affected|affecting|among|killed|claimed} {|his|her|their|the|the patient's|patient's|a|an|both|two|three|four|several|multiple|many|one|one of his|one of her|both of his|both of her} {|maternal|paternal|older|younger|elder|first-degree|first degree|late|male|female|identical|close|great|great-|half-|first|second|distant} ${KIN}
    {in|among|affects} {|several|multiple|other|many} {family members|household members|household contacts}; {going around|outbreak at|outbreak in}; {|on|in} both sides of {|the|his|her} family; {:|-} {|maternal|paternal} ${KIN} {$|.|,|(|and}
    ( {|maternal|paternal} ${KIN} {)|,|and}; {runs|run|running} in {the|his|her|their} family; in {|the|his|her|their} family; on {|his|her|the} {mother's|father's|maternal|paternal} side
    {was|were} {confirmed|diagnosed|found} {|by genetic testing} in {his|her|their} ${KIN}`,
  ),
];

/** These mark an entity as the patient's own, even under a heading such as Family history. */
export const patientsOwn: CueGroup = group(
  'The patient’s own',
  'present',
  'before',
  4,
  `personal history of; {himself|herself} {has|had}; {tolerates|has tolerated|can take|can tolerate|tolerated}`,
);

export const falsePeople = listed(`
  ${KIN} {|who|has|have|had|is|was|are|were} {|also} {${TELLS}}; {per|by|according to|with|from} {his|her|the|their|patient's|the patient's} ${KIN}; {per|by|according to|with} ${KIN}
  {brought|brought in|accompanied|found|referred|sent|driven} by {a|an} ${KIN}; {woke|told|called|phoned|alerted} {his|her|their} ${KIN}
  {year-old|years old|y/o|yo} {|married|single|divorced|widowed|retired|working|farm|ranch} {mother|father|grandmother|grandfather} of
  who is {his|her|their} {carer|caregiver}; like {his|her} ${KIN}; {old|term|week|preterm|premature|former} twin; {his|her|their} family {has|had|have} noticed; {living|deceased|cadaveric|related|unrelated|matched} donor; donor {site|kidney|liver|graft}
  {he|she|patient} and {his|her} ${KIN}; {talked|spoke|spoken|explained|said|given} to {the|his|her|the patient's} ${KIN}; {sh|shx}/{fh|fhx}; {fh|fhx}/{sh|shx}
  {social|personal} {and|/|&} family {history|hx}; children's {hospital|clinic|medical|ward}; in family {medicine|practice}; {his|her|their} family {doctor|physician|practitioner}`);
