<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { Span } from '../../electron/contract/records.ts';
  import { confidence, count } from '../common/words.ts';
  import LabelChip from '../components/LabelChip.svelte';
  import { blockIndexAt, blocksOf, displayable, textOf } from './layout.ts';
  import NoteBlock from './NoteBlock.svelte';

  const MARGIN_PX = 40;
  const MOST_FRAMES_TO_SETTLE = 60;

  interface Props {
    text: string;
    /** In order of position. */
    spans: Span[];
    /** The entity to scroll to and outline. */
    target?: Span;
  }
  let { text, spans, target }: Props = $props();
  let list = $state<VListHandle>();
  let frame = $state<HTMLElement>();
  let chosen = $derived(target);
  let tip = $state.raw<{ spans: Span[]; x: number; y: number } | null>(null);

  const shownText = $derived(displayable(text));
  const blocks = $derived(blocksOf(shownText, spans));
  const position = $derived(spans.findIndex((span) => isSame(span, chosen)));
  const current: Span | undefined = $derived(spans[position]);

  function isSame(a: Span, b: Span | undefined): boolean {
    return (
      a.start === b?.start && a.end === b.end && a.label === b.label && `${a.fragments}` === `${b.fragments}`
    );
  }

  function step(by: number): void {
    chosen = spans.at(position < 0 && by < 0 ? -1 : (position + by) % spans.length);
  }

  function stepByKey(event: KeyboardEvent): void {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!by || event.shiftKey) return;
    event.preventDefault();
    step(by);
  }

  /** Blocks are measured only once drawn, which moves things, so this looks again until the entity stays in view. */
  function reveal(span: Span): () => void {
    let [frames, framesInView, request] = [0, 0, 0];
    function look(): void {
      const box = frame?.querySelector('mark.current')?.getBoundingClientRect();
      const view = frame?.getBoundingClientRect();
      if (!list || !view) return;
      const inView = box && box.top >= view.top && box.top + MARGIN_PX <= view.bottom;
      framesInView = inView ? framesInView + 1 : 0;
      if (!box) list.scrollToIndex(blockIndexAt(blocks, span.start));
      else if (!inView) list.scrollTo(list.getScrollOffset() + box.top - view.top - view.height / 3);
      if (framesInView < 5 && ++frames < MOST_FRAMES_TO_SETTLE) request = requestAnimationFrame(look);
    }
    request = requestAnimationFrame(look);
    return () => cancelAnimationFrame(request);
  }

  $effect(() => current && untrack(() => reveal(current)));

  function hover(over: Span[], { clientX, clientY }: MouseEvent): void {
    tip = over.length > 0 ? { spans: over, x: Math.min(clientX, innerWidth - 300), y: clientY + 18 } : null;
  }
</script>

{#snippet details(span: Span)}
  <LabelChip label={span.label} />
  <span class="clip">{textOf(text, span)}</span>
  {#if span.confidence !== undefined}<span class="muted fixed">
      {confidence(span.confidence)} confidence
    </span>{/if}
{/snippet}

<div class="text" bind:this={frame}>
  <VList
    bind:this={list}
    data={blocks}
    role="document"
    aria-label="Note text"
    tabindex={0}
    onkeydown={stepByKey}
    onscroll={() => (tip = null)}
  >
    {#snippet children(block, index)}
      <div class={{ first: index === 0, last: index === blocks.length - 1 }}>
        <NoteBlock text={shownText} {block} {current} onhover={hover} onchoose={(span) => (chosen = span)} />
      </div>
    {/snippet}
  </VList>
</div>
{#if tip}
  <div class="tip stack tight" role="tooltip" style:left="{tip.x}px" style:top="{tip.y}px">
    {#each tip.spans as span (span)}<div class="row">{@render details(span)}</div>{/each}
  </div>
{/if}
{#if spans.length > 0}
  <footer class="row">
    <div class="row grow" role="status" aria-label="Current entity">
      {#if current}
        {@render details(current)}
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
{/if}

<style>
  .text {
    flex: 1;
    min-height: 0;
  }
  .text :global(:focus-visible) {
    outline-offset: -2px;
  }
  .first {
    padding-top: 14px;
  }
  .last {
    padding-bottom: 40px;
  }
  .fixed {
    flex: none;
  }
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
  :is(.tip, footer) :global(.chip) {
    flex: none;
  }
  footer {
    flex: none;
    height: 38px;
    padding: 0 10px 0 24px;
    border-top: 1px solid var(--line);
  }
</style>
