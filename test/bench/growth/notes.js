// Notes in which one thing is repeated, as the rules read them. A note is a start, the repeated part and an end.
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';

const DRUG = '[[aspirin|drug]]';
const DOSE = '[[81 mg|dosage]] [[daily|frequency]]';
const LAST = ` No [[cough]]. Stop ${DRUG} ${DOSE}.`;
const FIRST = `Denies [[rash]] on ${DRUG} ${DOSE}`;

const FILLERS = [
  ...[
    ' ',
    '\t',
    '\n',
    '\r',
    '\r\n',
    ' \n',
    '\u00A0',
    'a',
    'A',
    '1',
    '.',
    '-',
    '_',
    '=',
    '*',
    ':',
    ',',
    '/',
    '|',
    '(',
    ')',
    '[',
  ],
  ...[
    'a ',
    'A ',
    'Ab ',
    '1 ',
    '1. ',
    'a, ',
    'A: ',
    'A:\n',
    'a\n',
    'A\n',
    '- ',
    '-\n',
    '[ ] ',
    'a\t',
    'A.  ',
    '1,',
    'no ',
  ],
];
const REPEATS = [
  ['No ', '[[cough]], ', 'or [[rash]].'],
  ['', 'no [[cough]] ', ''],
  ['', 'No [[cough]]. ', ''],
  ['', 'denies   [[COUGH]] and ', ''],
  ['Denies:\n', '- [[cough]]\n', ''],
  ['Denies:\n', '[[cough]]\n', ''],
  ['', '[x] [[cough]] [ ] [[rash]] ', ''],
  ['', '[x] [[cough]]\n', ''],
  ['', '[[Cough]]: [ ] Yes [x] No  ', ''],
  ['', 'Any [[cough]]? No ', ''],
  ['', '+[[cough]] -[[rash]] ', ''],
  ['', '-[[rash]]\n', ''],
  ['Symptom\tYes\tNo\n', '[[cough]]\t\tX\n', ''],
  ['', '[[cough]]\tNo\t', ''],
  ['', '| [[cough]] | x ', ''],
  ['', 'Her mother died. She had [[gout]]. ', ''],
  ['FAMILY HISTORY:\n', 'Mother: [[gout]]\n', ''],
  ['FAMILY HISTORY:\n', 'Her aunt had [[gout]].\n\n', ''],
  ['FAMILY AND SOCIAL HISTORY: ', 'Aunt had [[gout]]. She smokes. ', ''],
  ['ALLERGIES: ', `${DRUG} ([[rash]]), `, ''],
  ['ALLERGIES:\n', `${DRUG} - [[rash]]\n`, ''],
  ['', 'PLAN: [[cough]]   ', ''],
  ['', 'PLAN:\n[[cough]]\n\n', ''],
  ['ASSESSMENT:\n', `1. [[Gout]]\nPlan: stop ${DRUG}\n`, ''],
  ['EXAM: ', 'Neck: no [[rash]]. ', ''],
  ['MEDICATIONS: ', `${DRUG} ${DOSE}, `, ''],
  ['MEDICATIONS:\n', `${DRUG} ${DOSE} for [[pain]]\n`, ''],
  ['Stop these:\n', `1. ${DRUG}\n`, ''],
  ['Drug\tDose\tStatus\n', `${DRUG}\t${DOSE}\tStopped\n`, ''],
  ['', `${DRUG} and `, DOSE],
  ['', `${DRUG} (`, ''],
  [`${DRUG} `, `${DOSE} then `, ''],
  [`${DRUG}. `, `Then ${DOSE}. `, ''],
  ['', `She took ${DRUG} in 2019. It was stopped. `, ''],
  ['', '[[CBC|test]] 4.1 ', ''],
  [`${DRUG} `, `${DOSE}, increased to `, ''],
  [`${DRUG} `, `changed from ${DOSE} to ${DOSE}, previously ${DOSE}, `, ''],
  [`Reduce ${DRUG} from [[5`, ' ', 'mg|dosage]]'],
  ['No [[chest', ' ', 'pain]] today.'],
  ['PLAN:', ' ', 'no [[cough]]'],
  ['PLAN: a', ' ', '\nNo [[cough]]'],
  ['Plan\n', 'a', '\nNo [[cough]]'],
  ['', 'a', '\t[[cough]]: No'],
  ['', 'a ', '[[cough]]? No'],
  ['ALLERGIES:\n', '-', `\n${DRUG}`],
  ['ALLERGIES: ', 'a', ` ${DRUG}`],
  ['[[', 'cough ', `]] ${DRUG}`],
  ['Stop [[', 'aspirin ', '|drug]]'],
  [`${DRUG} [[`, '1 ', 'mg|dosage]]'],
];

const rulebook = new Rulebook(builtInRules);
const withFacts =
  ([start, repeated, end]) =>
  (n) => {
    const { text, spans } = fromBrackets(start + repeated.repeat(n) + end);
    return () => rulebook.entries(text, rulebook.applyRules(text, spans));
  };

export const noteCases = Object.fromEntries([
  ...FILLERS.map((filler) => [
    `rules: between entities, ${JSON.stringify(filler)}`,
    withFacts([FIRST, filler, LAST]),
  ]),
  ...FILLERS.map((filler) => [
    `rules: under a heading, ${JSON.stringify(filler)}`,
    withFacts([`FAMILY HISTORY:\n`, filler, `x [[gout]]\nALLERGIES: ${DRUG}`]),
  ]),
  ...REPEATS.map((parts) => [`rules: repeated, ${JSON.stringify(parts[0] + parts[1])}`, withFacts(parts)]),
]);
