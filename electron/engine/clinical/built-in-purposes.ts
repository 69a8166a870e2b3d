import type { Rules } from '../../contract/rules.ts';
import { listed } from './built-in-cues.ts';

export const purposes: Rules['purposes'] = {
  before: listed(
    `for; {prn|p.r.n.|as needed|as required} {|for}; to {treat|prevent|control|manage|relieve|reduce|cover}; for {|the} {treatment|management|control|prevention|relief|prophylaxis} of; {because of|due to|against}; {indication|indications|reason} :`,
  ),
  after: listed(
    `{|,} {|which} {|is|was|were|are|has been} {treated|managed|controlled|relieved} {with|by|on}; {|,} for which; {|,} on; {:|-}; prophylaxis {with|:}`,
  ),
};
