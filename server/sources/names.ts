/** `a.b.C$D` gives `a.b.C`, then `a.b.C$D`. The first that exists is the top-level class, whose own name may have a `$`. */
export function outerNames(binaryName: string): string[] {
  const name = binaryName.replace(/\$\$Lambda.*/, '');
  const outers = Array.from(name.matchAll(/(?<=[^.$])\$/g), ({ index }) => name.slice(0, index));
  return [...outers, name];
}

export const simpleNameOf = (className: string): string => className.slice(className.lastIndexOf('.') + 1);

export const packageOf = (className: string): string => className.slice(0, Math.max(0, className.lastIndexOf('.')));

/** As a jar has it, without an extension. */
export const entryOf = (className: string): string => className.replaceAll('.', '/');

export const classAt = (entry: string): string => entry.replace(/\.\w+$/, '').replaceAll('/', '.');

/** The entry of a class's source. `sourceFile` is what its class file says, if it says. */
export function sourceEntryOf(className: string, sourceFile = `${simpleNameOf(className)}.java`): string {
  return entryOf(className).replace(/[^/]*$/, () => sourceFile);
}

/** Moved to another package when a fat jar was built. */
export const isRelocated = (className: string): boolean => /(?:^|\.)(?:shaded?|relocated)\./.test(className);
