import { withoutJavaComments } from '../../java/source';

const IMPORT = /\bimport\s+(?:static\s+)?((?:[\w$]+\.)+)(\{[^{}]*\}|\*|[\w$]+)/g;

/** The full names that a simple one can stand for in a Java or Scala file, in the order that a compiler tries them. */
export function fullNamesOf(name: string, text: string): string[] {
  const code = withoutJavaComments(text);
  const [single, wildcards]: [string[], string[]] = [[], []];
  for (const [, from = '', what = ''] of code.matchAll(IMPORT)) {
    // Scala has `a.{B, C => D}` and `a._`.
    for (const item of what.replace(/[{}\s]/g, '').split(',')) {
      const [original = '', alias = original] = item.split('=>');
      if (original === '*' || original === '_') wildcards.push(from + name);
      else if (alias === name) single.push(from + original);
    }
  }
  if (single.length > 0) return single;
  const own = /\bpackage\s+([\w$.]+)/.exec(code)?.[1];
  return [own ? `${own}.${name}` : name, ...wildcards, `java.lang.${name}`];
}

/** Source does not say where the package ends: `a.B.C` may be `a.B$C`. */
export function binaryNamesOf(dotted: string): string[] {
  const parts = dotted.split('.');
  return parts.map((_, nested) => {
    const outer = parts.length - nested;
    return [parts.slice(0, outer).join('.'), ...parts.slice(outer)].join('$');
  });
}
