#!/usr/bin/env node
import { t } from '@vscode/l10n';
import { Command } from 'commander';
import { version } from '../../package.json';
import type { RunOptions } from './run';
import type { ToolOptions } from './setUp';

const program = new Command('lakelab')
  .description(t('Run SQL and Java on real Flink and Paimon, embedded in one JVM.'))
  .version(version)
  .showHelpAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

function commandWithTools(name: string): Command {
  return program
    .command(name)
    .option('--paimon <version>', t('use the built-in stack, with this Paimon'))
    .option('--flink <version>', t('use the built-in stack, with this Flink'))
    .option('--java-home <folder>', t('use this JDK'))
    .option('--jvm-option <option>', t('pass this to the JVM; can be repeated'), (one, all?: string[]) => [
      ...(all ?? []),
      one,
    ])
    .option('--maven <path>', t('use this Maven'))
    .option('--maven-settings <file>', t('use this settings.xml'))
    .option('--json', t('print events as JSON, one a line'))
    .option('--verbose', t("print Paimon's log, and the whole trace of a failure"));
}

// Each command is loaded when it is called, so that none pays for the others' start-up.

commandWithTools('run')
  .description(t('run a SQL script, or compile and run a Java main'))
  .argument('<file>', t('a .sql or .java file'))
  .argument('[args...]', t('arguments for the main; put -- before them if one starts with a dash'))
  .option('--warehouse <folder>', t('the folder that {0} stands for', '${warehouse}'))
  .option('--reset', t('first delete .lakelab/warehouse, with every table in it'))
  .action(async (file: string, args: string[], options: RunOptions) => {
    process.exitCode = await (await import('./run')).run(file, args, options);
  });

commandWithTools('warm')
  .description(t('fetch the stack and build every cache, so that runs start fast and work offline'))
  .argument('[file]', t('prepare for this .sql or .java file'))
  .action(async (file: string | undefined, options: ToolOptions) => {
    process.exitCode = await (await import('./warm')).warm(file, options);
  });

void program.parseAsync();
