#!/usr/bin/env node
import './localise';
import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { version } from '../../package.json';
import type { CheckOptions } from './check';
import type { SetupOptions } from './checkSetup';
import { withTranslatedTexts } from './commanderTexts';
import type { InspectOptions } from './inspect';
import type { LabOptions } from './lab';
import type { RunOptions } from './run';
import type { ToolOptions } from './terminal';

const program = withTranslatedTexts(new Command('lakelab'))
  .description(t('Run SQL and Java on real Flink and Paimon, embedded in one JVM.'))
  .version(version, '-V, --version', t('output the version number'))
  .showHelpAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

const repeatable = (one: string, all: string[] = []) => [...all, one];

const withVersions = (command: Command) =>
  command.option('--paimon <version>', t('use this Paimon')).option('--flink <version>', t('use this Flink'));

const withTools = (command: Command) =>
  command
    .option('--java-home <folder>', t('use this JDK'))
    .option('--maven <path>', t('use this Maven'))
    .option('--maven-settings <file>', t('use this settings.xml'))
    .option('--json', t('print only JSON'));

const commandWithFlink = (name: string) =>
  withTools(withVersions(program.command(name)))
    .option('--jvm-option <option>', t('pass this to the JVM; can be repeated'), repeatable)
    .option('--verbose', t("print Paimon's log, and the whole trace of a failure"));

// This and inspect are bundles of their own: reading the large one takes a third as long as inspecting a table.
const commands = () => import('./commands.js');

commandWithFlink('run')
  .description(t('run a SQL script, or compile and run a Java main'))
  .argument('<file>', t('a .sql or .java file'))
  .argument('[args...]', t('arguments for the main; put -- before them if one starts with a dash'))
  .option('--warehouse <folder>', t('the folder that {0} stands for', '${warehouse}'))
  .option(
    '--reset',
    t("first delete .lakelab/warehouse with every table in it, the services' data and the checkpoints"),
  )
  .addOption(
    new Option('--resume', t('have its streaming writes go on from their last checkpoints')).conflicts([
      'reset',
      'gateway',
    ]),
  )
  .addOption(
    new Option('--gateway <url>', t('run the script on a real cluster, through its SQL Gateway')).conflicts([
      'paimon',
      'flink',
      'reset',
      'jvmOption',
    ]),
  )
  .option('--detach', t('with --gateway: leave streaming writes running, and do not wait for them'))
  .action(async (file: string, args: string[], options: RunOptions) => {
    process.exitCode = await (await (await commands()).run()).run(file, args, options);
  });

commandWithFlink('warm')
  .description(t('fetch the stack and build every cache, so that runs start fast and work offline'))
  .argument('[file]', t('prepare for this .sql or .java file'))
  .action(async (file: string | undefined, options: ToolOptions) => {
    process.exitCode = await (await (await commands()).warm()).warm(file, options);
  });

commandWithFlink('lab')
  .description(t('run a lesson from end to end'))
  .argument('[name]', t('a name from --list'))
  .option('--list', t('list the lessons'))
  .option('--warehouse <folder>', t('keep its tables in this folder'))
  .action(async (name: string | undefined, options: LabOptions) => {
    process.exitCode = await (await (await commands()).lab()).runLesson(name, options);
  });

commandWithFlink('tour')
  .description(t("walk through Paimon's or Flink's source as it runs"))
  .argument('[name]', t('a name from --list, or a .tour.json file'))
  .option('--list', t('list the tours'))
  .action(async (name: string | undefined, options: LabOptions) => {
    process.exitCode = await (await (await commands()).tour()).tour(name, options);
  });

withTools(withVersions(program.command('check')))
  .description(t('find what will go wrong with a pom or a SQL file, or with those in a folder'))
  .argument('[path]', t('a pom.xml, a SQL file or a folder'), '.')
  .option('--fix', t('apply the preferred fixes'))
  .option('--instant', t('check only the text, and run no Maven or Java'))
  .action(async (target: string, options: CheckOptions) => {
    process.exitCode = await (await (await commands()).check()).check(target, options);
  });

program
  .command('inspect')
  .description(t('show a Paimon or Iceberg table, or any file of one, with no JVM'))
  .argument('<path>', t("a table's folder, or a file in it"))
  .option('--snapshot <id>', t('show this snapshot or tag, and not the current one'))
  .option('--since <id>', t('show what has changed since this snapshot'))
  .option('--branch <name>', t('show this branch of a Paimon table'))
  .option('--key <values...>', t('show every version of this primary key'))
  .option('--json', t('print only JSON'))
  .action(async (target: string, options: InspectOptions) => {
    process.exitCode = await (await import('./inspect.js')).inspect(target, options);
  });

program
  .command('explain')
  .description(t('give the cause of a failure, from its stack trace or log'))
  .argument('[file]', t('the trace or log; by default, standard input'))
  .option('--json', t('print only JSON'))
  .action(async (file: string | undefined, options: ToolOptions) => {
    process.exitCode = await (await (await commands()).explain()).explain(file, options);
  });

withVersions(program.command('new'))
  .description(t('make a Maven project that runs Paimon at once'))
  .argument('<folder>', t('a new or empty folder'))
  .action(async (folder: string, options: ToolOptions) => {
    process.exitCode = await (await (await commands()).newProject()).newProject(folder, options);
  });

withTools(program.command('setup'))
  .description(t('report the JDKs, Maven, its mirror and the caches, and what is missing'))
  .option('--clear-caches', t('delete the caches, after asking'))
  .option('--yes', t('do not ask'))
  .action(async (options: SetupOptions) => {
    process.exitCode = await (await (await commands()).setup()).setup(options);
  });

commandWithFlink('dap')
  .description(t('serve the Debug Adapter Protocol on the standard streams'))
  .option('--checkout <folder>', t('show the source in this folder; can be repeated'), repeatable)
  .action(async (options: ToolOptions) => {
    process.exitCode = await (await (await commands()).dap()).dap(options);
  });

program
  .command('lsp')
  .description(t('serve the Language Server Protocol on the standard streams'))
  // Clients add such options as --stdio.
  .allowUnknownOption()
  .allowExcessArguments()
  .action(async () => (await (await commands()).lsp()).serve());

void program.parseAsync();
