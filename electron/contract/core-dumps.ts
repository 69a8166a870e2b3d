import { writeFileSync } from 'node:fs';

/** On Linux, leaves notes and keys out of any crash dump of this process, and of every process that it starts. */
export function keepMemoryOutOfCoreDumps(): void {
  if (process.platform !== 'linux') return;
  try {
    writeFileSync('/proc/self/coredump_filter', '0');
  } catch {
    // A kernel that makes no dumps has no such file, and some containers have no /proc.
  }
}
