<!-- Offers concepts as their names are typed, each with the number of patients who have it. -->
<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { ClinicalEvent } from '../../electron/contract/cohorts/definition.ts';
  import { codeText, CORE } from '../../electron/contract/concepts/concept.ts';
  import { plural } from '../common/words.ts';
  import { Query } from '../state/query.svelte.ts';
  import { getBuilder } from './builder-context.ts';

  interface Props {
    label: string;
    placeholder: string;
    onpick: (event: ClinicalEvent) => void;
  }
  let { label, placeholder, onpick }: Props = $props();
  const builder = getBuilder();
  const id = $props.id();
  let words = $state('');
  let hasFocus = $state(false);
  let active = $derived((void words, 0));
  /** Enter was pressed before the concepts for these words had come. */
  let isWaiting = $derived((void words, false));

  const search = new Query('cohorts.search', () => (words.trim() ? { ...builder.source, words } : null), {
    delayMs: 80,
  });
  const found = $derived(search.latest ?? []);
  const concepts = $derived(found.map(({ code, vocabulary }) => ({ concept: code, vocabulary })));
  const counts = new Query(
    'cohorts.counts',
    () => (concepts.length > 0 ? { ...builder.source, concepts } : null),
    {
      delayMs: 200,
    },
  );
  const isOpen = $derived(hasFocus && found.length > 0);

  function pick(at: number): void {
    if (!concepts[at]) return;
    onpick(concepts[at]);
    words = '';
  }

  $effect(() => {
    if (!isWaiting || search.loading) return;
    isWaiting = false;
    pick(0);
  });

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && isOpen) active = (active + step + found.length) % found.length;
    else if (event.key === 'Enter' && search.loading) isWaiting = true;
    else if (event.key === 'Enter') pick(active);
    else if (event.key === 'Escape' && words) words = '';
    else return;
    event.preventDefault();
  }

  function reveal(list: HTMLElement): void {
    void found;
    list.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="picker">
  <span class="row box">
    <Search size={14} />
    <input
      role="combobox"
      aria-label={label}
      aria-autocomplete="list"
      aria-expanded={isOpen}
      aria-controls={isOpen ? id : undefined}
      aria-activedescendant={isOpen ? `${id}-${active}` : undefined}
      autocomplete="off"
      maxlength="200"
      {placeholder}
      {onkeydown}
      onfocus={() => (hasFocus = true)}
      onblur={() => (hasFocus = false)}
      bind:value={words}
    />
  </span>
  {#if isOpen}
    <div {id} class="menu" role="listbox" aria-label="Concepts" {@attach reveal}>
      {#each found as { code, name, kind, matched, vocabulary, source }, at (`${vocabulary} ${code}`)}
        {const about = $derived(
          [
            kind,
            vocabulary !== CORE && `${vocabulary} ${source ? codeText(source) : code}`,
            matched !== name && `also “${matched}”`,
          ].filter(Boolean),
        )}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
        <div
          id="{id}-{at}"
          class="row"
          role="option"
          aria-selected={at === active}
          data-highlighted={at === active ? '' : undefined}
          onmousedown={(event) => event.preventDefault()}
          onmousemove={() => (active = at)}
          onclick={() => pick(at)}
        >
          <div class="grow">
            <div class="break">{name}</div>
            <div class="clip muted small">{about.join(' · ')}</div>
          </div>
          {#if counts.value}
            <span class={['fixed small', { muted: counts.value[at] === 0 }]}>
              {plural(counts.value[at], 'patient')}
            </span>
          {/if}
        </div>
      {/each}
    </div>
  {/if}
  <p class="muted small" role="status">
    {search.error ??
      (search.value?.length === 0 ? 'No concept has these words. Try another name for it.' : '')}
  </p>
</div>

<style>
  .picker,
  .box {
    position: relative;
  }
  .box :global(svg) {
    position: absolute;
    left: 9px;
    color: var(--muted);
  }
  .box input {
    width: 100%;
    padding-left: 28px;
  }
  .menu {
    position: absolute;
    top: 34px;
    right: 0;
    left: 0;
    scroll-margin: 8px;
  }
  [role='option'] {
    padding: 4px 10px;
    border-radius: 5px;
    cursor: pointer;
  }
</style>
