import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { TRAIT_ENTRIES } from '../pom/classpath/traits';
import { type Artifact, jarsOf, resolveDependencies } from './artifacts';
import { jarEntries } from './jars';
import type { Tools } from './maven';

const BINDINGS = [...TRAIT_ENTRIES.slf4j1Binding, ...TRAIT_ENTRIES.slf4j2Binding];

/** Flink brings only the logging API. A project that adds no logger is lent one, or Paimon's log would be lost. */
export async function loggerIfNone(tools: Tools, artifacts: Artifact[], task: Task): Promise<Artifact[]> {
  const api = artifacts.find(({ name }) => name === 'slf4j-api');
  const entries = Object.values(await jarEntries(tools.cache, jarsOf(artifacts), task));
  if (!api || entries.some((names) => BINDINGS.some((binding) => names.includes(binding)))) return [];
  try {
    return await resolveDependencies(tools, [[`org.slf4j:slf4j-simple:${api.version}`, '*:*']], task);
  } catch (error) {
    // The project runs without it.
    if (error instanceof LakelabError) return [];
    throw error;
  }
}
