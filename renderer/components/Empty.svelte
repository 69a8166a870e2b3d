<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  let {
    icon: Icon,
    title,
    text,
    children,
  }: { icon: LucideIcon; title: string; text: string; children?: Snippet } = $props();
</script>

<div class="empty stack">
  <span class="picture"><Icon size={24} /></span>
  <h2>{title}</h2>
  <p class="muted">{text}</p>
  {@render children?.()}
</div>

<style>
  .empty {
    align-items: center;
    gap: 10px;
    max-width: 460px;
    margin: auto;
    padding: 24px;
    text-align: center;
  }
  .picture {
    display: flex;
    padding: 14px;
    border-radius: 50%;
    background: var(--selected);
    color: var(--accent);
  }
  p {
    margin-bottom: 6px;
  }
</style>
