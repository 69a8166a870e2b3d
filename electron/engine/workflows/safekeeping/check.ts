import type { CheckSummary } from '../../../contract/safekeeping/workspace.ts';
import { failureOf } from '../../common/failures.ts';
import type { Monitor } from '../../common/monitor.ts';
import { verifyAudit } from '../../store/safekeeping/audit.ts';
import { countProblems } from '../../store/safekeeping/derived.ts';
import { checkBundles, checkNotes, countDocuments } from '../../store/safekeeping/integrity.ts';
import { keyFileProblems } from '../../store/keys/current-key-file.ts';
import type { Workspace } from '../../store/workspace.ts';

const MOST_PROBLEMS = 50;

/** Reads everything, and changes nothing. */
export async function checkWorkspace(workspace: Workspace, monitor: Monitor): Promise<CheckSummary> {
  const summary: CheckSummary = { documents: 0, spans: 0, bundles: 0, auditEntries: 0, problems: [] };
  let unlisted = 0;
  function note(problem: string | null): void {
    if (problem && summary.problems.length < MOST_PROBLEMS) summary.problems.push(problem);
    else if (problem) unlisted++;
  }

  /** A page that cannot be read ends one part of the check, and not the others. */
  async function part(name: string, check: (stage: string) => void | Promise<void>): Promise<void> {
    await monitor.progress(`Checking ${name}`, 0, null);
    try {
      await check(`Checking ${name}`);
    } catch (error) {
      if (failureOf(error).code !== 'damaged') throw error;
      note(`A part of ${name} cannot be read.`);
    }
  }

  keyFileProblems(workspace.access).forEach(note);
  await part('the database', () => workspace.problems('integrity_check(20)').forEach(note));
  await part('the notes', async (stage) => {
    const total = countDocuments(workspace);
    for (const { spans, problem } of checkNotes(workspace)) {
      await monitor.progress(stage, summary.documents++, total);
      summary.spans += spans;
      note(problem);
    }
  });
  await part('the counts', () => countProblems(workspace).forEach(note));
  await part('the models and embeddings', async (stage) => {
    for (const problem of checkBundles(workspace)) {
      await monitor.progress(stage, summary.bundles++, null);
      note(problem);
    }
  });
  await part('the audit log', () => {
    const { entries, problem } = verifyAudit(workspace);
    summary.auditEntries = entries;
    note(problem && `In the audit log: ${problem}`);
  });
  if (unlisted > 0) summary.problems.push(`There are ${unlisted} more.`);
  return summary;
}
