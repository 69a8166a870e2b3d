<!-- The tabs of the Tabs.Root around it, each a value with its title, or a title alone. -->
<script lang="ts">
  import { Tabs } from 'bits-ui';

  let { tabs }: { tabs: (string | [value: string, title: string])[] } = $props();
  const titled = $derived(tabs.map((tab) => (typeof tab === 'string' ? [tab, tab] : tab)));
</script>

<div class="tab-row">
  <Tabs.List class="tabs">
    {#each titled as [value, title] (value)}<Tabs.Trigger {value}>{title}</Tabs.Trigger>{/each}
  </Tabs.List>
</div>
