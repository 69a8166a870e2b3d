<script lang="ts">
  import type { NamedSource } from './sources.ts';

  interface Props {
    label: string;
    sources: NamedSource[];
    chosen: NamedSource;
    onchoose: (source: NamedSource) => void;
  }
  let { label, sources, chosen, onchoose }: Props = $props();
</script>

<select
  aria-label={label}
  title={label}
  bind:value={() => chosen.key, (key) => onchoose(sources.find((source) => source.key === key) ?? chosen)}
>
  {#each sources as { key, text } (key)}<option value={key}>{text}</option>{/each}
</select>

<style>
  select {
    max-width: min(260px, 100%);
  }
</style>
