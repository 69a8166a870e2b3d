<!-- Says which concepts the filter's words are taken to name, and lets the words alone be sought. -->
<script lang="ts">
  import Checkbox from '../components/fields/Checkbox.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';

  interface Props {
    layerId: number;
    text: string | string[] | undefined;
    exactText: boolean | undefined;
  }
  let { layerId, text, exactText = $bindable() }: Props = $props();
  const named = new Query('entities.named', () => (text ? { layerId, text } : null), { delayMs: 120 });
  const names = $derived([...new Set(named.latest?.map(({ name }) => name))]);
  const below = $derived(names.length > 1 ? 'them' : 'it');
</script>

<Notice text={named.error} />
{#if names.length > 0}
  <div class="row break">
    <Checkbox
      label="Also find {names.join(' and ')} by any other name{named.latest?.some((own) => own.below > 0)
        ? `, and the concepts below ${below}`
        : ''}"
      bind:checked={() => !exactText, (isWanted) => (exactText = isWanted ? undefined : true)}
    />
  </div>
{/if}
