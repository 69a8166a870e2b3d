<!-- A part of a page's image. It is drawn at the screen's own resolution, since a browser's scaling drops a fax's thin strokes. -->
<script lang="ts">
  import type { Box } from '../../electron/contract/scans.ts';

  let { picture, part, width }: { picture: ImageBitmap; part: Box; width: number } = $props();

  function draw(canvas: HTMLCanvasElement): void {
    canvas.width = Math.max(1, Math.min(part[2], Math.round(width * devicePixelRatio)));
    canvas.height = Math.max(1, Math.round((canvas.width * part[3]) / part[2]));
    const context = canvas.getContext('2d')!;
    context.imageSmoothingQuality = 'high';
    context.drawImage(picture, ...part, 0, 0, canvas.width, canvas.height);
  }
</script>

<canvas style:width="{width}px" style:height="{(width * part[3]) / part[2]}px" {@attach draw}></canvas>

<style>
  canvas {
    display: block;
    background: #fff;
  }
</style>
