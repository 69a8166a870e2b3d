<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import type { DocumentView, Range, Span } from '../../electron/contract/records.ts';
  import { count } from '../common/words.ts';
  import FactBadges from '../components/FactBadges.svelte';
  import BesideScan from '../scans/BesideScan.svelte';
  import { touches } from '../scans/boxes.ts';
  import { keyOf, rangesOf } from './layout.ts';
  import NoteView from './NoteView.svelte';
  import SpanDetails from './SpanDetails.svelte';

  interface Props {
    text: string;
    /** With it, a scanned note has its pages beside it. */
    note?: DocumentView;
    /** In order of position. */
    spans: Span[];
    /** The place to scroll to, which is outlined if it is one of the entities. A drug brings its entry's doubts. */
    target?: Span & { doubtfulPlaces?: Range[] };
    /** More about the current entity. */
    below?: Snippet<[Span]>;
  }
  let { text, note, spans, target, below }: Props = $props();
  let view = $state<NoteView>();
  let chosen = $derived(target);
  let tip = $state.raw<{ spans: Span[]; x: number; y: number } | null>(null);

  const position = $derived(
    spans.findIndex((span) => span.start === chosen?.start && keyOf(span) === keyOf(chosen)),
  );
  const current: Span | undefined = $derived(spans[position]);

  const related = $derived([...(current?.cue ? [current.cue] : []), ...(chosen?.doubtfulPlaces ?? [])]);

  /** Words that are no entity have no label, and are marked as found. */
  const words: Range | undefined = $derived(chosen?.label === '' ? [chosen.start, chosen.end] : undefined);

  function step(by: number): void {
    chosen = spans.at(position < 0 && by < 0 ? -1 : (position + by) % spans.length);
  }

  function stepByKey(event: KeyboardEvent): void {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!by || event.shiftKey) return;
    event.preventDefault();
    step(by);
  }

  const [currentKey, start] = $derived([current && keyOf(current), chosen?.start]);
  /** What is said of the entity comes later, and may cover it. */
  let heightBelow = $state(0);
  $effect(() => {
    void [currentKey, heightBelow];
    if (start !== undefined) view?.reveal(start);
  });

  function find([start, end]: Range): void {
    chosen = spans.findLast((span) => touches({ start, end }, rangesOf(span))) ?? chosen;
    view?.reveal(start);
  }

  function hover(over: Span[], { clientX, clientY }: MouseEvent): void {
    tip = over.length > 0 ? { spans: over, x: Math.min(clientX, innerWidth - 300), y: clientY + 18 } : null;
  }
</script>

<BesideScan {note} chosen={chosen && rangesOf(chosen)} {related} onfind={find}>
  {#snippet children(marks)}
    <NoteView
      {...marks}
      found={marks.found ?? words}
      bind:this={view}
      {text}
      {spans}
      {current}
      onhover={hover}
      onchoose={(under) => (chosen = under.at(-1) ?? chosen)}
      onkeydown={stepByKey}
      onscroll={() => (tip = null)}
    />
  {/snippet}
</BesideScan>
{#if tip}
  <div class="tip stack tight" role="tooltip" style:left="{tip.x}px" style:top="{tip.y}px">
    {#each tip.spans as span (span)}<div class="row">
        <SpanDetails {text} {span} /><FactBadges {span} />
      </div>{/each}
  </div>
{/if}
{#if spans.length > 0}
  <footer class="pane-foot row">
    <div class="row grow" role="status" aria-label="Current entity">
      {#if current}
        <SpanDetails {text} span={current} /><FactBadges span={{ doubtful: current.doubtful }} />
      {:else}
        <span class="muted clip">
          Click an entity, or step through them with the left and right arrow keys.
        </span>
      {/if}
    </div>
    {#if current}<span class="muted fixed">{count(position + 1)} of {count(spans.length)}</span>{/if}
    <button class="icon" aria-label="Previous entity" onclick={() => step(-1)}>
      <ChevronLeft size={16} />
    </button>
    <button class="icon" aria-label="Next entity" onclick={() => step(1)}><ChevronRight size={16} /></button>
  </footer>
  {#if current}<div class="fixed" bind:clientHeight={heightBelow}>{@render below?.(current)}</div>{/if}
{/if}

<style>
  .tip {
    position: fixed;
    z-index: 4;
    max-width: 420px;
    padding: 7px 10px;
    border: 1px solid var(--field-line);
    border-radius: 6px;
    background: var(--surface);
    box-shadow: var(--shadow);
    pointer-events: none;
  }
  footer {
    height: 38px;
    padding: 0 10px 0 24px;
  }
</style>
