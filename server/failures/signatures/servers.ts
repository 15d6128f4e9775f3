import { t } from '@vscode/l10n';
import type { Signature } from '../signature';

/** Kafka and Fluss, as a program outside them meets them. */
export const SERVERS: Signature[] = [
  {
    code: 'service-not-asked-for',
    text: /\$\{(kafka|fluss)\}/,
    explain: () =>
      t(
        'The address of a service is known only below a comment that asks for it, such as "{0}".',
        '-- lakelab: service kafka',
      ),
  },
  {
    code: 'kafka-unreachable',
    text: /Timed out waiting for a node assignment|expired before the position for partition|not present in metadata after|Broker may not be available|No resolvable bootstrap urls/,
    explain: () =>
      t(
        "Kafka's broker cannot be reached. It is down, or it advertises a name that resolves only inside Docker. Check properties.bootstrap.servers and the broker's advertised.listeners.",
      ),
  },
  {
    code: 'kafka-no-offsets',
    text: /Undefined offset with no reset policy/,
    explain: () => t('A new consumer group has no offsets to start from. Set scan.startup.mode to earliest-offset.'),
  },
  {
    code: 'kafka-transaction-timeout',
    text: /transaction timeout is larger than the maximum value allowed/,
    explain: () =>
      t(
        'The exactly-once sink asks for an hour, and a broker allows 15 minutes. Set properties.transaction.timeout.ms to 900000 or less.',
      ),
  },
  {
    code: 'fluss-unreachable',
    text: /Failed to initialize fluss client connection|fluss\.exception\.NetworkException/,
    explain: () =>
      t(
        'Fluss cannot be reached. It is down, advertises an address that only its container knows, or is newer than the client. Check bootstrap.servers and advertised.listeners.',
      ),
  },
];
