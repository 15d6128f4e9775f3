import { t } from '@vscode/l10n';
import type { JavaClass, Method } from '../jdwp/classes';
import { simpleName, typeName } from '../jdwp/signatures';
import type { JavaThread } from '../jdwp/threads';
import { JavaObject, type Primitive, type Value } from '../jdwp/values';
import { BOXES, describeException, unboxed } from '../values/scalars';
import { cast } from './operators';
import { badExpression } from './parse';

const WIDENING = 'BSIJFD';
const BOXING_COST = 1000;

export async function methodsNamed(name: string, type: JavaClass): Promise<Method[]> {
  // Neither an array's type nor an interface lists Object above it.
  const types = [...(await type.supertypes()), ...(await type.vm.classesNamed('java.lang.Object'))];
  const methods = await Promise.all(types.map((each) => each.ownMethods()));
  return methods.flat().filter((method) => method.name === name && !method.isGlue);
}

/** Picks the overload that fits the arguments best, by their classes at run time, and runs it. */
export async function call(
  thread: JavaThread,
  target: JavaObject | JavaClass,
  name: string,
  args: Value[],
): Promise<Value> {
  const receiver = target instanceof JavaObject ? target : undefined;
  const type = target instanceof JavaObject ? await target.type() : target;
  const named = (await methodsNamed(name, type)).filter(({ isStatic }) => isStatic || receiver);
  const costs = await Promise.all(named.map((method) => costOfCall(method, args)));
  const method = named.find((_, index) => costs[index] !== Infinity && costs[index] === Math.min(...costs));
  if (!method) throw noSuchMethod(type, name, named);

  const converted: Value[] = [];
  for (const [index, argument] of args.entries()) {
    converted.push(await convert(argument, method.parameters[index] ?? '', thread));
  }
  const { value, thrown } = await thread.call(method, method.isStatic ? undefined : receiver, converted);
  if (thrown) throw badExpression(t('{0}() threw {1}', name, await describeException(thrown)));
  return value;
}

async function costOfCall({ parameters }: Method, args: Value[]): Promise<number> {
  if (parameters.length !== args.length) return Infinity;
  const costs = await Promise.all(args.map((argument, index) => costOf(argument, parameters[index] ?? '')));
  return costs.reduce((sum, cost) => sum + cost, 0);
}

async function costOf(argument: Value, parameter: string): Promise<number> {
  const wantsPrimitive = parameter.length === 1;
  if (argument === null) return wantsPrimitive ? Infinity : 0;
  if (!(argument instanceof JavaObject)) {
    if (wantsPrimitive) return widening(argument, parameter);
    const boxes = [BOXES[argument.tag], 'java.lang.Comparable', 'java.lang.Object'];
    if (WIDENING.includes(argument.tag)) boxes.splice(1, 0, 'java.lang.Number');
    return BOXING_COST + rank(boxes.indexOf(typeName(parameter)));
  }
  if (wantsPrimitive) {
    const primitive = await unboxed(argument);
    return primitive ? BOXING_COST + widening(primitive, parameter) : Infinity;
  }
  const supertypes = await (await argument.type()).supertypes();
  if (parameter === 'Ljava/lang/Object;') return BOXING_COST / 2;
  if (parameter === '[Ljava/lang/Object;' && /^\[[L[]/.test(supertypes[0]?.signature ?? '')) return 1;
  return rank(supertypes.findIndex(({ signature }) => signature === parameter));
}

const rank = (index: number) => (index < 0 ? Infinity : index);

function widening({ tag }: Primitive, parameter: string): number {
  if (tag === parameter) return 0;
  const from = WIDENING.indexOf(tag === 'C' ? 'S' : tag);
  return from < 0 ? Infinity : 1 + rank(WIDENING.indexOf(parameter) - from - 1);
}

async function convert(argument: Value, parameter: string, thread: JavaThread): Promise<Value> {
  const primitive = argument instanceof JavaObject ? await unboxed(argument) : argument;
  if (primitive && parameter.length === 1) return cast(primitive, parameter as Primitive['tag']);
  if (!primitive || argument instanceof JavaObject) return argument;
  const [box] = await thread.vm.classesNamed(BOXES[primitive.tag]);
  return box ? call(thread, box, 'valueOf', [primitive]) : null;
}

function noSuchMethod(type: JavaClass, name: string, named: Method[]): Error {
  const owner = simpleName(type.name);
  if (named.length === 0) return badExpression(t('{0} has no method {1}.', owner, name));
  const forms = named.map(
    ({ parameters }) => `${name}(${parameters.map((each) => simpleName(typeName(each))).join(', ')})`,
  );
  return badExpression(t('These arguments do not fit. {0} has: {1}', owner, [...new Set(forms)].join(', ')));
}
