import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import { readText } from '../common/text';
import type { Source } from '../lab';
import { Doctor } from '../pom/doctor';
import { saveRewrites } from '../pom/fixes/save';
import { Examiner, withFixes } from '../sql/language/examiner';
import type { SqlFinding } from '../sql/language/finding';
import type { CheckOptions } from './check';
import type { LabTerminal } from './setUp';
import type { Terminal } from './terminal';

/** A fix can uncover the next finding. */
const FIX_ROUNDS = 6;

export async function checkScripts(files: string[], options: CheckOptions, terminal: LabTerminal) {
  const examiner = new Examiner(terminal.lab);
  const results = [];
  try {
    for (const file of files) results.push({ file, ...(await checkScript(file, examiner, options, terminal)) });
    return results;
  } finally {
    await examiner.dispose();
  }
}

async function checkScript(file: string, examiner: Examiner, options: CheckOptions, { progress, task }: Terminal) {
  const examine = async () => {
    const source: Source = {
      language: 'sql',
      file,
      text: await readText(file),
      workspace: process.cwd(),
      stack: options,
    };
    const jars = options.instant
      ? undefined
      : await examiner.jarsOf(source, task).catch((error: unknown) => {
          if (!(error instanceof LakelabError)) throw error;
          if (error.code !== 'bad-directive')
            progress.note(t('Checked only the text of {0}. {1}', path.relative('', file), error.message));
          return undefined;
        });
    return { text: source.text, findings: await examiner.examine(source, jars), pom: jars?.runtime.project?.file };
  };
  let result = await examine();
  const changed = new Set<string>();
  for (let round = 0; options.fix && round < FIX_ROUNDS; round++) {
    const written = await applyFixes(file, result);
    if (written.length === 0) break;
    for (const each of written) changed.add(each);
    result = await examine();
  }
  for (const each of changed) progress.note(t('Wrote {0}', path.relative('', each)));
  return result;
}

/** Gives the files that it has written. The pom goes first, since 'avro' may only look like a slip for another name. */
async function applyFixes(
  file: string,
  { text, findings, pom }: { text: string; findings: SqlFinding[]; pom?: string },
): Promise<string[]> {
  const doctor = new Doctor();
  for (const { lacking } of findings) {
    const fix = pom && lacking && (await doctor.fixForConnector(pom, lacking));
    if (!fix) continue;
    const rewrites = await doctor.plan(pom, fix);
    await saveRewrites(rewrites);
    return rewrites.map((rewrite) => rewrite.file);
  }
  const fixed = withFixes(text, findings);
  if (fixed === text) return [];
  await saveRewrites([{ file, before: text, after: fixed }]);
  return [file];
}
