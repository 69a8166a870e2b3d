import type { Rules, SavedRules } from '../../contract/rules.ts';
import { cues, falseCues, scopeEnds } from './built-in-cues.ts';
import { purposes } from './built-in-purposes.ts';
import { sections } from './built-in-sections.ts';
import { statusCues } from './status/built-in-status-cues.ts';
import { timeCues } from './status/built-in-time-cues.ts';

export const builtInRules: Rules = {
  cues,
  falseCues,
  scopeEnds,
  sections,
  purposes,
  labels: {
    problem: [
      'problem',
      'disease',
      'disorder',
      'condition',
      'diagnosis',
      'symptom',
      'finding',
      'sign_symptom',
      'disease_disorder',
    ],
    treatment: ['treatment', 'procedure', 'therapeutic_procedure'],
    test: ['test', 'measurement', 'diagnostic_procedure'],
    drug: ['drug', 'medication', 'medicine', 'chemical'],
    dosage: ['dosage', 'dose', 'strength'],
    route: ['route', 'mode', 'administration'],
    frequency: ['frequency'],
    duration: ['duration'],
    reason: ['reason', 'indication'],
  },
  status: statusCues,
  time: timeCues,
};

/** Rules that were saved without cues for status or time get the built-in ones. */
export function completeRules({ status = statusCues, time = timeCues, ...others }: SavedRules): Rules {
  return { ...others, status, time };
}
