<!-- The likeliest concepts for a wording, and a search for any other. -->
<script lang="ts">
  import type { Candidate, Wording } from '../../electron/contract/concepts/choices.ts';
  import { conceptKey } from '../../electron/contract/concepts/links.ts';
  import SearchBox from '../components/fields/SearchBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';
  import { keyOfWording } from './concept-words.ts';

  const KEYS = 9;

  interface Props {
    layerId: number;
    wording: Wording;
    /** Whether the digits that `pressKey` takes are shown. */
    showsKeys?: boolean;
    /** Null is no concept. */
    onchoose: (concept: Candidate | null) => void;
  }
  let { layerId, wording, showsKeys = false, onchoose }: Props = $props();
  const sought = $derived(keyOfWording(wording));
  let words = $derived((void sought, ''));
  let frame: HTMLElement;
  const suggested = new Query(
    'concepts.suggest',
    () => ({ layerId, wording: wording.wording, kind: wording.kind, words }),
    { delayMs: 60 },
  );
  // Never an earlier answer, or a key could choose another wording's concept.
  const candidates = $derived(suggested.value ?? []);

  function status(): string {
    if (!suggested.value) return 'Searching…';
    if (words.trim()) return candidates.length > 0 ? 'Found' : 'No concept has these words or this code.';
    return candidates.length > 0 ? 'Likeliest concepts' : 'No concept has a name like it. Search for one.';
  }

  /** Says whether the key was one of its own. */
  export function pressKey(key: string): boolean {
    if (key === '/') frame.querySelector('input')?.focus();
    else if (key === '0') onchoose(null);
    else if (/^[1-9]$/.test(key) && candidates[Number(key) - 1]) onchoose(candidates[Number(key) - 1]);
    else return false;
    return true;
  }

  function onkeydown(event: KeyboardEvent): void {
    const stops = [...frame.querySelectorAll<HTMLElement>('input, button')];
    const at = stops.indexOf(event.target as HTMLElement);
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by && !(event.key === 'Enter' && at === 0)) return;
    event.preventDefault();
    if (by) stops[at + by]?.focus();
    else if (words.trim() && candidates.length > 0) onchoose(candidates[0]);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<div class="stack tight" role="group" aria-label="Choose a concept" bind:this={frame} {onkeydown}>
  <div class="row">
    <SearchBox label="Search concepts" placeholder="Search by name or code" bind:value={words} />
    {#if showsKeys}<kbd aria-hidden="true">/</kbd>{/if}
  </div>
  <Notice text={suggested.error} />
  <p class="muted small" role="status">{status()}</p>
  <div>
    {#each candidates as candidate, at (conceptKey(candidate))}
      {const { name, kind, vocabulary, code, matched } = $derived(candidate)}
      {const key = $derived(showsKeys && at < KEYS ? String(at + 1) : undefined)}
      <button type="button" class="quiet" aria-keyshortcuts={key} onclick={() => onchoose(candidate)}>
        {#if showsKeys}<kbd class={{ blank: !key }} aria-hidden="true">{key}</kbd>{/if}
        <span class="name clip" title={name}>{name}</span>
        <span class="grow clip muted small" title="{vocabulary} {code}">
          {[matched !== name && `as “${matched}”`, kind, vocabulary].filter(Boolean).join(' · ')}
        </span>
      </button>
    {/each}
    <button
      type="button"
      class="quiet"
      aria-keyshortcuts={showsKeys ? '0' : undefined}
      onclick={() => onchoose(null)}
    >
      {#if showsKeys}<kbd aria-hidden="true">0</kbd>{/if}<em class="name">No concept</em>
    </button>
  </div>
</div>

<style>
  button.quiet {
    display: flex;
    justify-content: start;
    gap: 8px;
    width: 100%;
    height: 28px;
    padding: 0 6px;
    text-align: left;
    outline-offset: -2px;
  }
  .name {
    color: var(--text);
  }
  kbd {
    flex: none;
    text-align: center;
  }
  .blank {
    visibility: hidden;
  }
</style>
