import { untrack } from 'svelte';
import type { App } from '../../state/app.svelte.ts';

/** The window may lock while a long change runs. Its result then waits for that workspace to be unlocked. */
export function whenUnlocked(app: App, path: string | undefined, waiting: string, show: () => void): void {
  const isUnlocked = (): boolean => app.unlocked && app.status?.open?.path === path;
  if (isUnlocked()) return show();
  const stop = $effect.root(() => {
    $effect(() => {
      if (app.locking) return;
      if (!isUnlocked()) return void (app.trouble = waiting);
      untrack(show);
      stop();
    });
  });
}
