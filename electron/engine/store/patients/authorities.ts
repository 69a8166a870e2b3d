// Names that the user has declared to be one authority, such as a hospital's name in HL7 and its OID in CDA.
import type { Authority } from '../../../contract/authorities.ts';
import { SOCIAL_SECURITY } from '../../text/patient-id.ts';
import type { Workspace } from '../workspace.ts';

/** From each further name to the one that is shown. */
export const sameAuthorities = (workspace: Workspace): Map<string, string> =>
  new Map(workspace.sql<[string, string]>('SELECT name, same_as FROM same_authorities').raw().all());

export function saveSameAuthorities(workspace: Workspace, same: Map<string, string>): void {
  workspace.sql('DELETE FROM same_authorities').run();
  for (const pair of same) workspace.sql('INSERT INTO same_authorities VALUES (?, ?)').run(pair);
}

export function listAuthorities(workspace: Workspace): Authority[] {
  const same = sameAuthorities(workspace);
  const counts = new Map(
    workspace
      .sql<[string, number]>(
        `SELECT own.value ->> 'authority' AS name, count(DISTINCT patient) FROM identities, json_each(ids) own
         WHERE name NOT IN ('', ?) GROUP BY name`,
      )
      .raw()
      .all(SOCIAL_SECURITY),
  );
  return [...new Set([...counts.keys(), ...same.keys(), ...same.values()])]
    .sort()
    .map((name) => ({ name, patients: counts.get(name) ?? 0, sameAs: same.get(name) ?? null }));
}
