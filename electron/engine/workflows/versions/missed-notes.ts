// Reports the notes that an earlier release read from a file which no longer gives them, such as a hidden row.
// They go on counting, since the file may only have been written afresh.
import type { JobContext } from '../../jobs/run-job.ts';
import { addImportLine } from '../../store/import/import-lines.ts';
import { corpusReadEarlier, markMissed } from '../../store/versions/earlier-readings.ts';

type Context = Pick<JobContext, 'workspace' | 'jobId' | 'monitor'>;

const FILES_AT_ONCE = 2000;
const MISSED =
  'An earlier release read this note from the file, which no longer gives it. It still counts. Delete it if it was read wrongly, as from a hidden row or from half of a message.';

export class MissedNotes {
  readonly #context: Context;
  /** Undefined if the corpus has no such notes. */
  readonly #corpusId: number | undefined;
  readonly #paths = new Set<string>();

  constructor(context: Context, corpus: string) {
    this.#context = context;
    this.#corpusId = corpusReadEarlier(context.workspace, corpus);
  }

  add(path: string): void {
    if (this.#corpusId !== undefined) this.#paths.add(path);
  }

  /** Call once the versions are settled. */
  report(): void {
    const { workspace, jobId, monitor } = this.#context;
    const paths = [...this.#paths];
    let count = 0;
    for (let at = 0; at < paths.length; at += FILES_AT_ONCE)
      workspace.write(() => {
        for (const path of paths.slice(at, at + FILES_AT_ONCE))
          for (const item of markMissed(workspace, this.#corpusId!, path)) {
            addImportLine(workspace, jobId, {
              subject: 'record',
              outcome: 'repaired',
              path,
              item,
              reason: MISSED,
            });
            count++;
          }
      });
    if (count > 0)
      monitor.warn(
        `Notes that an earlier release read from these files, and that the files no longer give: ${count}. They still count, and the report names them. Delete any that were read wrongly.`,
      );
  }
}
