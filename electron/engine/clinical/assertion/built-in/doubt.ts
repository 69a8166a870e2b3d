import type { CueGroup } from '../../../../contract/rules.ts';
import { BE, group, listed } from './group.ts';

export const doubt: CueGroup[] = [
  group(
    'Doubt',
    'possible',
    'before',
    5,
    `
    {possible|possibly|probable|probably|likely|unlikely|questionable|questionably|presumed|presumably|presumptive|suspected|suspect|equivocal|potential|perhaps|maybe|doubt|query|poss|prob|susp|?}
    {rule out|r/o|to exclude|rule-out}; {be|being} ruled out for; {likely|probably|possibly|presumably|may be|could be|might be|thought to be|felt to be|believed to be|suspected to be|presumed to be|presumed|thought|felt|perhaps|either} {|is|was} {due to|secondary to|related to|caused by|attributable to|2/2|from}; {believed|thought|felt|presumed|suspected} to; {is|be|represent|represents|reflect|reflects} either
    {suspects|suspecting|suspicion|wonder|wondering|wondered|queried|question|questioned|consideration of|hint of|hints at|apparent|indeterminate for|equivocal for|provisional|tentative|working diagnosis|improbable|doubtful|conceivably}; {empiric|empirical|empirically} {|treatment|therapy|treated|covered|coverage|cover|antibiotics} for
    {compatible with|could be consistent with|points to|points towards|pointing to}; {may|might|could} {|also} {suggest|signify|mean|point to|be due to}; {think|thinks|believe|believes|thought} {|that} {this|it|he|she|there|the patient} {is|has|was|had}; {sounds|sounded|looks|looked} like
    {cannot|can not|can't|could not|unable to|does not|do not|did not|difficult to} {|entirely|completely|fully|definitively} {exclude|rule out}
    {concern|concerns|concerning|suspicious|suspicion|worrisome|worrying|worried|concerned} {for|of|that|is for|re}; concerned about; c/f; {suggestive|question|possibility} of; {suggest|suggests|suggesting|favor|favors|favored|favour|favours|favoured|favoring|favouring}
    {may|might|could} {|also|well|possibly} {be|have|represent|reflect|indicate|suggest} {|just}; {thought|felt|believed|appears|appear|appeared|seems|seem} to {be|have|represent|reflect}; {consider|considering|considerations}
    {differential|differentials|ddx|d/dx}; {versus|vs|vs.}; {evaluate|evaluated|evaluation|eval|assess|assessment|workup|work-up|work up|worked up|test|testing|look|check} for
    {unclear|uncertain|not clear|unsure|not sure|not certain|unknown|determine|see|not know|find out|asked|wonder|wondering|wondered|concerned} {if|whether} {|he|she|they|the patient} {|has|had|is|was}; whether; cannot {say|be sure|be certain} {|with confidence} {|that} {he|she|there} {does not have|is no|is not}; make sure {|that} {he|she|there|it} {does not have|is no|is not}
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
    {unlikely|less likely|more likely|most likely|suspected}; {likely|probable|possible} {$|.|,}; {?|??} $; {is|was|remains} {|still} {uncertain|unclear|unconfirmed|equivocal|indeterminate|in question|in doubt|improbable|conceivable|plausible|a worry|the leading consideration|the working diagnosis|the most likely|a likely|a possible|another possibility|another consideration}
    {has|have|is} yet to be {excluded|ruled out|confirmed}; {is|was} {difficult|hard|impossible} to {exclude|rule out}; {may|might|could} {explain|account for}; {cannot|can not|can't|could not} {|entirely|completely|definitely} be {|entirely|completely|fully|definitively|totally|definitely} {excluded|ruled out}; {should|must|can|could} not {|*ly} be {excluded|ruled out}; ${BE} not {|been|yet|yet been|entirely|completely|definitively} {excluded|ruled out}
    {should|must|needs to|need to|to|will} be {considered|excluded|ruled out}; {is|was|are|were} {|also|being} considered; {is|are} being ruled out; {|is|are|remains|remain} {|also|high} {on|in} the differential; {may|might|could} be {present|contributing|responsible|the cause}; {versus|vs|vs.}
    {is|was|are|remains} {|certainly|also|still|quite} {conceivable|plausible}; {is|was} {felt|thought|considered} to be {less|more|most} likely; has been {mooted|suggested|raised|queried|questioned|proposed|considered}; would {explain|account for|fit}; {is|remains} {|high|top|first} {on|of} {our|the|my} list; ( to be confirmed; {|is|remains} {unproven|to be confirmed}`,
    true,
  ),
  group(
    'Doubt, within',
    'possible',
    'within',
    0,
    `^ {possible|probable|likely|suspected|questionable|presumed|rule out|r/o|?}`,
    true,
  ),
];

export const falseDoubts = listed(
  `as soon as possible; {|is|was|are|were} {|most} likely {multifactorial|viral|bacterial|benign|chronic|related}`,
);
