// The elements of arrays, lists, sets and maps, read from their fields: an iterator would be code that runs.

import { asNumber, asObject, type Fields, type JavaObject, type Value } from '../jdwp/values';

export interface Element {
  key?: Value;
  value: Value;
}

export interface Contents {
  size: number;
  isMap?: boolean;
  page(start: number, count: number): Promise<Element[]>;
}

type Reading = (fields: Fields) => Contents | undefined | Promise<Contents | undefined>;

const TABLE_SLOTS_AT_ONCE = 512;

const of = (...values: (Value | undefined)[]): Contents => ({
  size: values.length,
  page: (start, count) => Promise.resolve(values.slice(start, start + count).map((value = null) => ({ value }))),
});

async function ofArray(array: Value | undefined, size?: number): Promise<Contents | undefined> {
  const object = asObject(array);
  if (!object) return undefined;
  const length = size ?? (await object.length());
  const page = async (start: number, count: number) =>
    (await object.elements(start, Math.min(count, length - start))).map((value) => ({ value }));
  return { size: length, page };
}

/** For what can only be read from its start. Reads no further than the page, and no element twice. */
function walked(size: number, isMap: boolean, elements: AsyncIterator<Element>): Contents {
  const steps: Promise<IteratorResult<Element, unknown>>[] = [];
  const page = async (start: number, count: number) => {
    while (steps.length < Math.min(size, start + count)) steps.push(elements.next());
    return (await Promise.all(steps.slice(start, start + count))).flatMap((step) => (step.done ? [] : step.value));
  };
  return { size, isMap, page };
}

async function* chain(first: Value | undefined, link: string): AsyncGenerator<Element> {
  for (let node = asObject(first); node;) {
    const fields = await node.fields();
    // A ConcurrentHashMap's bin that has become a tree.
    if ('first' in fields) yield* chain(fields.first, link);
    else yield { key: fields.key, value: fields.value ?? fields.val ?? fields.item ?? null };
    node = asObject(fields[link]);
  }
}

async function* hashed(table?: JavaObject): AsyncGenerator<Element> {
  for (let start = 0; table && start < (await table.length()); start += TABLE_SLOTS_AT_ONCE) {
    for (const bin of await table.elements(start, TABLE_SLOTS_AT_ONCE)) yield* chain(bin, 'next');
  }
}

async function* inOrder(node?: JavaObject): AsyncGenerator<Element> {
  if (!node) return;
  const { left, key, value = null, right } = await node.fields();
  yield* inOrder(asObject(left));
  yield { key, value };
  yield* inOrder(asObject(right));
}

const within = (name: string) => (fields: Fields) => {
  const inner = asObject(fields[name]);
  return inner && contentsOf(inner);
};

const partsOf =
  (part: keyof Element, name: string): Reading =>
  async (fields) => {
    const map = await within(name)(fields);
    const page = async (start: number, count: number) =>
      ((await map?.page(start, count)) ?? []).map((entry) => ({ value: entry[part] ?? null }));
    return map && { size: map.size, page };
  };

const pairs = (flat: Value[]): Contents => {
  const entries = flat.flatMap((key, at) => (key && at % 2 === 0 ? { key, value: flat[at + 1] ?? null } : []));
  return { size: entries.length, isMap: true, page: (at, count) => Promise.resolve(entries.slice(at, at + count)) };
};

/** By the class, or a superclass, without `java.util.`. */
const READINGS: Record<string, Reading> = {
  ArrayList: ({ elementData, size }) => ofArray(elementData, asNumber(size)),
  Vector: ({ elementData, elementCount }) => ofArray(elementData, asNumber(elementCount)),
  PriorityQueue: ({ queue, size }) => ofArray(queue, asNumber(size)),
  Arrays$ArrayList: ({ a }) => ofArray(a),
  'concurrent.CopyOnWriteArrayList': ({ array }) => ofArray(array),
  LinkedList: ({ first, size }) => walked(asNumber(size), false, chain(first, 'next')),
  ArrayDeque: async ({ elements, head }) => {
    const ring = (await asObject(elements)?.elements()) ?? [];
    return of(...[...ring.slice(asNumber(head)), ...ring.slice(0, asNumber(head))].filter(Boolean));
  },
  LinkedHashMap: ({ head, size }) => walked(asNumber(size), true, chain(head, 'after')),
  HashMap: ({ table, size }) => walked(asNumber(size), true, hashed(asObject(table))),
  Hashtable: ({ table, count, map }) =>
    map ? within('map')({ map }) : walked(asNumber(count), true, hashed(asObject(table))),
  'concurrent.ConcurrentHashMap': async ({ table, baseCount, counterCells }) => {
    const cells = (await asObject(counterCells)?.elements()) ?? [];
    const counts = await Promise.all(cells.map(async (cell) => (await asObject(cell)?.fields())?.value));
    const size = [baseCount, ...counts].reduce((sum: number, count) => sum + asNumber(count), 0);
    return walked(size, true, hashed(asObject(table)));
  },
  TreeMap: ({ root, size }) => walked(asNumber(size), true, inOrder(asObject(root))),
  HashSet: partsOf('key', 'map'),
  TreeSet: partsOf('key', 'm'),
  'concurrent.ConcurrentHashMap$KeySetView': partsOf('key', 'map'),
  HashMap$KeySet: partsOf('key', 'this$0'),
  HashMap$Values: partsOf('value', 'this$0'),
  LinkedHashMap$LinkedKeySet: partsOf('key', 'this$0'),
  LinkedHashMap$LinkedValues: partsOf('value', 'this$0'),
  Collections$EmptyList: () => of(),
  Collections$EmptySet: () => of(),
  Collections$EmptyMap: () => pairs([]),
  Collections$SingletonList: ({ element }) => of(element),
  Collections$SingletonSet: ({ element }) => of(element),
  Collections$SingletonMap: ({ k = null, v = null }) => pairs([k, v]),
  Collections$UnmodifiableCollection: within('c'),
  Collections$SynchronizedCollection: within('c'),
  Collections$UnmodifiableMap: within('m'),
  Collections$SynchronizedMap: within('m'),
  ImmutableCollections$ListN: ({ elements }) => ofArray(elements),
  ImmutableCollections$List12: oneOrTwo,
  ImmutableCollections$Set12: oneOrTwo,
  ImmutableCollections$SetN: async ({ elements }) =>
    of(...((await asObject(elements)?.elements()) ?? []).filter(Boolean)),
  ImmutableCollections$Map1: ({ k0 = null, v0 = null }) => pairs([k0, v0]),
  ImmutableCollections$MapN: async (fields) => pairs((await asObject(fields.table)?.elements()) ?? []),
};

/** A bare Object stands for a second element that is absent. */
async function oneOrTwo({ e0, e1 }: Fields): Promise<Contents> {
  const second = await asObject(e1)?.type();
  return second && second.name !== 'java.lang.Object' ? of(e0, e1) : of(e0);
}

/** Undefined for any other object, which then shows its fields. */
export async function contentsOf(object: JavaObject): Promise<Contents | undefined> {
  if (object.isArray) return ofArray(object);
  for (const { name } of await (await object.type()).lineage()) {
    const reading = name.startsWith('java.util.') && READINGS[name.slice('java.util.'.length)];
    if (reading) return reading(await object.fields());
  }
  return undefined;
}

/** All of a collection that is known to be small. */
export async function valuesIn(collection: Value | undefined): Promise<Value[]> {
  const object = asObject(collection);
  const contents = object && (await contentsOf(object));
  return (await contents?.page(0, contents.size))?.map(({ value }) => value) ?? [];
}
