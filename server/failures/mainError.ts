import type { LakelabError, Place } from '../common/errors';
import type { Jvm } from '../engine/jvm';
import type { Failure } from '../engine/protocol';
import { explained } from './explain';
import { javaError } from './rootCause';

/**
 * What a main threw, at the line of its file that is nearest to the root cause.
 * `compiledAs` is the name of that file in a stack trace.
 */
export function mainError(failure: Failure, main: Required<Place>, compiledAs: string, jvm: Jvm): LakelabError {
  const marker = `(${compiledAs}:`;
  const nearest = failure.trace.split(/^Caused by: /m).findLast((cause) => cause.includes(marker));
  const line = nearest ? parseInt(nearest.slice(nearest.indexOf(marker) + marker.length)) : main.line;
  return explained(javaError('main-failed', failure, jvm.secrets), jvm.runtime).at({ file: main.file, line });
}
