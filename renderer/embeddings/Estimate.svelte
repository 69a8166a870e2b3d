<script lang="ts">
  import type { CallInput } from '../../electron/contract/calls.ts';
  import { duration, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';

  /** A trial takes seconds, so it waits until the settings have stopped changing. */
  const PAUSE_MS = 900;

  let { request }: { request: CallInput<'embeddings.estimate'>['request'] } = $props();
  // With a fixed name, typing the real one starts no new trial.
  const estimate = new Query(
    'embeddings.estimate',
    () => (request.corpora.length > 0 ? { request: { ...request, name: 'time trial' } } : null),
    { delayMs: PAUSE_MS, lasting: true },
  );
</script>

<div role="status">
  {#if estimate.value}
    <Notice
      kind="info"
      text="About {duration(estimate.value.seconds)} on this computer, for {plural(
        estimate.value.tokens,
        'word',
      )}."
    />
  {:else if estimate.loading}
    <Notice kind="info" text="Estimating how long this will take…" />
  {:else}
    <Notice kind="warning" text={estimate.error} />
  {/if}
</div>
