import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { diskError } from '../common/errors';
import type { Task } from '../common/task';
import { shortClasspath } from './jars';
import { jdkEnvironment, jdkTool, UTF8_OPTIONS } from './jdk';
import type { Tools } from './maven';
import { runTool, type ToolResult } from './tool';

export interface Compilation {
  sources: string[];
  classpath: string[];
  into: string;
  options?: string[];
}

export async function javac(tools: Tools, compilation: Compilation, task: Task): Promise<ToolResult> {
  const { sources, classpath, into, options = [] } = compilation;
  await mkdir(into, { recursive: true });
  const args = [
    ...['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', ...UTF8_OPTIONS].map((option) => `-J${option}`),
    ...['-g', '-nowarn', '-proc:none', '-encoding', 'UTF-8', '-d', into, ...options],
    ...['-cp', (await shortClasspath(tools.cache, classpath, task)).join(path.delimiter), ...sources],
  ];
  const env = jdkEnvironment(tools.jdk);
  const result = await runTool(jdkTool(tools.jdk, 'javac'), args, { env, signal: task.signal });
  // Else the source would get the blame, and that verdict could be cached.
  const ofDisk = diskError(/error: error while writing .*/.exec(result.log)?.[0] ?? '');
  if (ofDisk) throw ofDisk;
  return result;
}
