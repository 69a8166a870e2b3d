<script lang="ts">
  import type { Preferences } from '../../electron/contract/calls.ts';
  import type { DeviceChoice } from '../../electron/contract/learning/settings.ts';
  import { plural } from '../common/words.ts';
  import Facts from '../components/Facts.svelte';
  import Notice from '../components/Notice.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Protections from './Protections.svelte';

  const deviceNames: Record<DeviceChoice, string> = {
    auto: 'Automatic',
    cpu: 'Processor (native)',
    gpu: 'Graphics card',
    wasm: 'Processor (WebAssembly)',
  };

  const app = getApp();
  const saving = new Action();
  const doctor = new Query('doctor', () => ({}));
  const report = $derived(doctor.value);
  const device = $derived(app.preferences.device ?? 'auto');
  const devices = $derived([
    ...new Set([
      'auto' as const,
      device,
      ...(report?.devices ?? []).flatMap(({ name, available }) => (available ? name : [])),
    ]),
  ]);
  let threads = $derived(app.preferences.threads);

  function save(change: Partial<Preferences>): void {
    void saving.run(async () => {
      app.preferences = await app.call('preferences.set', { ...app.preferences, ...change });
      if (!change.theme) await app.refresh();
    });
  }
</script>

<div class="toolbar"><h1>Settings</h1></div>

<div class="sheet">
  <div class="stack">
    <div class="settings-grid">
      <SelectField
        label="Theme"
        options={{ system: 'As the system', light: 'Light', dark: 'Dark' }}
        bind:value={() => app.preferences.theme, (theme) => save({ theme })}
      />
      <SelectField
        label="Device"
        hint="For new jobs. Automatic takes a graphics card only if it proves faster."
        options={devices.map((name) => [name, deviceNames[name]])}
        bind:value={() => device, (chosen) => save({ device: chosen })}
      />
      <NumberField
        label="Threads"
        hint="Fewer leave room for other programs."
        placeholder="Automatic"
        max={256}
        bind:value={threads}
        onchange={({ currentTarget }) => currentTarget.reportValidity() && save({ threads })}
      />
    </div>
    <Notice text={saving.error} />

    <section class="stack tight" aria-label="This computer">
      <h2>This computer</h2>
      <Notice text={doctor.error} />
      {#if doctor.loading}<progress aria-label="Checking"></progress>{/if}
      {#if report}
        <Facts
          facts={{
            Version: `Chartmark ${report.version} on Node ${report.node}`,
            'In use':
              report.device && `${deviceNames[report.device]}, with ${plural(report.threads, 'thread')}`,
            Why: report.device && report.reason,
          }}
        />
        <Notice text={report.device ? null : report.reason} />
        <table aria-label="Devices">
          <thead><tr><th>Device</th><th>Available</th><th>Details</th></tr></thead>
          <tbody>
            {#each report.devices as { name, available, detail } (name)}
              <tr>
                <td>{deviceNames[name]}</td><td>{available ? 'Yes' : 'No'}</td><td class="muted">{detail}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/if}
    </section>

    <section class="stack tight" aria-label="Protections">
      <h2>Protections</h2>
      <Protections networkBlocked={report?.networkBlocked} />
    </section>
  </div>
</div>

<style>
  section.stack {
    gap: 10px;
    padding-top: 18px;
    border-top: 1px solid var(--line);
  }
</style>
