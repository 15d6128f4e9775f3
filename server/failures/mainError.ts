import path from 'node:path';
import type { LakelabError, Place } from '../common/errors';
import type { Secrets } from '../common/secrets';
import type { Failure } from '../engine/protocol';
import { javaError } from './rootCause';

/** What a main threw, at the line of its file that is nearest to the root cause. */
export function mainError(failure: Failure, main: Required<Place>, secrets: Secrets): LakelabError {
  const marker = `(${path.basename(main.file)}:`;
  const nearest = failure.trace.split(/^Caused by: /m).findLast((cause) => cause.includes(marker));
  const line = nearest ? parseInt(nearest.slice(nearest.indexOf(marker) + marker.length)) : main.line;
  return javaError('main-failed', failure, secrets).at({ file: main.file, line });
}
