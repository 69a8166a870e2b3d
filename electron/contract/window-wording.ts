// Rewords the engine's messages for the window, without command-line flags or schema fields.
import { settingGroups, settingsIn } from './learning/setting-names.ts';

const FIELD_NAMES = new Map([
  ...settingGroups.flatMap(settingsIn).map(({ key, label }): [string, string] => [key, label]),
  ...Object.entries({
    from: 'Model to start from',
    layers: 'Layers to copy',
    notes: 'Training notes',
    pretrain: 'Other corpora',
    alongside: 'Other corpora',
    tune: 'ELMo to tune',
    minCount: 'Minimum count',
    newName: 'Name',
    out: 'Where to save',
    paths: 'Files',
    of: 'Number of shards',
    index: 'Shard',
    reach: 'Most words between',
    lockMinutes: 'Idle minutes before locking',
  }),
]);

/** They hold other fields, and have no control of their own. */
const CONTAINERS = new Set(['request', 'plan', 'settings', 'defaults', 'vary', 'filter', 'rules']);

/** How the schemas' library, and the schemas themselves, give a reason. */
const REASONS: [RegExp, string][] = [
  [/^Too big: .* to have <=(\d+) (\w+).*/, 'It can have at most $1 $2.'],
  [/^Too small: .* to have >=1 .*/, 'It must not be empty.'],
  [/^Too small: .* to have >=(\d+) (\w+).*/, 'It needs at least $1 $2.'],
  [/^Too big: .* to be <=(.*?)\.?$/, 'It must be at most $1.'],
  [/^Too big: .* to be <(.*?)\.?$/, 'It must be less than $1.'],
  [/^Too small: .* to be >=(.*?)\.?$/, 'It must be at least $1.'],
  [/^Too small: .* to be >(.*?)\.?$/, 'It must be more than $1.'],
  [/^Invalid input: expected int\b.*/, 'It must be a whole number.'],
  [/^Invalid input: .* received (undefined|null).*/, 'It must not be empty.'],
  [/^(Invalid|Unrecognized) .*/, 'That is not a value that it can have.'],
  [/^must be I\/N.*/, 'It must be from 1 to the number of shards.'],
  [/^(?:it )?(must .*?)\.?$/, 'It $1.'],
];

const PLAN_FIELD =
  /^((?:arms|grids|embeddings|sources|tables|ladder|defaults|seeds|folds|corpus|name|baseline|general|large|"[^"]*")(?:\[\d+\]|\.\w+)*): (.*)/s;

/** A message puts its flags in brackets, and is whole without them. */
export function withoutFlags(message: string): string {
  return message.replace(/ \(--[a-z][^()]*\)/g, '');
}

/** As the field is labelled in the window. */
export function fieldName(key: string): string {
  const words = key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return FIELD_NAMES.get(key) ?? words.replace(/^./, (first) => first.toUpperCase());
}

function plainReason(reason: string): string {
  const found = REASONS.find(([pattern]) => pattern.test(reason));
  return found ? reason.replace(...found) : reason;
}

/** The name of the innermost item of a list that the path leads through. */
function itemNamed(input: unknown, path: PropertyKey[]): { name?: string; rest: PropertyKey[] } {
  let value = input;
  let found = { rest: path } as ReturnType<typeof itemNamed>;
  for (const [at, key] of path.entries()) {
    value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
    const { name } = (value ?? {}) as { name?: unknown };
    if (typeof key === 'number' && typeof name === 'string' && name.trim())
      found = { name, rest: path.slice(at + 1) };
  }
  return found;
}

function problemAt(name: string | undefined, path: PropertyKey[], reason: string): string {
  const key = path.findLast((part) => typeof part === 'string' && !CONTAINERS.has(part));
  const place = [key && fieldName(String(key)), name && `“${name}”`].filter(Boolean).join(' of ');
  return place ? `${place}: ${plainReason(reason)}` : plainReason(reason);
}

/** For a value of `input` that a schema has refused. */
export function inputProblem(
  input: unknown,
  { path, message }: { path: PropertyKey[]; message: string },
): string {
  const { name, rest } = itemNamed(input, path);
  return problemAt(name, rest, message);
}

/** For a refused plan or template, whose message starts with the field as a plan's file spells it. */
export function planProblem(plan: unknown, message: string): string {
  const [, field, reason] = PLAN_FIELD.exec(message) ?? [];
  if (!field) return message;
  const [, quoted, dotted] = /^(?:"([^"]*)")?(.*)/s.exec(field)!;
  const path = (dotted.match(/\w+/g) ?? []).map((part) => (/^\d+$/.test(part) ? Number(part) : part));
  // Only a reason that begins with "It" needs telling which of the plan's own fields it is about.
  if (!quoted && path.length === 1 && !plainReason(reason).startsWith('It ')) return plainReason(reason);
  return quoted ? problemAt(quoted, path, reason) : inputProblem(plan, { path, message: reason });
}
