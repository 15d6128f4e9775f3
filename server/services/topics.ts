import { watch } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { quotedText } from '../sql/tokens';
import type { Service } from './service';

const MESSAGES_SHOWN = 1000;
/** Kafka's own topics start with two underscores. */
const PARTITION_FOLDER = /^(?!__)(.+)-\d+$/;

const dataOf = (kafka: Service) => path.join(kafka.folder, 'data');

/** From the broker's folders, so it need not be running. */
export async function topicsOf(kafka: Service): Promise<string[]> {
  const folders = await readdir(dataOf(kafka)).catch(() => []);
  return [...new Set(folders.flatMap((name) => PARTITION_FOLDER.exec(name)?.[1] ?? []))].sort();
}

export function watchTopics(kafka: Service, signal: AbortSignal, onChange: () => void): void {
  watch(dataOf(kafka), { signal }, (_, name) => PARTITION_FOLDER.test(name ?? '') && onChange()).on('error', onChange);
}

/** A script that shows a topic's newest messages as they are stored. */
export function queryOfTopic(topic: string): string {
  return `-- lakelab: service kafka
CREATE TEMPORARY TABLE messages (
  \`partition\` INT METADATA VIRTUAL,
  \`offset\` BIGINT METADATA VIRTUAL,
  \`timestamp\` TIMESTAMP_LTZ(3) METADATA VIRTUAL,
  message STRING
) WITH (
  'connector' = 'kafka',
  'topic' = ${quotedText(topic)},
  'properties.bootstrap.servers' = '\${kafka}',
  'format' = 'raw',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'latest-offset'
);
SELECT * FROM messages ORDER BY \`timestamp\` DESC, \`offset\` DESC LIMIT ${MESSAGES_SHOWN};
`;
}
