<!-- An entity's assertion, what decided it, and a way to correct it. -->
<script lang="ts">
  import { assertions, type Assertion, type Span } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import { messageOf } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { rangesOf } from './layout.ts';

  let { documentId, text, span }: { documentId: number; text: string; span: Span } = $props();
  const app = getApp();
  let error = $state<string | null>(null);
  let menu = $state<HTMLSelectElement>();
  let queue = Promise.resolve();
  const cause = $derived.by(() => {
    if (span.assertedBy === 'person') return 'Corrected here';
    if (span.assertedBy === 'file') return 'From the imported file';
    return span.cue ? `Because of “${text.slice(...span.cue)}”` : 'No cue says otherwise';
  });

  /** In turn, since each arrow key in the menu is a choice, and the last is the one that is meant. */
  function correct(assertion: Assertion | null): void {
    const input = { documentId, pieces: rangesOf(span), assertion };
    menu?.focus();
    queue = queue.then(async () => {
      try {
        await app.call('entities.assert', input);
        error = null;
        await app.refresh();
      } catch (failure) {
        error = messageOf(failure);
        if (menu) menu.value = span.assertion ?? '';
      }
    });
  }
</script>

<div class="row choice">
  <select
    aria-label="Assertion of this entity"
    bind:this={menu}
    value={span.assertion}
    onchange={({ currentTarget }) => correct(currentTarget.value as Assertion)}
  >
    {#each assertions as own (own)}<option value={own}>{assertionNames[own]}</option>{/each}
  </select>
  <span class="grow clip muted">{cause}{span.section ? ` · ${span.section}` : ''}</span>
  {#if span.assertedBy === 'person'}<button class="quiet" onclick={() => correct(null)}>
      Undo correction
    </button>{/if}
</div>
<Notice text={error} />

<style>
  .choice {
    flex: none;
    padding: 0 10px 8px 24px;
  }
</style>
