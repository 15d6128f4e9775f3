import path from 'node:path';
import type { Task } from '../common/task';
import { debugOptions } from '../engine/debugOptions';
import { flinkOptions } from '../engine/jvmOptions';
import { logOptions } from '../engine/logging';
import { compileUnlessBuilt, findMain, type MainRequest } from '../engine/mainRun';
import { sourceRoot } from '../java/loneFile';
import { outlineJava } from '../java/source';
import { jdkTool } from '../toolchain/jdk';
import type { Runtime } from '../toolchain/runtime';

/** A launch configuration for the extension Debugger for Java, with the settings of our own debug runs. */
export async function javaLaunch(runtime: Runtime, request: MainRequest, task: Task) {
  const { tools } = runtime;
  const main = findMain(request);
  const classes = await compileUnlessBuilt(runtime, request, main, task);
  const logFolder = await tools.cache.get({ kind: 'log-settings', key: runtime.key }, task, (folder) =>
    Promise.resolve({ value: folder }),
  );
  return {
    type: 'java',
    request: 'launch',
    name: `${path.parse(request.file).name} (Embedded Flink)`,
    mainClass: 'lakelab.Standalone',
    args: [main.className, ...(request.args ?? [])],
    javaExec: jdkTool(tools.jdk, 'java'),
    classPaths: [runtime.steady, classes ?? [], runtime.appended].flat(),
    sourcePaths: [sourceRoot(request.file, outlineJava(request.text).packageName), ...runtime.sourceFolders],
    vmArgs: [
      ...flinkOptions(runtime),
      ...logOptions(runtime, logFolder),
      ...debugOptions(runtime),
      ...tools.jvmOptions,
    ],
    cwd: request.workspace,
    shortenCommandLine: 'argfile',
  };
}
