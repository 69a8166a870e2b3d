import type { AuthorityChoices } from '../../../contract/authorities.ts';
import { UserError } from '../../../contract/errors.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import { listAuthorities, sameAuthorities, saveSameAuthorities } from '../../store/patients/authorities.ts';
import { identifyAgain } from '../../store/patients/identify.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Joins or parts the patients who have one number under these names. Gives how many notes show another id. */
export function setSameAuthorities(workspace: Workspace, choices: AuthorityChoices): number {
  return workspace.write(() => {
    const known = listAuthorities(workspace).map(({ name }) => name);
    function named(typed: string): string {
      const name = known.find((own) => own === typed) ?? known.find((own) => own === typed.toUpperCase());
      if (!name) throw new UserError('not-found', `No patient has an id from an authority named "${typed}".`);
      return name;
    }
    const same = sameAuthorities(workspace);
    for (const { name } of choices) same.delete(named(name));
    for (const choice of choices) {
      const name = named(choice.name);
      const other = named(choice.sameAs ?? choice.name);
      const shown = same.get(other) ?? other;
      if (shown !== name) {
        for (const [further, own] of same) if (own === name) same.set(further, shown);
        same.set(name, shown);
      }
      const what = choice.sameAs ? `the same as ${other}` : 'one of its own';
      audit(workspace, { action: 'changed', what: `The authority ${name} is ${what}` });
    }
    saveSameAuthorities(workspace, same);
    return identifyAgain(workspace);
  });
}
