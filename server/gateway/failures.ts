import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import type { Secrets } from '../common/secrets';
import { type Failure, JavaException } from '../engine/protocol';
import type { Surroundings } from '../engine/statementText';
import { javaError } from '../failures/rootCause';
import { statementError } from '../failures/statementError';
import { isRuleCode } from '../pom/pages';
import type { Statement } from '../sql/split';
import type { GatewayRun } from './run';

/** The gateway gives a failure only as a printed trace. */
export function failureOf(printed: string): Failure {
  const trace = printed.replace(/^[^]*?<Exception on server side:\s*|\s*End of exception on server side>\s*$/g, '');
  const causes = trace.split(/\r?\nCaused by: /).map((part) => part.split(/\r?\n\t(?:at |\.\.\. \d)/, 1).join(''));
  return { causes, trace };
}

const says = (error: unknown, pattern: RegExp) => error instanceof JavaException && pattern.test(error.failure.trace);

export const isExpired = (error: unknown): boolean => says(error, /Session '[\da-f-]{36}' does not exist/);
export const isJobCancelled = (error: unknown): boolean => says(error, /\.JobCancellationException\b/);

/** Whatever a statement failed with on a cluster, in the words and at the place that it would have embedded. */
export function remoteError(problem: unknown, statement: Statement, run: GatewayRun, secrets: Secrets): LakelabError {
  const { file, gateway } = run;
  const place = { file, line: statement.line, column: statement.column };
  // These are all that it reads of an engine.
  const engine = { jvm: { secrets }, runtime: { versions: {} } } as unknown as Pick<Surroundings, 'jvm' | 'runtime'>;
  const around = { ...engine, file, warehouse: gateway.warehouse ?? '' };
  if (!(problem instanceof JavaException)) return statementError(problem, statement, around);

  const plain = javaError('statement-failed', problem.failure, secrets);
  if (isExpired(problem)) return sessionLost().at(place);
  if (says(problem, /RetryException[^]*(Connect(Timeout)?|UnknownHost)Exception/)) {
    const message = t(
      "The gateway cannot reach its cluster: {0}. Start the cluster, or check the gateway's rest.address.",
      plain.message,
    );
    return new LakelabError('cluster-unreachable', message, { ...plain.facts, blame: 'setup', place });
  }
  const wasRejected = says(problem, /\.ParserImpl\.parse\(/);
  const error = statementError(wasRejected ? { failure: problem.failure } : problem, statement, around);
  if (!isRuleCode(error.code)) return error;
  // No pom of the user's can mend a cluster.
  const next = t('Check the spelling, and that its jar is in lib/ of both the gateway and the cluster, or ADD JAR it.');
  return new LakelabError(error.code, `${plain.message} ${next}`, error.facts);
}

export function sessionLost(): LakelabError {
  const message = t('The gateway lost the session while this statement ran. Check what it has done, and run it again.');
  return new LakelabError('session-expired', message, { blame: 'setup' });
}
