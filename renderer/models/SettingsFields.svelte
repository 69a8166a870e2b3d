<script lang="ts">
  import type { TaggerSettings } from '../../electron/contract/learning/settings.ts';
  import {
    settingGroups,
    settingsIn,
    settingText,
    type SettingKey,
  } from '../../electron/contract/learning/setting-names.ts';
  import NumberField from '../components/fields/NumberField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  interface Props {
    defaults: TaggerSettings;
    /** Only what the user has changed. */
    changed: Partial<TaggerSettings>;
    /** Settings that cannot be changed. */
    fixed: readonly SettingKey[];
    hidden?: SettingKey[];
  }
  let { defaults, changed = $bindable(), fixed, hidden = [] }: Props = $props();

  function set(key: SettingKey, value: unknown): void {
    changed = { ...changed, [key]: value };
  }

  /** A switch or a menu that is put back follows the recipe again, as an emptied field does. */
  function choose(key: SettingKey, value: unknown): void {
    set(key, value === defaults[key] ? undefined : value);
  }

  const sentence = (help: string): string => `${help[0].toUpperCase()}${help.slice(1)}.`;
</script>

{#each settingGroups as group (group)}
  <section class="stack" aria-label={group}>
    <h3>{group}</h3>
    <div class="settings-grid">
      {#each settingsIn(group).filter(({ key }) => !hidden.includes(key)) as setting (setting.key)}
        {const { key, label, help } = $derived(setting)}
        {#if setting.kind === 'number'}
          <NumberField
            {label}
            hint={fixed.includes(key) ? 'As in the model that it starts from.' : sentence(help)}
            min={setting.min}
            max={setting.max}
            step={setting.whole ? 1 : 'any'}
            disabled={fixed.includes(key)}
            placeholder={settingText(defaults[key])}
            bind:value={
              () => (fixed.includes(key) ? undefined : (changed[key] as number | undefined)),
              (value) => set(key, value)
            }
          />
        {:else if setting.kind === 'choice'}
          <SelectField
            {label}
            hint={sentence(help)}
            options={setting.choices.map((choice) => [choice, choice])}
            bind:value={() => String(changed[key] ?? defaults[key]), (value) => choose(key, value)}
          />
        {/if}
      {/each}
    </div>
    {#each settingsIn(group).filter(({ kind }) => kind === 'switch') as { key, label, help } (key)}
      <Checkbox
        {label}
        hint={sentence(help)}
        bind:checked={() => Boolean(changed[key] ?? defaults[key]), (value) => choose(key, value)}
      />
    {/each}
  </section>
{/each}

<style>
  section {
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
  .settings-grid:not(:has(*)) {
    display: none;
  }
</style>
