<script lang="ts">
  import { MIN_PASSPHRASE_LENGTH } from '../../../electron/contract/safekeeping/workspace.ts';
  import TextField from '../../components/fields/TextField.svelte';

  let { label }: { label: string } = $props();
  let passphrase = $state('');
  let repeated = $state('');

  export function confirmed(): string {
    if (passphrase !== repeated) throw new Error('The two passphrases are not the same.');
    return passphrase;
  }
</script>

<div class="columns">
  <TextField
    {label}
    type="password"
    hint="At least {MIN_PASSPHRASE_LENGTH} characters."
    minlength={MIN_PASSPHRASE_LENGTH}
    bind:value={passphrase}
  />
  <TextField label="{label} again" type="password" bind:value={repeated} />
</div>
