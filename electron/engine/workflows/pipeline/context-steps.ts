// The steps that apply the rules. Each ends with people's corrections of its own facts, so that later steps read those.
import type { Fact } from '../../../contract/corrections.ts';
import { overriddenFields } from '../../clinical/overrides.ts';
import { rulesStamp } from '../../store/rules.ts';
import type { Step, StepInput } from './step.ts';

/** They are matched before the rules run, since a span that came with a status can keep one whatever its label. */
function withOverrides({ note, overrides }: StepInput, facts: Fact[], applyRules: () => void): void {
  const overridden = overriddenFields(note.text, note.spans, overrides, facts, note.rulebook.kindOf);
  applyRules();
  for (const [span, fields] of overridden) Object.assign(span, fields);
}

export const sections: Step = {
  name: 'sections',
  version: 1,
  dependsOn: rulesStamp,
  run: ({ note }) => note.setSections(),
};

export const assertion: Step = {
  name: 'assertion',
  version: 2,
  dependsOn: rulesStamp,
  run: (input) => withOverrides(input, ['assertion'], () => input.note.setAssertions()),
};

export const statusAndTime: Step = {
  name: 'status and time',
  version: 1,
  dependsOn: rulesStamp,
  run: (input) => withOverrides(input, ['status', 'historical'], () => input.note.setStatusAndTime()),
};
