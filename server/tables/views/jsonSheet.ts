import { Secrets } from '../../common/secrets';
import { type Sheet, sheet } from './sheet';

/** One row for each value, under its path. Times are also given as dates, and secrets not at all. */
export function sheetOfJson(json: unknown): Sheet {
  return sheet(['field', 'value'], [...leavesOf(json, '')]);
}

export function describeTime(millis: number): string {
  const offset = new Date(millis).getTimezoneOffset() * 60_000;
  return Number.isNaN(offset) ? String(millis) : new Date(millis - offset).toISOString().slice(0, 19).replace('T', ' ');
}

function* leavesOf(value: unknown, path: string): Generator<[string, string | null]> {
  if (value === null) yield [path, null];
  else if (typeof value !== 'object') yield [path, textOf(value as string | boolean | bigint, path)];
  else if (Object.keys(value).length === 0) yield [path, Array.isArray(value) ? '[]' : '{}'];
  else {
    for (const [key, inner] of Object.entries(value)) {
      yield* leavesOf(inner, Array.isArray(value) ? `${path}[${key}]` : [path, key].filter(Boolean).join('.'));
    }
  }
}

function textOf(value: string | boolean | bigint, path: string): string {
  if (typeof value !== 'bigint') return new Secrets().hideValue(path, String(value));
  if (value === 2n ** 63n - 1n) return `${value} (Long.MAX_VALUE)`;
  return /(timeMillis|-ms)$/.test(path) && value > 10n ** 12n
    ? `${value} (${describeTime(Number(value))})`
    : String(value);
}
