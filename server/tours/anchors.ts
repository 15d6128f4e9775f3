// Between an anchor, which outlives releases, and an instruction of the release that runs. It reads the class files,
// since a JVM can tell nothing of a class that it has not loaded yet.

import type { Task } from '../common/task';
import { isNamedBy } from '../debug/expressions/names';
import type { Location } from '../debug/jdwp/classes';
import { parameterSignatures } from '../debug/jdwp/signatures';
import { type CompiledMethod, debugInfoOf } from '../sources/classFile';
import { readClasses } from '../sources/compiledClasses';
import type { Library } from '../sources/library';
import { entryOf } from '../sources/names';
import type { Anchor } from './format';

const VALUES_SUGGESTED = 3;

export interface Instruction {
  className: string;
  method: string;
  signature: string;
  index: number;
}

/** For each anchor, its instruction in each method that it fits. */
export async function resolveAnchors(
  anchors: Anchor[],
  library: Library,
  task: Task,
): Promise<Map<Anchor, Instruction[]>> {
  const typed = new Set(anchors.map((anchor) => partsOf(anchor).className));
  const endings = [...typed].map((name) => name.slice(name.search(/[^.$]*$/)));
  const known = [...(await library.classNames(task)).keys()].filter((name) =>
    endings.some((end) => name.endsWith(end)),
  );
  const classes = await methodsOf(
    known.filter((name) => [...typed].some((each) => isNamedBy(name, each))),
    library,
    task,
  );
  const resolve = (anchor: Anchor) => {
    const { className: wanted, name, parameters } = partsOf(anchor);
    const fits = (method: CompiledMethod) =>
      method.name === name && (parameters === undefined || parameterSignatures(method.signature).length === parameters);
    return [...classes].flatMap(([className, methods]) =>
      (isNamedBy(className, wanted) ? methods.filter(fits) : []).flatMap((method) => {
        const index = indexIn(method, anchor);
        return index === undefined ? [] : { className, method: name, signature: method.signature, index };
      }),
    );
  };
  return new Map(anchors.map((anchor) => [anchor, resolve(anchor)]));
}

/** The anchor that comes nearest to a place without passing it, showing its latest variables. Undefined in a class that is in no jar. */
export async function anchorAt({ method, index }: Location, library: Library, task: Task): Promise<Anchor | undefined> {
  const all = (await methodsOf([method.owner.name], library, task)).get(method.owner.name) ?? [];
  const overloads = all.filter(({ name }) => name === method.name);
  const compiled = overloads.find(({ signature }) => signature === method.signature);
  if (!compiled) return undefined;
  const name = `${method.owner.name}#${method.name}${overloads.length > 1 ? `/${method.parameters.length}` : ''}`;
  const candidates: Anchor[] = [
    { method: name },
    ...compiled.variables.map((variable) => ({ method: name, variable: variable.name })),
    ...compiled
      .calls()
      .map((call) => ({ method: name, call: call.name }))
      .filter(({ call }) => /^[\w$]+$/.test(call)),
  ];
  const distance = (anchor: Anchor) => {
    const at = indexIn(compiled, anchor) ?? Infinity;
    return at <= index ? index - at : Infinity;
  };
  const nearest = candidates.reduce((best, anchor) => (distance(anchor) < distance(best) ? anchor : best));
  const there = indexIn(compiled, nearest) ?? 0;
  const visible = ((await method.variables()) ?? []).filter(
    ({ name, start, end }) => name !== 'this' && start <= there && there < end,
  );
  return {
    ...nearest,
    show: visible
      .sort((a, b) => b.start - a.start)
      .slice(0, VALUES_SUGGESTED)
      .map(({ name }) => name),
  };
}

function partsOf({ method }: Anchor) {
  const [className = '', name = '', parameters] = method.split(/[#/]/);
  return { className, name, parameters: parameters === undefined ? undefined : Number(parameters) };
}

/** With both a variable and a call: the first such call at which the variable has a value. */
function indexIn({ variables, calls, lineStarts }: CompiledMethod, { variable, call }: Anchor): number | undefined {
  const from = variable ? Math.min(...variables.filter(({ name }) => name === variable).map(({ index }) => index)) : 0;
  if (!call) return from === Infinity ? undefined : from;
  const called = calls().find(({ name, index }) => name === call && index >= from);
  return called && Math.max(from, ...lineStarts.filter((start) => start <= called.index));
}

async function methodsOf(classNames: string[], library: Library, task: Task): Promise<Map<string, CompiledMethod[]>> {
  const shelves = await library.classNames(task);
  const shelved = classNames.flatMap((className) => {
    const shelf = shelves.get(className);
    return shelf ? { className, shelf } : [];
  });
  return new Map(
    (await readClasses(shelved)).map(({ className, files }) => [
      className,
      debugInfoOf(files.get(`${entryOf(className)}.class`) ?? Buffer.alloc(0)).methods,
    ]),
  );
}
