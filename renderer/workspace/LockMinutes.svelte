<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import { IDLE_MINUTES } from '../shell/AutoLock.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  const saving = new Action();
  let lockMinutes = $derived<number | undefined>(app.preferences.lockMinutes ?? IDLE_MINUTES);

  async function save(): Promise<void> {
    app.preferences = await app.call('preferences.set', { ...app.preferences, lockMinutes });
  }
</script>

<div class="settings-grid">
  <NumberField
    label="Idle minutes before locking"
    hint="Jobs and watched folders go on while it is locked."
    max={240}
    bind:value={lockMinutes}
    onchange={({ currentTarget }) => currentTarget.reportValidity() && saving.run(save)}
  />
</div>
<Notice text={saving.error} />
