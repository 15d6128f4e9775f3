import { t } from '@vscode/l10n';
import { JavaClass } from '../jdwp/classes';
import { simpleName, typeName } from '../jdwp/signatures';
import type { Frame } from '../jdwp/threads';
import { asObject, JavaObject, type Primitive, type Value } from '../jdwp/values';
import { contentsOf } from '../values/collections';
import { unboxed } from '../values/scalars';
import { call, methodsNamed } from './calls';
import { classesAround, classNamed, isNamedBy, receiversOf, variableNamed } from './names';
import { applyBinary, applyUnary, cast, primitiveText } from './operators';
import { badExpression, type Expression } from './parse';

/** A string that an expression makes stays on our side until the JVM needs it. */
export type Result = Value | string;

const PRIMITIVE_TAGS = ['Z', 'B', 'C', 'S', 'I', 'J', 'F', 'D'] as const;

export class Evaluator {
  /** Without `mayCall`, as for a hover, no Java code runs. */
  constructor(
    private readonly frame: Frame,
    private readonly mayCall = true,
  ) {}

  async evaluate(expression: Expression): Promise<Result> {
    switch (expression.kind) {
      case 'literal':
        return expression.value;
      case 'name':
      case 'field': {
        const found = await this.valueOrClass(expression);
        if (found instanceof JavaClass) throw badExpression(t('{0} is a class. Name one of its members.', found.name));
        return found;
      }
      case 'call':
        return this.call(expression);
      case 'index':
        return this.index(await this.object(expression.target), await this.evaluate(expression.index));
      case 'unary':
        return applyUnary(expression.operator, await primitiveOf(await this.evaluate(expression.operand)));
      case 'binary':
        return this.binary(expression);
      case 'choice':
        return this.evaluate((await this.isTrue(expression.condition)) ? expression.ifTrue : expression.ifFalse);
      case 'instanceof':
        return { tag: 'Z', value: await isInstance(await this.inJvm(expression.operand), expression.type) };
      case 'cast':
        return this.cast(await this.inJvm(expression.operand), expression.type);
    }
  }

  async isTrue(expression: Expression): Promise<boolean> {
    const { tag, value } = await primitiveOf(await this.evaluate(expression));
    if (tag === 'Z') return value;
    throw badExpression(t('A condition must be a boolean, and this is of the type {0}.', typeName(tag)));
  }

  private async valueOrClass(expression: Expression): Promise<Result | JavaClass> {
    const found = await this.lookUp(expression);
    if (found !== undefined) return found;
    throw badExpression(t('There is no variable, field or loaded class "{0}" here.', dottedName(expression) ?? ''));
  }

  /** Undefined for a dotted name that means nothing so far, as it may be a package. */
  private async lookUp(expression: Expression): Promise<Result | JavaClass | undefined> {
    if (expression.kind !== 'name' && expression.kind !== 'field') return this.evaluate(expression);
    const { name } = expression;
    const target = expression.kind === 'field' ? await this.lookUp(expression.target) : undefined;
    let found: Value | undefined;
    if (expression.kind === 'name') found = await variableNamed(name, this.frame);
    else if (target instanceof JavaClass) found = await target.staticValue(name);
    else if (target !== undefined) return fieldOf(await this.asReceiver(target), name);
    if (found !== undefined || !/^\p{Lu}/u.test(name)) return found;
    return classNamed(dottedName(expression) ?? name, this.frame);
  }

  private async call({ target, name, args }: Expression & { kind: 'call' }): Promise<Value> {
    const found = target ? await this.valueOrClass(target) : await this.implicitTarget(name);
    const values: Value[] = [];
    for (const argument of args) values.push(await this.inJvm(argument));
    return this.invoke(found instanceof JavaClass ? found : await this.asReceiver(found), name, values);
  }

  private invoke(target: JavaObject | JavaClass, name: string, args: Value[]): Promise<Value> {
    if (!this.mayCall) throw badExpression(t('A hover calls no method. Use a watch or the debug console.'));
    return call(this.frame.thread, target, name, args);
  }

  private async implicitTarget(method: string): Promise<JavaObject | JavaClass> {
    const has = async (type: JavaClass) => (await methodsNamed(method, type)).length > 0;
    for await (const { object } of receiversOf(this.frame)) if (await has(await object.type())) return object;
    for await (const type of classesAround(this.frame)) if (await has(type)) return type;
    return this.frame.location.method.owner;
  }

  /** Lists and maps can be indexed like arrays. */
  private async index(target: JavaObject, key: Result): Promise<Value> {
    const contents = await contentsOf(target);
    if (!contents || contents.isMap) return this.invoke(target, 'get', [await this.toJvm(key)]);
    const at = Number(cast(await primitiveOf(key), 'J').value);
    if (at < 0 || at >= contents.size) throw badExpression(t('The index is {0}, and the size {1}.', at, contents.size));
    return (await contents.page(at, 1))[0]?.value ?? null;
  }

  private async binary({ operator, left, right }: Expression & { kind: 'binary' }): Promise<Result> {
    if (operator === '&&') return { tag: 'Z', value: (await this.isTrue(left)) && (await this.isTrue(right)) };
    if (operator === '||') return { tag: 'Z', value: (await this.isTrue(left)) || (await this.isTrue(right)) };
    const [a, b] = [await this.evaluate(left), await this.evaluate(right)];
    if (operator === '+' && (isString(a) || isString(b))) return (await this.textOf(a)) + (await this.textOf(b));
    if ((operator === '==' || operator === '!=') && !isPrimitive(a) && !isPrimitive(b)) {
      // Whoever compares with a literal means the text: no string in the program could be that very object.
      const byText = (typeof a === 'string' && isString(b)) || (typeof b === 'string' && isString(a));
      const identity = (result: Result) => (result instanceof JavaObject ? result.id : result);
      const isSame = byText ? (await this.textOf(a)) === (await this.textOf(b)) : identity(a) === identity(b);
      return { tag: 'Z', value: isSame === (operator === '==') };
    }
    return applyBinary(operator, await primitiveOf(a), await primitiveOf(b));
  }

  private async cast(value: Value, type: string): Promise<Value> {
    const tag = PRIMITIVE_TAGS.find((each) => typeName(each) === type);
    if (tag) return cast(await primitiveOf(value), tag);
    if (!(value instanceof JavaObject) || (await isInstance(value, type))) return value;
    throw badExpression(t('{0} cannot be cast to {1}.', (await value.type()).name, type));
  }

  private async textOf(result: Result): Promise<string> {
    if (result === null || typeof result === 'string') return String(result);
    if (!(result instanceof JavaObject)) return primitiveText(result);
    if (result.isString) return result.text();
    return this.textOf(await this.invoke(result, 'toString', []));
  }

  private async object(expression: Expression): Promise<JavaObject> {
    return this.asReceiver(await this.evaluate(expression));
  }

  private async asReceiver(result: Result): Promise<JavaObject> {
    const object = asObject(await this.toJvm(result));
    if (object) return object;
    throw badExpression(result === null ? t('That reaches into null.') : t('A primitive value has no members.'));
  }

  private async inJvm(expression: Expression): Promise<Value> {
    return this.toJvm(await this.evaluate(expression));
  }

  private async toJvm(result: Result): Promise<Value> {
    return typeof result === 'string' ? this.frame.thread.createString(result) : result;
  }
}

const isString = (result: Result) => typeof result === 'string' || (result instanceof JavaObject && result.isString);
const isPrimitive = (result: Result): result is Primitive => !!result && typeof result === 'object' && 'tag' in result;

async function primitiveOf(result: Result): Promise<Primitive> {
  const primitive = result instanceof JavaObject ? await unboxed(result) : result;
  if (primitive !== undefined && isPrimitive(primitive)) return primitive;
  const found = result instanceof JavaObject ? simpleName((await result.type()).name) : result && 'String';
  throw badExpression(t('A number or a boolean is needed here, not {0}.', String(found)));
}

async function fieldOf(object: JavaObject, name: string): Promise<Value> {
  if (object.isArray && name === 'length') return { tag: 'I', value: await object.length() };
  const [type, fields] = await Promise.all([object.type(), object.fields()]);
  const value = name in fields ? fields[name] : await type.staticValue(name);
  if (value === undefined) throw badExpression(t('{0} has no field {1}.', simpleName(type.name), name));
  return value;
}

async function isInstance(value: Value, type: string): Promise<boolean> {
  const supertypes = await (await asObject(value)?.type())?.supertypes();
  return supertypes?.some(({ name }) => isNamedBy(name, type) || isNamedBy('java.lang.Object', type)) ?? false;
}

function dottedName(expression: Expression): string | undefined {
  if (expression.kind === 'name') return expression.name;
  const target = expression.kind === 'field' && dottedName(expression.target);
  return target ? `${target}.${expression.name}` : undefined;
}
