import type { JavaClass } from '../jdwp/classes';
import type { Frame } from '../jdwp/threads';
import { asObject, type Value } from '../jdwp/values';

/** What a bare name means in a frame: a local, a field, a captured variable, or a field of a class around it. */
export async function variableNamed(name: string, frame: Frame): Promise<Value | undefined> {
  if (name === 'this') return frame.thisObject();
  const locals = await frame.locals();
  if (locals.has(name)) return locals.get(name);
  for await (const { fields } of receiversOf(frame)) {
    const found = [name, `val$${name}`].find((each) => each in fields);
    if (found) return fields[found];
  }
  for await (const type of classesAround(frame)) {
    const value = await type.staticValue(name);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** `this`, and then the objects that it is inner to. */
export async function* receiversOf(frame: Frame) {
  for (let object = await frame.thisObject(); object;) {
    const fields = await object.fields();
    yield { object, fields };
    object = asObject(Object.entries(fields).find(([name]) => /^this\$\d+$/.test(name))?.[1]);
  }
}

/** The frame's class, and then those that it is nested in. */
export async function* classesAround({ location, thread }: Frame): AsyncGenerator<JavaClass> {
  const { owner } = location.method;
  yield owner;
  for (let name = owner.name; name.includes('$');) {
    name = name.slice(0, name.lastIndexOf('$'));
    yield* await thread.vm.classesNamed(name);
  }
}

/** A class file keeps no imports, so a simple name means the loaded class of that name that is nearest to the frame's. */
export async function classNamed(name: string, { location, thread: { vm } }: Frame): Promise<JavaClass | undefined> {
  const here = location.method.owner.name;
  const prefixes = ['', here.replace(/[^.]+$/, ''), 'java.lang.'];
  const [exact] = (await Promise.all(prefixes.map((prefix) => vm.classesNamed(prefix + name)))).flat();
  if (exact) return exact;
  const loaded = await vm.loadedClasses((other) => isNamedBy(other, name));
  const shared = ({ name: other }: JavaClass) =>
    Array.from(`${here}\0`).findIndex((letter, at) => letter !== other[at]);
  const isShaded = (type: JavaClass) => Number(/\.shaded?\./.test(type.name));
  return loaded.sort((a, b) => isShaded(a) - isShaded(b) || shared(b) - shared(a))[0];
}

/** By its full name or by the end of it, with `.` or `$` before a nested class. */
export function isNamedBy(binaryName: string, typed: string): boolean {
  return `.${binaryName.replaceAll('$', '.')}`.endsWith(`.${typed.replaceAll('$', '.')}`);
}
