<!-- Lets an export take the site's own ids for its patients. -->
<script lang="ts">
  import Checkbox from '../components/fields/Checkbox.svelte';
  import PathField from '../components/fields/PathField.svelte';

  interface Props {
    /** The column that holds the site's ids. */
    column: string;
    /** Undefined where no crosswalk is to be used. */
    path: string | undefined;
  }
  let { column, path = $bindable() }: Props = $props();
</script>

<Checkbox
  label="Use our own ids for the patients"
  bind:checked={() => path !== undefined, (uses) => (path = uses ? '' : undefined)}
/>
{#if path !== undefined}
  <PathField
    label="Crosswalk"
    hint="A CSV or Excel table with the columns “patient” and “{column}”."
    mode="file"
    bind:value={path}
  />
{/if}
