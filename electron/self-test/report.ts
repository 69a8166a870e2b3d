export interface Check {
  name: string;
  /** Says what was found, or throws what was wrong. */
  run(): Promise<string>;
}

export interface Finding {
  name: string;
  passed: boolean;
  detail: string;
}

export function demand(holds: boolean, found: string): string {
  if (!holds) throw new Error(found);
  return found;
}

/** Stops at the first failure, since each check builds on those before it. */
export async function runChecks(
  checks: Check[],
  print: (line: string) => void,
): Promise<{ passed: boolean; checks: Finding[] }> {
  const findings: Finding[] = [];
  for (const { name, run } of checks) {
    const finding = await run().then(
      (detail) => ({ name, passed: true, detail }),
      (error: Error) => ({ name, passed: false, detail: error.message }),
    );
    findings.push(finding);
    print(`${(finding.passed ? 'ok' : 'FAILED').padEnd(7)}${name}: ${finding.detail}`);
    if (!finding.passed) break;
  }
  const passed = findings.every((finding) => finding.passed);
  print(passed ? 'The self-test passed.' : 'The self-test failed.');
  return { passed, checks: findings };
}
