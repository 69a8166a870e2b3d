import { writeFileSync } from 'node:fs';

/** On Linux, leaves notes and keys out of any crash dump of a process, and of every process that it goes on to start. */
export function keepMemoryOutOfCoreDumps(pid: number | 'self' = 'self'): void {
  if (process.platform !== 'linux') return;
  try {
    writeFileSync(`/proc/${pid}/coredump_filter`, '0');
  } catch {
    // A kernel that makes no dumps has no such file, and some containers have no /proc.
  }
}
