<!-- Mentions in their sentences, each of which opens its note. -->
<script lang="ts">
  import type { Mention, Mentions } from '../../electron/contract/cohorts/cohorts.ts';
  import { valuesText } from '../../electron/contract/concepts/values.ts';
  import { keepInView } from '../common/focus.ts';
  import { count, oneLine } from '../common/words.ts';
  import FactBadges from '../components/FactBadges.svelte';

  const SHOWN_AT_FIRST = 3;

  interface Props {
    mentions: Mentions;
    /** The one that is open. */
    current?: Mention;
    onopen: (mention: Mention) => void;
  }
  let { mentions, current, onopen }: Props = $props();
  let showsAll = $state(false);
  const rows = $derived(
    showsAll || mentions.rows.indexOf(current!) >= SHOWN_AT_FIRST
      ? mentions.rows
      : mentions.rows.slice(0, SHOWN_AT_FIRST),
  );
</script>

{#each rows as mention (mention)}
  <button
    class="mention"
    title="Open the note"
    aria-current={mention === current}
    onclick={() => onopen(mention)}
    {@attach mention === current && keepInView}
  >
    <span class="row muted small">
      <span class="clip">{mention.date ?? 'No date'} · {mention.recordId}</span>
      {#if mention.values}<strong class="fixed">{valuesText(mention.values)}</strong>{/if}
      <FactBadges span={mention} />
    </span>
    <span class="break">
      …{oneLine(mention.before).replace(/^\S*\s/, '')}<mark>{mention.text}</mark>{oneLine(
        mention.after,
      ).replace(/\s\S*$/, '')}…
    </span>
  </button>
{/each}
{#if rows.length < mentions.rows.length}
  <div>
    <button class="link small" onclick={() => (showsAll = true)}>
      Show {count(mentions.rows.length - rows.length)} more
    </button>
  </div>
{:else if rows.length < mentions.total}
  <p class="muted small">These are the latest {count(rows.length)} of {count(mentions.total)}.</p>
{/if}

<style>
  .mention {
    flex-direction: column;
    align-items: stretch;
    gap: 1px;
    height: auto;
    padding: 5px 8px;
    border-color: var(--line);
    text-align: left;
    white-space: normal;
  }
  [aria-current='true'] {
    background: var(--selected);
    box-shadow: inset 3px 0 var(--accent);
  }
  strong {
    color: var(--text);
  }
</style>
