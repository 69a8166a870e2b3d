import type { JobDefinition } from '../../jobs/definition.ts';
import { everyPatient } from '../../store/patients/patients-in.ts';
import { checkOutputFile } from '../export/destinations.ts';
import { backUp, checkBackupPlace } from './backup.ts';

export const backupJob: JobDefinition<'backup'> = {
  title: () => 'Back up the workspace',
  check: checkBackupPlace,
  audit: { action: 'backed up', patients: (_, workspace) => everyPatient(workspace) },
  uses: () => ({}),
  run: ({ workspace, monitor }, request) => backUp(workspace, monitor, request),
  onlyReads: () => true,
};

export const checkJob: JobDefinition<'check'> = {
  title: () => 'Check the workspace',
  audit: { action: 'ran' },
  uses: () => ({}),
  run: async ({ workspace, monitor }) => (await import('./check.ts')).checkWorkspace(workspace, monitor),
  onlyReads: () => true,
};

export const auditExportJob: JobDefinition<'audit-export'> = {
  title: () => 'Export the audit log',
  check: (request, workspace) => checkOutputFile(workspace, request, `audit-${request.format}`),
  audit: {
    action: 'exported',
    detail: ({ format, patient }) => `as ${format}${patient ? `, for the patient ${patient}` : ''}`,
  },
  uses: () => ({}),
  run: async (...job) => (await import('./audit-files.ts')).exportAudit(...job),
  onlyReads: () => true,
  search: ({ patient, search }) => ({ patient, hasWords: Boolean(search) }),
};
