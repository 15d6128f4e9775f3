// Java's operators and casts on primitives, with its promotions and overflows.

import { t } from '@vscode/l10n';
import { javaDouble, javaFloat } from '../../java/numbers';
import { typeName } from '../jdwp/signatures';
import type { Primitive } from '../jdwp/values';
import { badExpression } from './parse';

type Tag = Primitive['tag'];
type Numeric = number | bigint;

const BITS = { B: 8, S: 16, I: 32, J: 64 };

const COMPARISONS: Record<string, (a: Numeric, b: Numeric) => boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

const ON_REALS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

const ON_INTEGERS: Record<string, (a: bigint, b: bigint, bits: number) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b, bits) => a << (b & BigInt(bits - 1)),
  '>>': (a, b, bits) => a >> (b & BigInt(bits - 1)),
  '>>>': (a, b, bits) => BigInt.asUintN(bits, a) >> (b & BigInt(bits - 1)),
};

const ON_BOOLEANS: Record<string, (a: boolean, b: boolean) => boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '^': (a, b) => a !== b,
  '&': (a, b) => a && b,
  '|': (a, b) => a || b,
};

const isReal = ({ tag }: Primitive) => tag === 'F' || tag === 'D';
const isNumeric = ({ tag }: Primitive) => tag !== 'Z' && tag !== 'V';
const promoted = (...operands: Primitive[]) =>
  (['D', 'F', 'J'] as const).find((wide) => operands.some(({ tag }) => tag === wide)) ?? 'I';

export function cast(from: Primitive, tag: Tag): Primitive {
  if (from.tag === tag) return from;
  if (!isNumeric(from) || tag === 'Z' || tag === 'V') throw misfit(`(${typeName(tag)})`, from);
  if (tag === 'D') return { tag, value: Number(from.value) };
  if (tag === 'F') return { tag, value: Math.fround(Number(from.value)) };
  const whole = isReal(from) ? saturated(Number(from.value), tag === 'J' ? 64 : 32) : BigInt(from.value as Numeric);
  if (tag === 'J') return { tag, value: BigInt.asIntN(64, whole) };
  return { tag, value: Number(tag === 'C' ? BigInt.asUintN(16, whole) : BigInt.asIntN(BITS[tag], whole)) };
}

function saturated(value: number, bits: number): bigint {
  const limit = 2n ** BigInt(bits - 1);
  if (Number.isNaN(value)) return 0n;
  return value >= limit ? limit - 1n : value <= -limit ? -limit : BigInt(Math.trunc(value));
}

export function applyUnary(operator: string, operand: Primitive): Primitive {
  if (operator === '!' && operand.tag === 'Z') return { tag: 'Z', value: !operand.value };
  if (operator === '!' || !isNumeric(operand) || (operator === '~' && isReal(operand))) throw misfit(operator, operand);
  if (operator === '+') return cast(operand, promoted(operand));
  return applyBinary(operator === '~' ? '^' : '*', operand, { tag: 'I', value: -1 });
}

export function applyBinary(operator: string, left: Primitive, right: Primitive): Primitive {
  const onBooleans = ON_BOOLEANS[operator];
  if (left.tag === 'Z' && right.tag === 'Z' && onBooleans) {
    return { tag: 'Z', value: onBooleans(left.value, right.value) };
  }
  if (!isNumeric(left) || !isNumeric(right)) throw misfit(operator, left, right);
  const isShift = /<<|>>/.test(operator) && !isReal(right);
  const tag = isShift ? promoted(left) : promoted(left, right);
  const [a, b] = [cast(left, tag).value as Numeric, cast(right, tag).value as Numeric];
  const [compare, onReals, onIntegers] = [COMPARISONS[operator], ON_REALS[operator], ON_INTEGERS[operator]];
  if (compare) return { tag: 'Z', value: compare(a, b) };
  if (tag === 'F' || tag === 'D') {
    if (onReals) return cast({ tag: 'D', value: onReals(Number(a), Number(b)) }, tag);
  } else if (onIntegers) {
    if (/[/%]/.test(operator) && !b) throw badExpression(t('That divides by zero.'));
    return cast({ tag: 'J', value: BigInt.asIntN(64, onIntegers(BigInt(a), BigInt(b), BITS[tag])) }, tag);
  }
  throw misfit(operator, left, right);
}

/** As `"" + value` gives it. */
export function primitiveText({ tag, value }: Primitive): string {
  if (tag === 'C') return String.fromCharCode(value);
  if (tag === 'F') return javaFloat(value);
  if (tag === 'D') return javaDouble(value);
  return tag === 'V' ? 'void' : String(value);
}

function misfit(operator: string, ...operands: Primitive[]): Error {
  return badExpression(t('{0} does not apply to {1}.', operator, operands.map(({ tag }) => typeName(tag)).join(', ')));
}
