import { once } from 'node:events';
import path from 'node:path';
import { aborted } from '../common/task';
import { Adapter } from '../debug/adapter/adapter';
import type { DebugHost, LaunchArguments, Program, ProgramRun } from '../debug/adapter/host';
import type { Lab } from '../lab';
import { statementOnLine } from '../sql/split';
import { HumanReporter } from './humanReporter';
import { readSource, withLab } from './setUp';
import type { ToolOptions } from './terminal';

export function dap(options: ToolOptions): Promise<number> {
  return withLab(options, async ({ lab, task }) => {
    const adapter = new Adapter(commandLineHost(lab, options));
    adapter.start(process.stdin, process.stdout);
    void aborted(task.signal).then(() => adapter.shutdown());
    await once(adapter, 'disconnected');
    process.stdin.destroy();
    return 0;
  });
}

export function commandLineHost(lab: Lab, options: ToolOptions = {}): DebugHost {
  return { settings: lab.settings, open: (launch) => open(launch, lab, options) };
}

async function open(launch: LaunchArguments, lab: Lab, options: ToolOptions): Promise<Program> {
  const workspace = path.resolve(launch.cwd ?? '');
  const versions = (launch.paimon ?? launch.flink) ? launch : options;
  const source = { ...(await readSource(path.resolve(workspace, launch.program), versions)), workspace };
  const span = launch.line === undefined ? undefined : statementOnLine(source.text, launch.line);
  const warehouse = launch.warehouse && path.resolve(workspace, launch.warehouse);

  return async ({ debugging, task, print }) => {
    const reporter = consoleReporter(print);
    const listener = reporter.event.bind(reporter);
    const reporting = { ...task, report: (text: string) => print('console', `${text}\n`) };
    lab.on('output', print);
    try {
      if (source.language === 'sql') {
        await lab.runSql({ ...source, session: 'script', span, warehouse, debugging }, listener, reporting);
        await Promise.all(
          lab.jobs.filter(({ isService }) => !isService).map((job) => job.endedOrCancelledBy(task.signal)),
        );
        return 0;
      }
      const { args, mainClass } = launch;
      const { exitCode, error } = await lab.runMain({ ...source, args, mainClass, debugging }, listener, reporting);
      if (error) reporter.error(error);
      return exitCode;
    } finally {
      reporter.end();
      lab.off('output', print);
    }
  };
}

/** Standard output carries the protocol, so what a terminal would show goes to the debug console. */
function consoleReporter(print: ProgramRun['print']): HumanReporter {
  const nothing = () => undefined;
  const progress = { clear: nothing, spin: nothing, note: (text: string) => print('console', `${text}\n`) };
  return new HumanReporter(progress, false, (text, stream = 'stdout') => Promise.resolve(print(stream, text)));
}
