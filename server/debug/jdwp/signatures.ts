const PRIMITIVE_NAMES: Record<string, string> = {
  Z: 'boolean',
  B: 'byte',
  C: 'char',
  S: 'short',
  I: 'int',
  J: 'long',
  F: 'float',
  D: 'double',
  V: 'void',
};

/** `[Ljava/util/Map$Entry;` is `java.util.Map$Entry[]`. */
export function typeName(signature: string): string {
  if (signature.startsWith('[')) return `${typeName(signature.slice(1))}[]`;
  return PRIMITIVE_NAMES[signature] ?? signature.slice(1, -1).replaceAll('/', '.');
}

export function signatureOf(className: string): string {
  return `L${className.replaceAll('.', '/')};`;
}

/** Without its package, and without the address that ends the name of a lambda's class. */
export function simpleName(className: string): string {
  const name = className.replace(/\$\$Lambda.*/, '$$Lambda');
  return name.slice(name.lastIndexOf('.') + 1);
}

export function parameterSignatures(methodSignature: string): string[] {
  return methodSignature.slice(1, methodSignature.indexOf(')')).match(/\[*(?:L[^;]+;|\w)/g) ?? [];
}
