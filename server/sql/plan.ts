import { opening } from './tokens';

export interface Operator {
  name: string;
  /** What is between its parentheses, without the changelog mode. */
  detail: string;
  /** The kinds of change that it emits, such as I, UB, UA and D. In batch mode it is only I. */
  changelog: string[];
  inputs: Operator[];
}

const LINE = /^([ :]*(?:[+:]- )?)(\w+)(?:\((.*)\))?$/;
const MODE = /(?:, )?changelogMode=\[([\w,]*)\]/;

export const hasPlan = (sql: string): boolean => /^(SELECT|WITH|INSERT|TABLE|VALUES|\()/.test(opening(sql, 1));

/** The sinks of what EXPLAIN CHANGELOG_MODE prints, each with the operators that lead to it. */
export function parsePlan(explained: string): Operator[] {
  const [, physical = ''] = /== Optimized Physical Plan ==([^]*?)(?:\n== |$)/.exec(explained) ?? [];
  const roots: Operator[] = [];
  const path: Operator[] = [];
  for (const line of physical.split(/\r?\n/)) {
    const [, indent = '', name, inside = ''] = LINE.exec(line) ?? [];
    if (!name) continue;
    const operator = {
      name,
      detail: inside.replace(MODE, ''),
      changelog: (MODE.exec(inside)?.[1] ?? 'I').split(','),
      inputs: [],
    };
    const depth = Math.min(path.length, Math.floor(indent.length / 3));
    (path[depth - 1]?.inputs ?? roots).push(operator);
    path.splice(depth, Infinity, operator);
  }
  return roots;
}
