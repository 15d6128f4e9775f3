import type { Runtime } from '../toolchain/runtime';
import { properties } from './jvmOptions';

// Older Flinks read some of these as a plain number of milliseconds.
const HOUR = '3600000';

/** Every timeout that a pause can trip. */
export const PAUSE_PROOF_SETTINGS = {
  'heartbeat.timeout': HOUR,
  'pekko.ask.timeout': '1 h',
  'pekko.lookup.timeout': '1 h',
  'akka.ask.timeout': '1 h',
  'akka.lookup.timeout': '1 h',
  'execution.checkpointing.timeout': '1 h',
  'slot.request.timeout': HOUR,
  'slot.idle.timeout': HOUR,
  'taskmanager.slot.timeout': '1 h',
  'taskmanager.registration.timeout': '1 h',
  'taskmanager.network.memory.buffers-request-timeout': '1 h',
  'taskmanager.network.partition-request-timeout': '1 h',
  'resourcemanager.job.timeout': '1 h',
  'task.cancellation.timeout': '0',
  'task.cancellation.timers.timeout': HOUR,
  'collect-sink.socket-timeout': '1 h',
  'client.timeout': '1 h',
  'client.heartbeat.timeout': HOUR,
};

export function debugOptions({ tools }: Runtime): string[] {
  return [
    ...properties('lakelab.debug.', PAUSE_PROOF_SETTINGS),
    // The newer way catches what a main throws, so that no exception would count as uncaught.
    ...(tools.jdk.major >= 18 ? ['-Djdk.reflect.useNativeAccessorOnly=true'] : []),
  ];
}
