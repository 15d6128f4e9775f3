import { MAIN_GROUPS } from '../modules';
import { isRelocated, simpleNameOf } from '../names';

interface Entry {
  className: string;
  /** `Inner`, for `a.Outer$Inner`. */
  name: string;
  lower: string;
  /** Its place in `MAIN_GROUPS`, or else one after them. */
  project: number;
}

const [EXACT, PREFIX, HUMPS, INSIDE] = [0, 1, 2, 3];

/** Finds classes by a part of their name, or by its humps, as in `FSCommitI`. What is before a dot narrows it. */
export class ClassSearch {
  private readonly entries: Entry[] = [];

  constructor(classNames: Iterable<string>) {
    for (const className of classNames) {
      // A Scala object has a twin without the $.
      if (className.endsWith('$')) continue;
      const name = simpleNameOf(className.replaceAll('$', '.'));
      this.entries.push({ className, name, lower: name.toLowerCase(), project: projectOf(className) });
    }
  }

  /** Exact names first; then Paimon's and Flink's, the best match first; then the rest. */
  find(query: string, limit: number): string[] {
    const parts = query.replace(/\s+/g, '').split(/[.$/]/);
    const matchOf = matcherFor(parts.pop() ?? '');
    const qualifiers = parts.map((part) => part.toLowerCase());
    const byRank: Entry[][] = [];
    for (const entry of this.entries) {
      const match = matchOf(entry);
      if (match === undefined) continue;
      if (qualifiers.length > 0 && !hasInOrder(entry.className.toLowerCase(), qualifiers)) continue;
      const isAside = match !== EXACT && entry.project >= MAIN_GROUPS.length;
      (byRank[(isAside ? 100 : 0) + match * 10 + entry.project] ??= []).push(entry);
    }
    const found: Entry[] = [];
    for (const equals of Object.values(byRank)) {
      if (found.length < limit) found.push(...equals.sort(shortestFirst).slice(0, limit - found.length));
    }
    return found.map(({ className }) => className);
  }

  /** The classes that a log means by a bare name: Paimon's and Flink's, if they have any. */
  named(name: string): string[] {
    const all = this.entries.filter((entry) => entry.name === name);
    const main = all.filter(({ project }) => project < MAIN_GROUPS.length);
    return (main.length > 0 ? main : all).map(({ className }) => className);
  }
}

function projectOf(className: string): number {
  if (isRelocated(className)) return MAIN_GROUPS.length + 1;
  const index = MAIN_GROUPS.findIndex((group) => className.startsWith(group));
  return index < 0 ? MAIN_GROUPS.length : index;
}

function matcherFor(typed: string): (entry: Entry) => number | undefined {
  const lower = typed.toLowerCase();
  const humps = typed === lower ? typed.toUpperCase().split('') : typed.split(/(?=[A-Z])/);
  // Small letters are humps only if they leave none out, or they would match nearly any long name.
  const hasHumps = (name: string) =>
    hasInOrder(name, humps) && (typed !== lower || name.replace(/[^A-Z]/g, '').startsWith(humps.join('')));
  return (entry) => {
    if (entry.lower.startsWith(lower)) return entry.lower === lower ? EXACT : PREFIX;
    if (entry.name.startsWith(humps[0] ?? '') && hasHumps(entry.name)) return HUMPS;
    return entry.lower.includes(lower) ? INSIDE : undefined;
  };
}

function hasInOrder(text: string, parts: string[]): boolean {
  let from = 0;
  for (const part of parts) {
    const index = text.indexOf(part, from);
    if (index < 0) return false;
    from = index + part.length;
  }
  return true;
}

/** A top-level class is more often meant than a nested one. */
function shortestFirst(a: Entry, b: Entry): number {
  const nesting = Number(a.className.includes('$')) - Number(b.className.includes('$'));
  return nesting || a.name.length - b.name.length || a.className.length - b.className.length;
}
