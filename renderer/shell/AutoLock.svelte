<!-- Locks an encrypted workspace that lies idle. -->
<script lang="ts" module>
  /** Unless the user has chosen another number. */
  export const IDLE_MINUTES = 15;
</script>

<script lang="ts">
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  let timer: number | undefined;

  let due = Infinity;

  function notePresence(): void {
    clearTimeout(timer);
    // Timers stand still while the print dialog is open, and whoever closes it must not put the lock off.
    const wait = Date.now() > due ? 0 : (app.preferences.lockMinutes ?? IDLE_MINUTES) * 60_000;
    due = Date.now() + wait - 1;
    timer = window.setTimeout(() => app.lock(), wait);
  }

  $effect(() => {
    notePresence();
    return () => clearTimeout(timer);
  });
</script>

<svelte:window onkeydowncapture={notePresence} onpointerdowncapture={notePresence} onwheel={notePresence} />
