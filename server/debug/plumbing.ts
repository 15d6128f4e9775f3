/** The packages that steps pass through, as JDWP patterns. */
export const PLUMBING = ['java.*', 'javax.*', 'jdk.*', 'sun.*', 'com.sun.*', 'scala.*', 'lakelab.*'];

export function isPlumbing(className: string): boolean {
  return PLUMBING.some((pattern) => className.startsWith(pattern.slice(0, -1)));
}

/** The class of a lambda, which only passes the call on. */
export function isLambdaClass(className: string): boolean {
  return className.includes('$$Lambda');
}
