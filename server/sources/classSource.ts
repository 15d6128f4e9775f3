/** A line of the class file, and the line of the decompiled text that it became. */
export type LinePair = [compiled: number, shown: number];

export interface ClassSource {
  /** The top-level class. */
  className: string;
  /** A read-only file in the cache, or the file in a checkout. It ends in the folders of the package. */
  file: string;
  origin: 'sources' | 'decompiled' | 'checkout';
  /** Such as "paimon-core 2.0.0". */
  label: string;
  /** The nearest one, if the decompiler left that line out. */
  shownLine(compiledLine: number): number;
  /** None, if a decompiled line has no code on it. */
  compiledLines(shownLine: number): number[];
}

/** A `ClassSource` as the cache keeps it. */
export interface SourceRecord extends Pick<ClassSource, 'className' | 'file' | 'origin' | 'label'> {
  lines?: LinePair[];
}

export function asClassSource({ className, file, origin, label, lines }: SourceRecord): ClassSource {
  return {
    className,
    file,
    origin,
    label,
    shownLine: (line) => (lines ? nearest(lines, line) : line),
    compiledLines: (line) =>
      lines ? lines.filter(([, shown]) => shown === line).map(([compiled]) => compiled) : [line],
  };
}

function nearest(lines: LinePair[], wanted: number): number {
  let best: LinePair = [Infinity, 1];
  for (const pair of lines) if (Math.abs(pair[0] - wanted) < Math.abs(best[0] - wanted)) best = pair;
  return best[1];
}
