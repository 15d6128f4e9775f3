import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import { usesWarehouseVariable, WAREHOUSE_VARIABLE } from '../engine/warehouse';
import type { SqlRequest } from '../lab';
import { directivesOf } from '../sql/directives';
import type { Step } from '../sql/steps';
import { type Gateway, isClusterLocation } from './gateway';

/** Before anything is sent, so that a script does not stop half done. */
export function refuseWhatIsLocal(request: SqlRequest, gateway: Gateway, above: Step[], steps: Step[]): void {
  const refusal = (line: number | undefined, message: string, code = 'not-on-cluster') =>
    new LakelabError(code, message, {
      blame: 'setup',
      place: line === undefined ? undefined : { file: request.file, line },
    });
  if (request.debugging) {
    throw refusal(
      undefined,
      t('A statement on {0} cannot be debugged from here. Run it embedded to debug it.', gateway.name),
    );
  }
  if (request.resumes) {
    const message = t(
      "Lakelab keeps no checkpoints of a job on {0}. SET 'execution.state-recovery.path' to go on from one of the cluster's.",
      gateway.name,
    );
    throw refusal(undefined, message);
  }
  for (const { verb, line } of directivesOf(request.text)) {
    if (verb === 'service' || verb === 'empty') {
      throw refusal(
        line,
        t(
          "A cluster cannot reach a service on this machine. Remove this line and give your own server's address, or run it embedded.",
        ),
      );
    }
    if (verb === 'keep') throw refusal(line, t('"keep" works only embedded. Write the value in its place.'));
    if (verb === 'on') {
      throw refusal(line, t('A SQL Gateway runs only Flink SQL. Remove this statement, or run the script embedded.'));
    }
  }
  const withJars = steps.find(({ jars }) => jars);
  if (withJars) {
    throw refusal(
      withJars.line,
      t('"with" and "without" cannot change the jars of a cluster. Use ADD JAR, or run it embedded.'),
    );
  }
  const inWarehouse = [...above, ...steps].find(({ text }) => usesWarehouseVariable(text));
  if (inWarehouse && !isClusterLocation(gateway.warehouse ?? '')) {
    const message = t(
      '{0} needs a place that {1} can reach, such as s3://bucket/lake or an absolute path there. Give it as the cluster\'s "warehouse" in the settings, or as --warehouse in a terminal.',
      WAREHOUSE_VARIABLE,
      gateway.name,
    );
    throw refusal(inWarehouse.line, message, 'no-cluster-warehouse');
  }
}
