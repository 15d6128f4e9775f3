import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { debugProcess } from '../support/debugClient';
import { newFolder } from '../support/folders';
import { ON_STACK, STACKS } from '../support/matrix';
import { ARTICLE_MAIN, CATALOG } from '../support/scripts';
import { lineOf } from '../support/zoo';

const SCRIPT = `${CATALOG}CREATE TABLE t (id INT, dt STRING, v STRING, price DECIMAL(20, 2), ts TIMESTAMP(6), tags MAP<STRING, INT>,
  PRIMARY KEY (id, dt) NOT ENFORCED) PARTITIONED BY (dt) WITH ('bucket' = '1');
INSERT INTO t VALUES (1, 'mon', '湖仓 is longer than a slot', 1.5, TIMESTAMP '2026-01-02 03:04:05.678901', MAP['a', 1]);
INSERT INTO t (id, dt, v) VALUES (1, 'mon', 'b');
SELECT * FROM t;
`;

/** The first hit of each, and what to show there. Paimon's connector has no sources, and its core has. */
const SHOWN = {
  'RowDataStoreWriteOperator#processElement': ['element'],
  'MergeTreeWriter#write': ['kv'],
  'CommitterOperator#commitUpToCheckpoint': ['checkpointId'],
  'FileStoreCommitImpl#tryCommitOnce': ['deltaFiles', 'commitKind', 'latestSnapshot'],
  'RenamingSnapshotCommit#commit': ['snapshot'],
  'KeyValueTableRead#reader': ['split.partition', 'split.dataFiles'],
  'DeduplicateMergeFunction#add': ['kv'],
};

/** Each stop with its line of source and its values, then a step from it. */
async function transcriptOf(cwd, launch, lines = {}) {
  const methods = Object.keys(SHOWN).map((name) => ({ name, hitCondition: '1' }));
  const client = await debugProcess(cwd).start(launch, { methods, lines });
  const transcript = [];
  const note = ({ reason, frame: { name, line, source } }) => {
    const code = readFileSync(source.path, 'utf8').split('\n')[line - 1].trim();
    transcript.push(`${reason}: ${name}:${line} (${source.origin ?? 'own'})`, `  | ${code}`);
  };
  for (; await client.stopOrEnd(); await client.resume()) {
    note(client.at);
    const shown = SHOWN[client.at.frame.name.replace('.', '#')] ?? [];
    for (const each of shown) transcript.push(`  ${each} = ${await client.valueOf(each)}`);
    if (/^(MergeTreeWriter|CommitterOperator)\./.test(client.at.frame.name)) note(await client.go('next'));
  }
  const [{ body }] = client.events.slice(-2);
  transcript.push(...client.output.match(/^[|│].*/gm), `exited with ${body.exitCode}`, '');
  return transcript.join('\n').replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uuid>');
}

async function expectGolden(transcript, name) {
  const file = path.join(__dirname, 'golden', `${name}.txt`);
  const wasThere = existsSync(file);
  await expect(transcript).toMatchFileSnapshot(file);
  expect(wasThere, 'The golden file was missing. Read the new one, and run again.').toBe(true);
}

describe.each(STACKS)(ON_STACK, (stack) => {
  test('SQL', async () => {
    const transcript = await transcriptOf(newFolder({ 'a.sql': SCRIPT }), { program: 'a.sql', ...stack });
    await expectGolden(transcript, `sql-${stack.paimon}`);
  });

  test('a main', async () => {
    const cwd = newFolder({ 'Article.java': ARTICLE_MAIN });
    const program = path.join(cwd, 'Article.java');
    const transcript = await transcriptOf(cwd, { program, ...stack }, { [program]: [lineOf('insert', ARTICLE_MAIN)] });
    await expectGolden(transcript, `main-${stack.paimon}`);
  });
});
