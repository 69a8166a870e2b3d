<!-- Locks an encrypted workspace that lies idle. -->
<script lang="ts" module>
  /** Unless the user has chosen another number. */
  export const IDLE_MINUTES = 15;
</script>

<script lang="ts">
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  let timer: number | undefined;

  function notePresence(): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => app.lock(), (app.preferences.lockMinutes ?? IDLE_MINUTES) * 60_000);
  }

  $effect(() => {
    notePresence();
    return () => clearTimeout(timer);
  });
</script>

<svelte:window onkeydowncapture={notePresence} onpointerdowncapture={notePresence} onwheel={notePresence} />
