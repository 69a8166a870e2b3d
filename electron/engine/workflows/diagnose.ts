import { availableParallelism } from 'node:os';
import type { Diagnosis } from '../../contract/calls.ts';
import { UserError } from '../../contract/errors.ts';
import type { Compute } from '../../contract/jobs.ts';
import { silentMonitor } from '../common/monitor.ts';
import { version } from '../common/paths.ts';
import { closeGpu, surveyDevices } from '../nn/device.ts';
import { settleDevice } from '../nn/on-device.ts';
import { listCorpora } from '../store/corpora.ts';
import type { Workspace } from '../store/workspace.ts';
import { standardTrial } from '../taggers/training/trial.ts';

async function deviceForLongJobs(compute: Compute): Promise<Pick<Diagnosis, 'device' | 'reason'>> {
  try {
    const { device, reason } = await settleDevice(compute, silentMonitor, standardTrial());
    return { device, reason };
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== 'no-device') throw error;
    return { device: null, reason: error.message };
  } finally {
    closeGpu();
  }
}

export async function diagnose(workspace: Workspace | null, compute: Compute): Promise<Diagnosis> {
  return {
    version,
    node: process.versions.node,
    devices: await surveyDevices(compute),
    ...(await deviceForLongJobs(compute)),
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
