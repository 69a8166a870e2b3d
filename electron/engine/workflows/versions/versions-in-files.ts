// Keeps withdrawn and replaced reports out where notes go straight from files to an export. The few messages that
// refer to one another are filed in a workspace in memory, as an import would file them.
import type { ReadDocument, Scan } from '../../formats/read.ts';
import { ensureCorpus } from '../../store/corpora.ts';
import { lastDocumentId } from '../../store/patients/identify.ts';
import { versionOf } from '../../store/versions/versions.ts';
import { Workspace } from '../../store/workspace.ts';
import type { Document } from '../../text/document.ts';
import { shortHash, type Sent } from '../../text/origin.ts';
import { RecordFiler } from '../import/record-filer.ts';

const keysOf = (ids: Sent['aliases']): number[] => (ids ?? []).map(({ key }) => shortHash(key));

export class VersionsInFiles {
  readonly #scan: Scan;
  /** The ids that more than one message has or names. */
  #shared: Set<number> | undefined;
  #memory: { workspace: Workspace; filer: RecordFiler } | undefined;
  readonly #held = new Map<number, { document: Document; path: string }>();

  constructor(scan: Scan) {
    this.#scan = scan;
  }

  /** Whether a note must wait for `released`. The first message has the files read for their ids. */
  async holds({ document, origin }: Omit<ReadDocument, 'spans'>, path: string): Promise<boolean> {
    const { sent } = origin;
    if (!sent) return false;
    const shared = (this.#shared ??= await this.#findSharedIds());
    const isShared = keysOf([...sent.ids, ...(sent.aliases ?? [])]).some((key) => shared.has(key));
    if (!isShared && !sent.ending && !sent.replaces?.length) return false;
    if (!this.#memory) {
      const workspace = Workspace.inMemory();
      this.#memory = { workspace, filer: new RecordFiler(workspace, ensureCorpus(workspace, 'files')) };
    }
    const { workspace, filer } = this.#memory;
    const { outcome } = workspace.write(() => filer.file({ document, origin, path }));
    if (outcome === 'imported') this.#held.set(lastDocumentId(workspace), { document, path });
    return true;
  }

  /** Once all files are read: the held notes that count. `leaveOut` hears of the others. */
  *released(leaveOut: (warning: string) => void): Generator<Document> {
    for (const [id, { document, path }] of this.#held) {
      const { retired } = versionOf(this.#memory!.workspace, id);
      if (!retired) yield document;
      else
        leaveOut(
          `${path}, ${document.id}: Its sender has ${retired === 'withdrawn' ? 'withdrawn' : 'replaced'} it, so it is left out.`,
        );
    }
  }

  [Symbol.dispose](): void {
    this.#memory?.workspace.close();
  }

  async #findSharedIds(): Promise<Set<number>> {
    const seen = new Set<number>();
    const shared = new Set<number>();
    for await (const { origin } of this.#scan(({ hasVersions }) => hasVersions)) {
      const { sent } = origin;
      if (!sent) continue;
      for (const key of keysOf(sent.ids)) (seen.has(key) ? shared : seen).add(key);
      for (const key of keysOf([...(sent.replaces ?? []), ...((sent.ending && sent.aliases) || [])]))
        shared.add(key);
    }
    return shared;
  }
}
