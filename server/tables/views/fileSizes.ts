import { t } from '@vscode/l10n';
import { describeBytes } from '../../common/wording';
import type { Contents, DataFile } from '../model';
import { describeFileCount } from './effects';

/** From 1 KB to 256 MB, which is about the size that both formats aim for. Each is four times the one before. */
const LIMITS = Array.from({ length: 10 }, (_, power) => 1024 * 4 ** power);

/** The data files of one range of sizes, by what a snapshot did to them. */
export interface SizeClass {
  label: string;
  kept: number;
  new: number;
  removed: number;
}

const sizesOf = (files: DataFile[]) => files.flatMap(({ content, bytes }) => (content === 'data' ? Number(bytes) : []));

/** The same classes for every table and snapshot, so that two pictures can be compared. */
export function sizeClassesOf({ files, added, removed }: Pick<Contents, 'files' | 'added' | 'removed'>): SizeClass[] {
  const [live, fresh, gone] = [sizesOf(files), sizesOf(added), sizesOf(removed)];
  const round = (bytes: number) => describeBytes(bytes).replace('.0', '');
  return [...LIMITS, Infinity].map((limit, index) => {
    const least = LIMITS[index - 1] ?? 0;
    const count = (sizes: number[]) => sizes.filter((size) => least <= size && size < limit).length;
    return {
      label: limit === Infinity ? `≥ ${round(least)}` : `< ${round(limit)}`,
      kept: count(live) - count(fresh),
      new: count(fresh),
      removed: count(gone),
    };
  });
}

export function describeSizes(files: DataFile[]): string {
  const sizes = sizesOf(files).sort((a, b) => a - b);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const all = t('Data: {0}, {1}', describeFileCount(sizes.length), describeBytes(total));
  if (sizes.length < 2) return all;
  const at = (part: number) => describeBytes(sizes[Math.floor((sizes.length - 1) * part)] ?? 0);
  return `${all} · ${t('smallest {0}, median {1}, largest {2}', at(0), at(0.5), at(1))}`;
}
