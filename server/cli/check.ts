import { t } from '@vscode/l10n';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { LakelabError } from '../common/errors';
import { LineIndex, readText } from '../common/text';
import { Doctor } from '../pom/doctor';
import type { Finding } from '../pom/findings';
import { saveRewrites } from '../pom/fixes/save';
import type { SqlFinding } from '../sql/language/finding';
import { isFlinkScript } from '../sql/looksLikeFlink';
import { colours } from './colours';
import { print } from './reporter';
import { withLab } from './setUp';
import { printable } from './printable';
import type { Terminal, ToolOptions } from './terminal';

/** Each round has Maven confirm the last one's fixes, which can uncover a version that the mirror lacks. */
const FIX_ROUNDS = 6;
const IS_SCRIPT = /\.f?sql$/i;
const PAINT = { error: colours.red, warning: colours.yellow, information: colours.blue };

export interface CheckOptions extends ToolOptions {
  fix?: boolean;
  instant?: boolean;
}

export function check(target: string, options: CheckOptions): Promise<number> {
  return withLab(options, async (terminal) => {
    const doctor = new Doctor();
    const all = await filesAt(path.resolve(target));
    const [files, scripts] = [all.filter((file) => !IS_SCRIPT.test(file)), all.filter((file) => IS_SCRIPT.test(file))];
    if (options.fix) for (const file of files) await fix(doctor, file, options, terminal);
    const reports = [];
    for (const file of files) {
      await confirm(doctor, file, options, terminal);
      reports.push(...reportsOf(file, await doctor.examine(file)));
    }
    if (scripts.length > 0) {
      for (const { file, ...found } of await (await import('./checkSql')).checkScripts(scripts, options, terminal))
        reports.push(...reportsOf(file, found));
    }
    terminal.progress.clear();
    const fields = ['file', 'line', 'column', 'severity', 'code', 'message'];
    await print(options.json ? `${JSON.stringify(reports, fields)}\n` : forPeople(reports, all.length));
    return Number(reports.some(({ severity }) => severity === 'error'));
  });
}

/** In a folder, a .sql file counts only if it is evidently Flink's. */
async function filesAt(target: string): Promise<string[]> {
  const found = await stat(target).catch(() => undefined);
  if (!found)
    throw new LakelabError('file-not-found', t('There is no file {0}. Check the path.', target), { blame: 'setup' });
  if (found.isDirectory()) {
    // An archetype's pom is a template.
    const ignore = ['**/{target,node_modules,archetype-resources}/**'];
    const names = await glob(['**/pom.xml', '**/*.{sql,fsql}'], { cwd: target, ignore, followSymbolicLinks: false });
    const files = [];
    for (const file of names.sort().map((name) => path.join(target, name))) {
      if (!IS_SCRIPT.test(file) || isFlinkScript(file, await readText(file).catch(() => ''))) files.push(file);
    }
    return files;
  }
  if (/\.(xml|pom|f?sql)$/i.test(target)) return [target];
  throw new LakelabError('unknown-file-type', t('Lakelab checks poms and SQL files, and {0} is neither.', target), {
    blame: 'setup',
  });
}

/** Without Maven, or its repositories, the pom's text is still checked. */
async function confirm(doctor: Doctor, file: string, options: CheckOptions, terminal: Terminal): Promise<void> {
  if (options.instant) return;
  await doctor.confirm(file, terminal.toolchain, terminal.task).catch((error: unknown) => {
    if (!(error instanceof LakelabError)) throw error;
    terminal.progress.note(t('Checked only the text of {0}. {1}', path.relative('', file), error.message));
  });
}

async function fix(doctor: Doctor, file: string, options: CheckOptions, terminal: Terminal): Promise<void> {
  const changed = new Set<string>();
  for (let round = 0; round < FIX_ROUNDS; round++) {
    await confirm(doctor, file, options, terminal);
    const rewrites = await doctor.planAll(file);
    if (rewrites.length === 0) break;
    await saveRewrites(rewrites);
    for (const rewrite of rewrites) changed.add(rewrite.file);
  }
  for (const each of changed) terminal.progress.note(t('Wrote {0}', path.relative('', each)));
}

function reportsOf(file: string, { text, findings }: { text: string; findings: (Finding | SqlFinding)[] }) {
  const lines = new LineIndex(text);
  const reports = findings.map((finding) => ({ file, ...lines.positionAt(finding.start), ...finding }));
  return reports.sort((a, b) => a.start - b.start);
}

function forPeople(reports: ReturnType<typeof reportsOf>, fileCount: number): string {
  const words = { error: t('error'), warning: t('warning'), information: t('information') };
  const paragraphs = reports.map(({ file, line, column, severity, code, message, fixes: [first] }) => {
    const head = `${colours.bold(`${path.relative('', file)}:${line}:${column}:`)} ${PAINT[severity](`${words[severity]}[${code}]`)}`;
    return `${head}\n  ${printable(message)}\n${first ? colours.dim(`  ${t('Fix: {0}', printable(first.title))}\n`) : ''}\n`;
  });
  const count = (severity: string) => reports.filter((report) => report.severity === severity).length;
  const summary = t('Files: {0}. Errors: {1}. Warnings: {2}.', fileCount, count('error'), count('warning'));
  return `${paragraphs.join('')}${summary}${reports.some((report) => report.fixes.length > 0 && !('isAdvice' in report ? report.isAdvice : report.severity === 'information')) ? ` ${t('Add --fix to apply the fixes.')}` : ''}\n`;
}
