<!-- Locks an encrypted workspace that was left open. Locking stops jobs, so it waits for them to end. -->
<script lang="ts" module>
  export const IDLE_MINUTES = 15;
</script>

<script lang="ts">
  import { onMount } from 'svelte';
  import { messageOf } from '../common/words.ts';
  import { isActive } from '../jobs/status.ts';
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  let timer: number | undefined;
  let mounted = $state(false);
  const shouldLock = $derived(mounted && app.away && !app.jobs.some(isActive));

  function notePresence(): void {
    app.away = false;
    clearTimeout(timer);
    timer = window.setTimeout(() => (app.away = true), IDLE_MINUTES * 60_000);
  }

  onMount(() => {
    notePresence();
    mounted = true;
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (shouldLock) app.closeWorkspace().catch((error) => (app.trouble = messageOf(error)));
  });
</script>

<svelte:window onkeydowncapture={notePresence} onpointerdowncapture={notePresence} onwheel={notePresence} />
