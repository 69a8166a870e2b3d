import { availableParallelism } from 'node:os';
import type { Diagnosis } from '../../contract/calls.ts';
import type { Compute } from '../../contract/jobs.ts';
import { version } from '../common/paths.ts';
import { surveyDevices, useDevice } from '../nn/device.ts';
import { listCorpora } from '../store/corpora.ts';
import type { Workspace } from '../store/workspace.ts';

export async function diagnose(workspace: Workspace | null, compute: Compute): Promise<Diagnosis> {
  return {
    version,
    node: process.versions.node,
    devices: surveyDevices(compute),
    device: await useDevice(compute),
    threads: compute.threads ?? availableParallelism(),
    networkBlocked: process.permission?.has('net') === false,
    workspace: workspace && {
      path: workspace.access.path,
      encrypted: workspace.access.key !== null,
      formatVersion: workspace.formatVersion,
      documents: listCorpora(workspace).reduce((sum, corpus) => sum + corpus.documents, 0),
      problems: workspace.problems(),
    },
  };
}
