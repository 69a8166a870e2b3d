// The cues that Chartmark comes with, in the manner of ConText.
import type { CueGroup } from '../../contract/rules.ts';
import { allergy, conditions, diagnoses, falseConditions } from './assertion/built-in/conditions.ts';
import { doubt, falseDoubts } from './assertion/built-in/doubt.ts';
import { falseFutures, mayCome } from './assertion/built-in/future.ts';
import { listed } from './assertion/built-in/group.ts';
import {
  falseNegations,
  losses,
  negation,
  negationOfFamily,
  negationWithin,
} from './assertion/built-in/negation.ts';
import { falsePeople, otherPeople, patientsOwn } from './assertion/built-in/people.ts';

export { listed };

/** Of several groups that reach an entity, the first wins. */
export const cues: CueGroup[] = [
  negationOfFamily,
  ...mayCome,
  ...negation,
  negationWithin,
  ...otherPeople,
  ...doubt,
  ...allergy,
  diagnoses,
  losses,
  ...conditions,
  patientsOwn,
];

export const falseCues = [
  ...falseNegations,
  ...falsePeople,
  ...falseFutures,
  ...falseDoubts,
  ...falseConditions,
];

export const scopeEnds = listed(`
  but; however; although; though; except; {apart|aside} from; other than; besides; yet; nevertheless; whereas; despite; still; instead; because; therefore; so; hence; thus; save for; with the exception of
  {which|who} {|is|was} {showed|shows|revealed|demonstrated}; {presents|presented|presenting|admitted|comes in|came in} {|today|now} {with|for}; {complains|complained|complaining} of; c/o
  {reports|endorses|admits to|positive for|notable for|significant for|remarkable for} {|only}; {due|secondary} to; in the setting of; given {his|her|the|their}; {cause|source|etiology|aetiology|explanation} for; to {explain|account for}
  {and|,} {we|i|there}; {and|,} now; just; {he|she} gets; {status post|s/p}; , {positive|pos|+ve}`);
