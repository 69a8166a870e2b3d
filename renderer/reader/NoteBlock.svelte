<script lang="ts">
  import type { Span } from '../../electron/contract/records.ts';
  import { hueOf } from '../common/label-colours.ts';
  import { runsOf, type Block, type Piece } from './layout.ts';

  const MOST_UNDERLINES = 3;

  interface Props {
    text: string;
    block: Block;
    current: Span | undefined;
    onhover: (spans: Span[], event: MouseEvent) => void;
    onchoose: (span: Span) => void;
  }
  let { text, block, current, onhover, onchoose }: Props = $props();

  /** One line for each entity over these words, so that overlaps show. */
  function underlines(covering: Piece[]): string {
    return covering
      .slice(-MOST_UNDERLINES)
      .reverse()
      .map(({ span }, depth) => `0 ${2 * depth + 2}px hsl(${hueOf(span.label)} var(--label-line))`)
      .join();
  }

  function pointer(pieces: Piece[]): object {
    const spans = pieces.map(({ span }) => span);
    return {
      onmouseenter: (event: MouseEvent) => onhover(spans, event),
      onmouseleave: (event: MouseEvent) => onhover([], event),
      onclick: () => onchoose(spans[spans.length - 1]),
    };
  }
</script>

<!-- White space is shown as it stands, so the markup must add none. Tags are drawn by CSS, and never copied. -->
<!-- prettier-ignore -->
<div class="block">{#each runsOf(text, block) as { text: words, covering, ending }, index (index)}{#if covering.length === 0}{words}{:else}<mark
  class={{ current: covering.some(({ span }) => span === current) }}
  style:--hue={hueOf(covering[covering.length - 1].span.label)}
  style:box-shadow={underlines(covering)}
  {...pointer(covering)}
>{words}</mark>{#each ending as piece (piece)}<span
  class="tag"
  style:--hue={hueOf(piece.span.label)}
  data-tag={piece.parts > 1 ? `${piece.span.label} ${piece.part}/${piece.parts}` : piece.span.label}
  {...pointer([piece])}
></span>{/each}{/if}{/each}</div>

<style>
  .block {
    max-width: 860px;
    padding: 0 24px;
    font-size: 14px;
    line-height: 1.95;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  mark,
  .tag {
    padding: 1px 0;
    background: hsl(var(--hue) var(--label-ground));
    color: inherit;
    cursor: pointer;
  }
  mark.current {
    position: relative;
    outline: 2px solid var(--text);
    outline-offset: 1px;
    border-radius: 2px;
  }
  .tag {
    border-radius: 0 3px 3px 0;
    box-shadow: 0 2px hsl(var(--hue) var(--label-line));
  }
  .tag::after {
    padding: 0 3px 0 5px;
    color: hsl(var(--hue) var(--label-text));
    content: attr(data-tag);
    font-size: 10px;
    font-weight: 700;
    line-height: 1;
    vertical-align: 1px;
    white-space: nowrap;
  }
</style>
