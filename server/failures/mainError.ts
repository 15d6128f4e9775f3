import type { LakelabError, Place } from '../common/errors';
import type { Secrets } from '../common/secrets';
import type { Failure } from '../engine/protocol';
import { javaError } from './rootCause';

/**
 * What a main threw, at the line of its file that is nearest to the root cause.
 * `compiledAs` is the name of that file in a stack trace.
 */
export function mainError(failure: Failure, main: Required<Place>, compiledAs: string, secrets: Secrets): LakelabError {
  const marker = `(${compiledAs}:`;
  const nearest = failure.trace.split(/^Caused by: /m).findLast((cause) => cause.includes(marker));
  const line = nearest ? parseInt(nearest.slice(nearest.indexOf(marker) + marker.length)) : main.line;
  return javaError('main-failed', failure, secrets).at({ file: main.file, line });
}
