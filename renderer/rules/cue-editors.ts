// How the editors of the cues for assertion, status and time differ.
import type { Fact, FactValue } from '../../electron/contract/corrections.ts';
import { entityKinds, type CueGroup, type StatusGroup } from '../../electron/contract/rules.ts';

/** A group of cues for any one fact. */
export type AnyGroup = Omit<StatusGroup, 'status' | 'kinds'> &
  Partial<Record<Fact, FactValue> & Pick<StatusGroup, 'kinds'> & Pick<CueGroup, 'findingsOnly'>>;

interface CueEditor {
  introduction: string;
  falseCueExample: string;
  /** What a new group starts with. Its kinds are those that can be chosen. */
  blank: Omit<AnyGroup, 'name' | 'phrases'>;
}

const OTHERWISE =
  'Where two reach one, the higher group wins. Where none does, a built-in classifier decides.';

export const cueEditors: Record<Fact, CueEditor> = {
  assertion: {
    introduction:
      'A cue gives its assertion to the entities near it in its sentence. Where several reach one, the higher group wins.',
    falseCueExample: 'no increase in',
    blank: { assertion: 'absent', side: 'before', reach: 5, findingsOnly: false },
  },
  status: {
    introduction: `A cue gives its status to the drug, treatment or test beside it, and to the rest of that list. ${OTHERWISE}`,
    falseCueExample: 'stop date',
    blank: { status: 'stopped', side: 'before', reach: 2, kinds: ['treatment', 'test'] },
  },
  historical: {
    introduction: `A cue says whether the entities beside it lie before this episode of care. ${OTHERWISE}`,
    falseCueExample: 'history of present illness',
    blank: { historical: true, side: 'before', reach: 4, kinds: [...entityKinds] },
  },
};
