<!-- An entity's assertion, what decided it, and a way to correct it. -->
<script lang="ts">
  import { assertions, type Assertion, type Span } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';

  let { documentId, text, span }: { documentId: number; text: string; span: Span } = $props();
  const app = getApp();
  const action = new Action();
  const cause = $derived.by(() => {
    if (span.assertedBy === 'person') return 'Corrected here';
    if (span.assertedBy === 'file') return 'From the imported file';
    return span.cue ? `Because of “${text.slice(...span.cue)}”` : 'No cue says otherwise';
  });

  function correct(assertion: Assertion | null): Promise<void> {
    return action.run(async () => {
      await app.call('entities.assert', {
        documentId,
        pieces: span.fragments ?? [[span.start, span.end]],
        assertion,
      });
      await app.refresh();
    });
  }
</script>

<div class="row choice">
  {#key action.error}
    <select
      aria-label="Assertion of this entity"
      value={span.assertion}
      onchange={({ currentTarget }) => correct(currentTarget.value as Assertion)}
    >
      {#each assertions as own (own)}<option value={own}>{assertionNames[own]}</option>{/each}
    </select>
  {/key}
  <span class="grow clip muted">{cause}{span.section ? ` · ${span.section}` : ''}</span>
  {#if span.assertedBy === 'person'}<button class="quiet" onclick={() => correct(null)}>
      Undo correction
    </button>{/if}
</div>
<Notice text={action.error} />

<style>
  .choice {
    flex: none;
    padding: 0 10px 8px 24px;
  }
</style>
