import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/java';
import { t } from '@vscode/l10n';
import { LakelabError } from '../../common/errors';
import type { Primitive } from '../jdwp/values';

const LONGEST_EXPRESSION = 2000;
const PREFIX = 'Object value = ';
const ESCAPES: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', s: ' ' };

export type Expression =
  | { kind: 'literal'; value: Primitive | string | null }
  | { kind: 'name'; name: string }
  | { kind: 'field'; target: Expression; name: string }
  | { kind: 'call'; target?: Expression; name: string; args: Expression[] }
  | { kind: 'index'; target: Expression; index: Expression }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'choice'; condition: Expression; ifTrue: Expression; ifFalse: Expression }
  | { kind: 'cast' | 'instanceof'; operand: Expression; type: string };

export function badExpression(message: string): LakelabError {
  return new LakelabError('bad-expression', message, { blame: 'input' });
}

export function parseExpression(typed: string): Expression {
  if (typed.length > LONGEST_EXPRESSION) {
    throw badExpression(t('An expression can have at most {0} characters. Shorten it.', LONGEST_EXPRESSION));
  }
  const text = `${PREFIX}${typed.replace(/;\s*$/, '')}\n;`;
  const tree = parser.parse(text);
  let isWhole = tree.topNode.firstChild?.to === text.length;
  for (const cursor = tree.cursor(); isWhole && cursor.next();) isWhole = !cursor.type.isError;
  const [declarator, another] = tree.topNode.firstChild?.getChildren('VariableDeclarator') ?? [];
  const root = declarator && childrenOf(declarator)[2];
  if (!isWhole || !root || another) throw badExpression(t('"{0}" is not a Java expression. Check its syntax.', typed));
  return convert(root, text);
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!/^[.,:()[\]]$|Comment$|^TypeArguments$/.test(child.name)) children.push(child);
  }
  return children;
}

function convert(node: SyntaxNode, source: string): Expression {
  const children = childrenOf(node);
  const textOf = (part = node) => source.slice(part.from, part.to);
  const text = (at: number) => textOf(children.at(at));
  const child = (at: number) => convert(children.at(at) as SyntaxNode, source);
  const typeAt = (at: number) => text(at).replace(/<.*>|\s/g, '');
  switch (node.name) {
    case 'Identifier':
    case 'this':
      return { kind: 'name', name: textOf() };
    case 'ParenthesizedExpression':
      return child(0);
    case 'FieldAccess':
      return { kind: 'field', target: child(0), name: text(1) };
    case 'MethodInvocation': {
      const args = childrenOf(children.at(-1) as SyntaxNode).map((argument) => convert(argument, source));
      return { kind: 'call', target: children.length > 2 ? child(0) : undefined, name: text(-2), args };
    }
    case 'ArrayAccess':
      return { kind: 'index', target: child(0), index: child(1) };
    case 'UnaryExpression':
      return { kind: 'unary', operator: text(0), operand: child(1) };
    case 'BinaryExpression':
      return { kind: 'binary', left: child(0), operator: text(1), right: child(2) };
    case 'TernaryExpression':
      return { kind: 'choice', condition: child(0), ifTrue: child(2), ifFalse: child(3) };
    case 'CastExpression':
      return { kind: 'cast', type: typeAt(0), operand: child(-1) };
    case 'InstanceofExpression':
      return { kind: 'instanceof', operand: child(0), type: typeAt(2) };
    default:
      return { kind: 'literal', value: literal(node.name, textOf(), source[node.from - 1] === '-') };
  }
}

function literal(kind: string, text: string, isNegated: boolean): Primitive | string | null {
  const digits = text.replaceAll('_', '');
  switch (kind) {
    case 'null':
      return null;
    case 'BooleanLiteral':
      return { tag: 'Z', value: text === 'true' };
    case 'StringLiteral':
      return unescaped(text);
    case 'CharacterLiteral':
      return { tag: 'C', value: unescaped(text).charCodeAt(0) };
    case 'IntegerLiteral':
      return integer(digits, isNegated);
    case 'FloatingPointLiteral': {
      const value = Number(digits.replace(/[fd]$/i, ''));
      if (!Number.isNaN(value))
        return /f$/i.test(digits) ? { tag: 'F', value: Math.fround(value) } : { tag: 'D', value };
    }
  }
  throw badExpression(
    t('"{0}" cannot be evaluated. Use names, fields, method calls, indexes, literals, casts and operators.', text),
  );
}

function integer(text: string, isNegated: boolean): Primitive {
  const bits = /l$/i.test(text) ? 64 : 32;
  const value = BigInt(text.replace(/l$/i, '').replace(/^0(?=[0-7]+$)/, '0o'));
  const largest = text.startsWith('0') ? 2n ** BigInt(bits) - 1n : 2n ** BigInt(bits - 1) - (isNegated ? 0n : 1n);
  if (value > largest) throw badExpression(t('{0} is too large. A long ends in L, and has at most 64 bits.', text));
  const wrapped = BigInt.asIntN(bits, value);
  return bits === 64 ? { tag: 'J', value: wrapped } : { tag: 'I', value: Number(wrapped) };
}

function unescaped(quoted: string): string {
  return quoted
    .slice(1, -1)
    .replace(/\\(?:u+([\da-fA-F]{4})|([0-3]?[0-7]{1,2})|(.))/g, (_, hex?: string, octal?: string, other = '') =>
      (hex ?? octal)
        ? String.fromCharCode(parseInt(hex ?? octal ?? '', hex ? 16 : 8))
        : (ESCAPES[other as string] ?? (other as string)),
    );
}
