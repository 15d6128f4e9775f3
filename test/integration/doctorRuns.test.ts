import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { explain } from '../../server/failures/explain';
import { RULES } from '../../server/pom/rules';
import { BROKEN_POMS } from '../support/brokenPoms';
import { lakelab } from '../support/cli';
import { jdkHome } from '../support/jdks';
import { sampleOf } from '../support/matrix';
import { plainProject, runPlainly } from '../support/plainProject';

test.each(sampleOf(BROKEN_POMS, ...BROKEN_POMS.filter(({ isSample }) => isSample)))(
  '$code: $name fails as foretold, and runs once it is fixed',
  async (broken) => {
    const { code, others, step, throws } = broken;
    const [project, javaHome] = [plainProject(broken), await jdkHome(broken.jdk)];
    const readPom = () => readFileSync(path.join(project, 'pom.xml'), 'utf8');
    async function errors(...options) {
      const { stdout } = await lakelab(project, ['check', '--json', '--java-home', javaHome, ...options, '.']);
      return JSON.parse(stdout).filter(({ severity }) => severity === 'error');
    }

    const found = await errors();
    expect(found.map((error) => error.code)).toEqual([code, ...others]);
    const before = await runPlainly(project, javaHome);
    expect(before.passed).toBe(false);
    expect(before.step.slice(0, step.length), before.output).toBe(step);
    expect(before.output).toContain(throws);
    expect(found[0].message).toContain(throws);
    // A message that names a step must name this one.
    const named = /(CREATE CATALOG|INSERT|SELECT|TableEnvironment\.create),? will throw/.exec(found[0].message);
    if (named) expect(named[1]).toBe(step);
    expect(explain(before.output)[0], before.output).toMatchObject({ code, isHarmless: false });

    expect(await errors('--fix')).toEqual([]);
    const fixed = readPom();
    expect(await errors('--fix')).toEqual([]);
    expect(readPom()).toBe(fixed);
    const after = await runPlainly(project, javaHome);
    expect(after.passed, after.output).toBe(true);
    expect(after.output).toMatch(/\| +4711 \||TableSourceScan/);
  },
);

test('the code of every case is a rule', () => {
  const codes = RULES.map(({ code }) => code);
  expect(BROKEN_POMS.filter(({ code }) => !codes.includes(code))).toEqual([]);
});
