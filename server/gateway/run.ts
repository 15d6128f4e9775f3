import type { SqlRun } from '../engine/run';
import type { Gateway } from './gateway';

/** The surroundings of the statements of one run on a cluster. */
export interface GatewayRun extends Pick<SqlRun, 'file' | 'signal' | 'emit'> {
  gateway: Gateway;
}
