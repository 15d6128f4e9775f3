import { t } from '@vscode/l10n';
import { compareData, type Datum, formatData } from '../datum';
import type { Contents, DataFile } from '../model';

export type Fate = 'new' | 'kept' | 'removed';

export interface Bar {
  file: DataFile;
  fate: Fate;
  /** Indexes into the keys, both included. */
  from: number;
  to: number;
}

/** One bucket at one snapshot. Keys are drawn evenly, in their order, which keeps every overlap. */
export interface LsmTree {
  keys: string[];
  /** Without a primary key there are no levels, and the axis has sequence numbers. */
  hasKeys: boolean;
  /** Each is a sorted run: one file of level 0, or all of another level. The newest is first. */
  runs: { level: number; isGone: boolean; bars: Bar[] }[];
}

export function bucketName({ partition, bucket }: DataFile): string {
  return [partition, bucket === null ? '' : t('bucket {0}', bucket)].filter(Boolean).join(' / ');
}

export function lsmTreeOf({ files, added, removed }: Contents, bucket: string): LsmTree {
  const isNew = new Set(added.map(({ identity }) => identity));
  const ranges = [...files, ...removed]
    .map(
      (file, index) =>
        ({ file, fate: index >= files.length ? 'removed' : isNew.has(file.identity) ? 'new' : 'kept' }) as const,
    )
    .filter(({ file }) => bucketName(file) === bucket)
    .map(({ file, fate }) => ({ file, fate, ...rangeOf(file) }));
  const ends = new Map(ranges.flatMap(({ min, max }) => [min, max]).map(({ text, values }) => [text, values]));
  const keys = [...ends].sort(([, a], [, b]) => compareData(a, b)).map(([text]) => text);
  const places = new Map(keys.map((text, index) => [text, index]));

  const runs = new Map<string, LsmTree['runs'][number]>();
  const hasKeys = ranges.some((range) => range.hasKeys);
  ranges.sort((a, b) => (a.file.level ?? 0) - (b.file.level ?? 0) || Number(b.sequence - a.sequence));
  for (const { file, fate, min, max } of ranges) {
    const [level, isGone] = [file.level ?? 0, fate === 'removed'];
    const name = level === 0 ? file.identity : `${level} ${isGone}`;
    const run = runs.get(name) ?? { level, isGone, bars: [] };
    run.bars.push({ file, fate, from: places.get(min.text) ?? 0, to: places.get(max.text) ?? 0 });
    runs.set(name, run);
  }
  return { keys, hasKeys, runs: [...runs.values()] };
}

function rangeOf(file: DataFile) {
  const { keys, sequences: [first, last] = [0n, 0n] } = file.details();
  const end = (values: Datum[]) => ({ values, text: keys ? formatData(values, keys.fields) : String(values[0]) });
  return { min: end(keys?.min ?? [first]), max: end(keys?.max ?? [last]), sequence: last, hasKeys: keys !== undefined };
}
