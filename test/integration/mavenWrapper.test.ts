import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/cli';
import { newFolder } from '../support/folders';
import { FLINK_CORE, MAIN, mainClass, pom } from '../support/poms';

// Neither is executable, as when the project came in a zip.
test.each([
  ['is used', 'mvn -Dby=wrapper "$@"', 'mvn -Dby=wrapper %*', 'wrapper'],
  ['gives way to the installed Maven if it cannot download its own', 'exit 1', 'exit /b 1', 'installed'],
])("a project's mvnw %s", async (_, shell, batch, builder) => {
  const project = newFolder({
    mvnw: `echo > tried\n${shell}\n`,
    'mvnw.cmd': `@echo.> tried\r\n@${batch}\r\n`,
    'pom.xml': pom('app', {
      properties: { by: 'installed' },
      dependencies: [FLINK_CORE],
      more: '<build><directory>out/${by}</directory></build>',
    }),
    [MAIN]: mainClass('System.out.print(Main.class.getResource("Main.class"));'),
  });
  expect(await run(project, [MAIN])).toMatchObject({
    error: undefined,
    output: expect.stringContaining(`/out/${builder}/classes/`),
  });
  expect(existsSync(path.join(project, 'tried'))).toBe(true);
});
