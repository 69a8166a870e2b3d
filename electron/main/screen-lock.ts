import { powerMonitor } from 'electron';

const POLL_MS = 2000;

/** Calls `onLock` each time the screen locks or the computer goes to sleep. */
export function watchScreenLock(onLock: () => void): void {
  powerMonitor.on('lock-screen', onLock);
  powerMonitor.on('suspend', onLock);
  if (process.platform !== 'linux') return;

  // Linux has no such event. There "locked" means that the screen saver is running.
  let wasLocked = false;
  setInterval(() => {
    const isLocked = powerMonitor.getSystemIdleState(1) === 'locked';
    if (isLocked && !wasLocked) onLock();
    wasLocked = isLocked;
  }, POLL_MS);
}
