<!-- A note with its highlights, of which only the blocks on screen are drawn. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { blockIndexAt, blocksOf, displayable, type Highlight } from './layout.ts';
  import NoteBlock, { type Marking } from './NoteBlock.svelte';
  import { boxAt } from './positions.ts';

  const MARGIN_PX = 40;
  const MOST_FRAMES_TO_SETTLE = 60;

  interface Props extends Marking {
    text: string;
    spans: Highlight[];
    onkeydown?: (event: KeyboardEvent) => void;
    onmousedown?: (event: MouseEvent) => void;
    onscroll?: () => void;
  }
  let { text, spans, onkeydown, onmousedown, onscroll, ...marking }: Props = $props();
  let list = $state<VListHandle>();
  let frame: HTMLElement;
  let request = 0;

  const shownText = $derived(displayable(text));
  const blocks = $derived(blocksOf(shownText, spans));

  /** The element that scrolls and takes the focus. */
  export function element(): HTMLElement {
    return frame.firstElementChild as HTMLElement;
  }

  /** Blocks are measured only once drawn, which moves things, so this looks again until the place stays in view. */
  export function reveal(offset: number): void {
    let frames = 0;
    let framesInView = 0;
    function look(): void {
      const box = boxAt(frame, offset);
      const view = frame.getBoundingClientRect();
      const inView = box && box.top >= view.top && box.top + MARGIN_PX <= view.bottom;
      if (!list || (inView && frames === 0)) return;
      framesInView = inView ? framesInView + 1 : 0;
      if (!box) list.scrollToIndex(blockIndexAt(blocks, offset));
      else if (!inView) list.scrollTo(list.getScrollOffset() + box.top - view.top - view.height / 3);
      if (framesInView < 5 && ++frames < MOST_FRAMES_TO_SETTLE) request = requestAnimationFrame(look);
    }
    cancelAnimationFrame(request);
    request = requestAnimationFrame(look);
  }

  onDestroy(() => cancelAnimationFrame(request));
</script>

<div class="virtual" bind:this={frame}>
  <VList
    bind:this={list}
    data={blocks}
    role="document"
    aria-label="Note text"
    tabindex={0}
    {onkeydown}
    {onmousedown}
    {onscroll}
  >
    {#snippet children(block, index)}
      <div class={{ first: index === 0, last: index === blocks.length - 1 }}>
        <NoteBlock text={shownText} {block} {...marking} />
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .first {
    padding-top: 14px;
  }
  .last {
    padding-bottom: 40px;
  }
</style>
