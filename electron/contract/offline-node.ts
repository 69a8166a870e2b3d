/** How every engine process is started. `--allow-net` is left out, so Node refuses all sockets. */
export const offlineNodeFlags: readonly string[] = [
  '--permission',
  '--allow-fs-read=*',
  '--allow-fs-write=*',
  '--allow-addons',
  '--allow-worker',
  '--allow-child-process',
  '--disable-warning=SecurityWarning',
  '--disable-warning=ExperimentalWarning',
];

/** The environment less NODE_OPTIONS, which could grant the network back or open a debugging port. */
export function offlineEnvironment(
  environment: Record<string, string | undefined>,
): Record<string, string | undefined> {
  return {
    ...environment,
    NODE_OPTIONS: undefined,
    TF_CPP_MIN_LOG_LEVEL: '3',
    // Set here because what a worker thread sets never reaches native code.
    ORT_DISABLE_TELEMETRY: '1',
    // Above this size, libvips would decode a scan to a temporary file.
    VIPS_DISC_THRESHOLD: '100g',
  };
}

/** Takes the passphrase out of a process's environment, which every process that it starts would inherit. */
export function takePassphrase(environment: Record<string, string | undefined>): string | undefined {
  const passphrase = environment.CHARTMARK_PASSPHRASE;
  delete environment.CHARTMARK_PASSPHRASE;
  return passphrase;
}
