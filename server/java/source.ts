const COMMENT_OR_LITERAL =
  /\/\/[^\r\n]*|\/\*[^]*?\*\/|"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*'/g;
const STRUCTURE =
  /(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|\bvoid\s+main\s*\([^(),]*\bString\b[^(),]*(?:\]|\.\.\.)[^(),]*\)|[{};]/gu;

const blanked = (text: string) => text.replace(/[^\r\n]/g, ' ');

export interface MainMethod {
  /** As the JVM spells it, such as `demo.Outer$Inner`. */
  className: string;
  offset: number;
}

/** What we need to know of a Java file. javac decides whether it is valid. */
export interface JavaOutline {
  packageName?: string;
  /** The name that javac wants the file to have, if it cares. */
  publicClass?: string;
  topLevelClasses: string[];
  mains: MainMethod[];
}

export function withoutJavaComments(source: string): string {
  return source.replace(COMMENT_OR_LITERAL, (found) => (found.startsWith('/') ? blanked(found) : found));
}

export function outlineJava(source: string): JavaOutline {
  const code = source.replace(COMMENT_OR_LITERAL, blanked);
  const packageName = /\bpackage\s+([^\s;]+)\s*;/.exec(code.slice(0, code.indexOf('{')))?.[1];
  const outline: JavaOutline = { packageName, topLevelClasses: [], mains: [] };
  /** One for each open brace: the name of the class that it opens, if it opens one. */
  const open: (string | undefined)[] = [];
  let declared: string | undefined;
  let declarationStart = 0;
  for (const { 0: found, 1: name, index } of code.matchAll(STRUCTURE)) {
    if (found.length === 1) {
      if (found === '{') open.push(declared);
      if (found === '}') open.pop();
      [declared, declarationStart] = [undefined, index];
      continue;
    }
    const modifiers = code.slice(declarationStart, index);
    if (name) {
      declared = name;
      if (open.length === 0) outline.topLevelClasses.push(name);
      if (open.length === 0 && /\bpublic\b/.test(modifiers)) outline.publicClass = name;
    } else if (/\bstatic\b/.test(modifiers) && open.length > 0 && open.every(Boolean)) {
      outline.mains.push({ className: [packageName, open.join('$')].filter(Boolean).join('.'), offset: index });
    }
  }
  return outline;
}

export function looksLikeFlinkJava(source: string): boolean {
  return /\borg\.apache\.(?:flink|paimon)\./.test(source);
}
