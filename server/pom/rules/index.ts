import type { Rule } from '../rule';
import { conflictingKafkaConnectors } from './conflictingKafkaConnectors';
import { conflictingPlanners } from './conflictingPlanners';
import { conflictingSlf4jBindings } from './conflictingSlf4jBindings';
import { flinkVersionMismatch } from './flinkVersionMismatch';
import { hadoopShadowsLibraries } from './hadoopShadowsLibraries';
import { jdkMismatch } from './jdkMismatch';
import { loggingLoop } from './loggingLoop';
import { missingClients } from './missingClients';
import { missingConnector } from './missingConnector';
import { missingConnectorBase } from './missingConnectorBase';
import { missingConnectorFiles } from './missingConnectorFiles';
import { missingDropwizardMetrics } from './missingDropwizardMetrics';
import { missingHadoop } from './missingHadoop';
import { missingLog4j1Api } from './missingLog4j1Api';
import { missingPlanner } from './missingPlanner';
import { missingSlf4jBinding } from './missingSlf4jBinding';
import { missingStateBackend } from './missingStateBackend';
import { missingTableRuntime } from './missingTableRuntime';
import { missingWebUi } from './missingWebUi';
import { noSuchArtifact } from './noSuchArtifact';
import { paimonVersionMismatch } from './paimonVersionMismatch';
import { plannerInJobJar } from './plannerInJobJar';
import { redundantConnectorBase } from './redundantConnectorBase';
import { scalaVersionMismatch } from './scalaVersionMismatch';
import { shadeDropsServiceFiles } from './shadeDropsServiceFiles';

/** In the order in which to mend them: versions decide what is to be added, and additions what is redundant. */
export const RULES: Rule[] = [
  flinkVersionMismatch,
  noSuchArtifact,
  scalaVersionMismatch,
  paimonVersionMismatch,
  jdkMismatch,
  missingConnector,
  conflictingPlanners,
  missingPlanner,
  missingTableRuntime,
  missingClients,
  missingHadoop,
  missingLog4j1Api,
  missingConnectorFiles,
  missingConnectorBase,
  missingDropwizardMetrics,
  missingWebUi,
  missingStateBackend,
  redundantConnectorBase,
  conflictingKafkaConnectors,
  loggingLoop,
  conflictingSlf4jBindings,
  missingSlf4jBinding,
  hadoopShadowsLibraries,
  shadeDropsServiceFiles,
  plannerInJobJar,
];
