<!-- Shown in a dialog while the workspace is encrypted anew. Closing the dialog stops that, but locking does not. -->
<script lang="ts">
  import type { Progress } from '../../../electron/contract/call.ts';
  import { duration } from '../../common/words.ts';
  import { getApp } from '../../state/app.svelte.ts';

  const ASK_EVERY_MS = 300;

  const app = getApp();
  let progress = $state.raw<Progress | null>(null);

  async function ask(): Promise<void> {
    progress = await app.call('workspace.keyChange', {}).catch(() => null);
  }

  $effect(() => {
    const timer = setInterval(ask, ASK_EVERY_MS);
    return () => {
      clearInterval(timer);
      // Values read in a teardown are those from before the change that caused it.
      queueMicrotask(() => app.unlocked && app.call('workspace.cancelKeyChange', {}).catch(() => {}));
    };
  });
</script>

{#if progress}
  <div class="stack tight">
    <span class="muted">
      {progress.stage}{progress.secondsLeft === null ? '' : ` · about ${duration(progress.secondsLeft)} left`}
    </span>
    <progress aria-label="Progress" max={progress.total} value={progress.done}></progress>
  </div>
{/if}
