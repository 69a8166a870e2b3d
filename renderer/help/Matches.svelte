<script lang="ts">
  import { splitAtMatches } from './search.ts';

  let { text, query }: { text: string; query: string } = $props();
</script>

<!-- prettier-ignore -->
{#each splitAtMatches(text, query) as piece, at (at)}{#if at % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}
