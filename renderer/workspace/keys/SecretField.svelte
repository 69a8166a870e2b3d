<script lang="ts">
  import TextField from '../../components/fields/TextField.svelte';

  let { value = $bindable(), hint = 'Or the recovery key.' }: { value: string; hint?: string } = $props();
</script>

<TextField label="Passphrase" type="password" {hint} bind:value />
