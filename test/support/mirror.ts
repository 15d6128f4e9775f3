import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { newFolder, writeFiles } from './folders';
import { settingsXml } from './poms';

/** Answers as a mirror of all that a local repository holds. */
export const serving = (repository) => (request, response) =>
  readFile(path.join(repository, request.url)).then(
    (content) => response.end(content),
    () => response.writeHead(404).end(),
  );

/** A Maven mirror on loopback, and a settings.xml that names it and an empty local repository. */
export async function startMirror(answer) {
  const folder = newFolder();
  const mirror = {
    answer,
    requests: [],
    settings: path.join(folder, 'settings.xml'),
    localRepository: path.join(folder, 'repository'),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer((request, response) => {
    mirror.requests.push(request);
    mirror.answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(mirror.stop);
  const url = `http://127.0.0.1:${server.address().port}`;
  writeFiles(folder, { 'settings.xml': settingsXml({ localRepository: mirror.localRepository, mirror: url }) });
  return Object.assign(mirror, { url });
}
