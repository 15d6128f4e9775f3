import * as fc from 'fast-check';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findProject } from '../../server/toolchain/project';
import { newFolder } from '../support/folders';
import { FLINK_CORE, pom } from '../support/poms';

/** With paths relative to the folder of the files. */
async function projectOf(file, files) {
  const top = newFolder(files);
  const project = await findProject(path.join(top, file));
  const relative = (place) => path.relative(top, place).replaceAll(path.sep, '/');
  return (
    project && {
      ...project,
      folder: relative(project.folder),
      root: relative(project.root),
      poms: project.poms.map(relative).sort(),
    }
  );
}

test('a file with no pom above it has no project', async () => {
  expect(await projectOf('a/q.sql', { 'b/pom.xml': pom('b') })).toBeUndefined();
});

test('a module knows its root, and every pom that bears on it', async () => {
  const files = {
    'pom.xml': pom('top', { modules: ['app', 'lib/pom.xml', 'absent'] }),
    'app/pom.xml': pom('app', { parent: 'top' }),
    'lib/pom.xml': pom('lib', { parent: 'top', dependencies: [FLINK_CORE] }),
  };
  expect(await projectOf('app/src/main/java/A.java', files)).toMatchObject({
    folder: 'app',
    root: '',
    poms: ['app/pom.xml', 'lib/pom.xml', 'pom.xml'],
    mentionsFlink: true,
    javaRelease: 11,
  });
});

test('a parent may lie beside its modules', async () => {
  const files = {
    'parent/pom.xml': pom('top', { modules: ['../app'] }),
    'app/pom.xml': pom('app', { parent: 'top' }).replace(
      '</parent>',
      '<relativePath>../parent</relativePath></parent>',
    ),
  };
  expect(await projectOf('app/q.sql', files)).toMatchObject({ folder: 'app', root: 'parent', mentionsFlink: false });
});

test('a pom above that does not list the module is not its root', async () => {
  const files = { 'pom.xml': pom('top', { dependencies: [FLINK_CORE] }), 'app/pom.xml': pom('app') };
  expect(await projectOf('app/q.sql', files)).toMatchObject({
    root: 'app',
    poms: ['app/pom.xml'],
    mentionsFlink: false,
  });
});

test('poms that name each other are each read once', async () => {
  const files = {
    'pom.xml': pom('top', { modules: ['a', '.'] }),
    'a/pom.xml': pom('a', { parent: 'top', modules: ['..'] }),
  };
  expect((await projectOf('a/q.sql', files)).poms).toEqual(['a/pom.xml', 'pom.xml']);
});

test.each([[Buffer.from([0xc4, 0xe3, 0xff])], ['']])('a pom that holds %j is left to Maven', async (content) => {
  expect(await projectOf('q.sql', { 'pom.xml': content })).toMatchObject({
    mentionsFlink: true,
  });
});

const compiler = (configuration) =>
  `<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>${configuration}</configuration></plugin></plugins></build>`;

test.each([
  [{ properties: { 'maven.compiler.release': 21 } }, 21],
  [{ properties: { 'java.version': 17 } }, 17],
  [{ properties: { 'maven.compiler.source': '1.8', 'maven.compiler.target': '1.8' } }, 8],
  [{ more: compiler('<release>21</release>') }, 21],
  [{ properties: { jdk: 21 }, more: compiler('<target>${jdk}</target>') }, 21],
  [{ more: compiler('<!-- <release>21</release> -->') }, 11],
  [{ more: `<profiles><profile><id>new</id>${compiler('<release>21</release>')}</profile></profiles>` }, 11],
])('%j needs Java %d', async (parts, javaRelease) => {
  expect(await projectOf('q.sql', { 'pom.xml': pom('app', parts) })).toMatchObject({ javaRelease });
});

test('the root is the top of any chain of aggregators', async () => {
  const level = fc.record({ name: fc.constantFrom('a', '模块 b', 'c/d', 'e.f'), inherits: fc.boolean() });
  const holds = fc.property(fc.array(level, { maxLength: 4 }), async (levels) => {
    const names = levels.map(({ name }) => name);
    const files = [{}, ...levels].map(({ inherits }, depth) => [
      [...names.slice(0, depth), 'pom.xml'].join('/'),
      pom(`m${depth}`, { parent: inherits && `m${depth - 1}`, modules: names.slice(depth, depth + 1) }),
    ]);
    const project = await projectOf([...names, 'q.sql'].join('/'), Object.fromEntries(files));
    expect(project).toMatchObject({ folder: names.join('/'), root: '', poms: files.map(([name]) => name).sort() });
  });
  await fc.assert(holds, { seed: 1, numRuns: 30 });
});
