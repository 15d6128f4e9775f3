import type { SyntaxNode } from '@lezer/common';
import { binaryNamesOf, fullNamesOf } from './imports';
import { childrenOf, type Declaration, isType, type ParsedJava } from './outline';

/** Where in the same file the type is declared, or else the binary names that it can have, the likeliest first. */
export type TypeReference = { offset: number } | { classNames: string[] };

const LONGEST_NAME = 400;
/** Comments are here for the links of Javadoc, and strings for class names in them. */
const MAY_NAME_A_TYPE = /^(?:TypeName|Identifier|BlockComment|LineComment|StringLiteral)$/;

/** `java` is absent for Scala, of which only the imports are read. */
export function typeAt(text: string, offset: number, java?: ParsedJava): TypeReference | undefined {
  const { parts, start } = dottedNameAt(text, offset);
  const [first, ...rest] = parts;
  if (!first || !/^[\p{Lu}$_]/u.test(parts.at(-1) ?? '')) return undefined;
  const node = java?.root.resolveInner(start, 1);
  if (node && (!MAY_NAME_A_TYPE.test(node.name) || node.parent?.name === 'MethodName')) return undefined;

  const scopes = ancestorsOf(node);
  const local = java && (typeParameter(first, scopes, text) ?? declaredType(parts, java.declarations, start));
  if (local !== undefined) return { offset: local };
  const inherited = scopes
    .flatMap((scope) => supertypesOf(scope, text))
    .flatMap((supertype) => meaningsOf([...supertype.split('.'), first, ...rest], text));
  return { classNames: [...inherited, ...meaningsOf(parts, text)].flatMap(binaryNamesOf) };
}

function meaningsOf([first = '', ...rest]: string[], text: string): string[] {
  const starts = [...fullNamesOf(first, text), ...(rest.length > 0 ? [first] : [])];
  return starts.map((start) => [start, ...rest].join('.'));
}

/** Up to the end of the word at the offset, which starts at `start`. */
function dottedNameAt(text: string, offset: number): { parts: string[]; start: number } {
  const end = offset + (/^[\p{L}\d_$]*/u.exec(text.slice(offset, offset + LONGEST_NAME))?.[0].length ?? 0);
  const before = text.slice(Math.max(0, end - LONGEST_NAME), end);
  const parts = /(?<![\p{L}\d_$.])[\p{L}\d_$]+(?:\s*\.[\p{L}\d_$]+)*$/u.exec(before)?.[0].split(/\s*\./) ?? [];
  return { parts, start: end - (parts.at(-1)?.length ?? 0) };
}

function ancestorsOf(node?: SyntaxNode): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let above = node?.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

function typeParameter(name: string, scopes: SyntaxNode[], text: string): number | undefined {
  return scopes
    .flatMap((scope) => scope.getChild('TypeParameters')?.getChildren('TypeParameter') ?? [])
    .flatMap((parameter) => parameter.getChild('Definition') ?? [])
    .find(({ from, to }) => text.slice(from, to) === name)?.from;
}

/** The innermost class around the offset is asked first. */
function declaredType(parts: string[], declarations: Declaration[], offset: number): number | undefined {
  const around = declarations.find(({ start, end }) => start <= offset && offset < end);
  return (around && declaredType(parts, around.members, offset)) ?? typeNamed(parts, declarations)?.offset;
}

export function typeNamed([first, ...rest]: string[], declarations: Declaration[]): Declaration | undefined {
  const found = declarations.find((each) => each.name === first && isType(each));
  return found && rest.length > 0 ? typeNamed(rest, found.members) : found;
}

/** Those whose nested types are in scope inside this node. */
function supertypesOf(body: SyntaxNode, text: string): string[] {
  if (!/^(?:Class|Interface|Enum|Record)Body$/.test(body.name)) return [];
  const clauses = childrenOf(body.parent).filter(({ name }) => /^(?:Super|Extends)/.test(name));
  // An anonymous class has its one supertype beside its body.
  const lists = [body.parent, ...clauses.map((clause) => clause.getChild('InterfaceTypeList') ?? clause)];
  return lists
    .flatMap(childrenOf)
    .filter(({ name }) => /^(?:GenericType|(?:Scoped)?TypeName)$/.test(name))
    .map(({ from, to }) => text.slice(from, to).replace(/<[^]*|\s/g, ''));
}
