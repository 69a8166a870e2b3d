<script lang="ts">
  import PathField from '../../components/fields/PathField.svelte';
  import Checkbox from '../../components/fields/Checkbox.svelte';

  let saves = $state(false);
  let path = $state('');

  export function chosen(): string | undefined {
    return saves ? path : undefined;
  }
</script>

<Checkbox label="Also save it in a file" bind:checked={saves} />
{#if saves}
  <PathField
    label="Save as"
    hint="The file is not encrypted. Choose a removable drive, and lock it away."
    mode="save"
    suggestedName="Chartmark recovery key.txt"
    bind:value={path}
  />
{/if}
