import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { complete } from '../../server/sql/language/completion';
import { cursorAt } from '../../server/sql/language/cursor';
import { Examiner, withFixes } from '../../server/sql/language/examiner';
import { formatStatements } from '../../server/sql/language/format';
import { parsePlan } from '../../server/sql/plan';
import { splitStatements } from '../../server/sql/split';
import { openLab } from '../support/lab';
import { forAll } from '../support/properties';

const PIECES =
  `CREATE TABLE|ALTER TABLE|CREATE CATALOG|USE|SET|RESET|SELECT|FROM|INSERT INTO|CALL|ORDER BY|WITH|default|t|\`|'|"x"|.|,|;|(|)|<|>|=|$|
|'connector' = 'kafka'|'merge-engine' = 'a'|'execution.runtime-mode' = 'streaming'|FOR VERSION AS OF 1|--|湖`.split(
    '|',
  );
const scripts = fc.array(fc.constantFrom(...PIECES), { size: 'medium' }).map((pieces) => pieces.join(' '));

test('half-typed SQL gets findings and fixes that lie inside it', async () => {
  const examiner = new Examiner(openLab().lab);
  for (const text of await fc.sample(scripts, { seed: 2026, numRuns: 500 })) {
    const findings = await examiner.examine({ language: 'sql', text, workspace: '' });
    for (const { start, end } of [
      ...findings,
      ...findings.flatMap(({ fixes }) => fixes.flatMap(({ edits }) => edits)),
    ]) {
      expect(0 <= start && start <= end && end <= text.length, text).toBe(true);
    }
    expect(withFixes(text, [])).toBe(text);
  }
});

test('a completion replaces only what is around the cursor', async () => {
  await forAll(fc.tuple(scripts, fc.nat()), ([text, place]) => {
    const offset = place % (text.length + 1);
    const { start, end } = complete(text, cursorAt(text, offset, ''));
    expect(0 <= start && start <= offset && offset <= end && end <= text.length).toBe(true);
  });
});

test('formatting loses no character', async () => {
  await forAll(scripts, (text) => {
    for (const edit of formatStatements(splitStatements(text), 2, false)) {
      expect(edit.text.replace(/\s/g, '')).toBe(text.slice(edit.start, edit.end).replace(/\s/g, ''));
    }
  });
});

const { operator } = fc.letrec((tie) => ({
  operator: fc.record({
    name: fc.constantFrom('Calc', 'Join'),
    detail: fc.constantFrom('select=[a, f(b)]', "where=[=(a, '+- ')]"),
    changelog: fc.constantFrom(['I'], ['I', 'UB', 'UA', 'D']),
    inputs: fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(tie('operator'), { maxLength: 2 })),
  }),
}));

test("a plan's tree is read as Flink draws it", async () => {
  const drawn = ({ name, detail, changelog, inputs }, lead = '', indent = '') =>
    `${lead}${name}(${detail}, changelogMode=[${changelog}])\n` +
    inputs
      .map((input, at) =>
        at < inputs.length - 1
          ? drawn(input, `${indent}:- `, `${indent}:  `)
          : drawn(input, `${indent}+- `, `${indent}   `),
      )
      .join('');
  await forAll(operator, (root) =>
    expect(parsePlan(`== Optimized Physical Plan ==\n${drawn(root)}\n== Next ==\nOther`)).toEqual([root]),
  );
});
