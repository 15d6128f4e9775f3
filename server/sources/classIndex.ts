import { existsSync } from 'node:fs';
import type { Cache } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { type Jar, type Shelf, shelvesOf } from './shelves';

export interface ClassIndex {
  shelves: Shelf[];
  /** By binary name, the shelf that the JVM would take the class from. */
  classes: ReadonlyMap<string, Shelf>;
}

export async function indexClasses(cache: Cache, jars: Jar[], task: Task): Promise<ClassIndex> {
  const [outer, inner]: [Shelf[], Shelf[]] = [[], []];
  for (const jar of jars) {
    task.signal.throwIfAborted();
    const [own, ...nested] = await shelvesOf(cache, jar, task).catch(noneIfBroken);
    if (own) outer.push(own);
    inner.push(...nested);
  }
  const shelves = [...outer, ...inner];
  const classes = new Map<string, Shelf>();
  for (const shelf of shelves) for (const name of shelf.classes) if (!classes.has(name)) classes.set(name, shelf);
  return { shelves, classes };
}

/** Nested jars are copied into the cache, which may be deleted at any time. */
export function hasItsCopies({ shelves }: ClassIndex): boolean {
  return shelves.every(({ file, jar }) => file === jar.file || existsSync(file));
}

/** A JVM passes over a jar that is absent or broken too. */
function noneIfBroken(error: unknown): Shelf[] {
  if (error instanceof LakelabError && error.code === 'broken-jar') return [];
  throw error;
}
