import type { LakelabError } from '../common/errors';
import type { Stream } from '../engine/protocol';
import type { RunEvent } from '../engine/run';

export interface Reporter {
  event(event: RunEvent): Promise<void>;
  error(error: LakelabError): void;
  end(): void;
}

/** Resolves once the stream has taken the text, so that a slow reader slows us. */
export function print(text: string, stream: Stream = 'stdout'): Promise<void> {
  return new Promise((resolve) => process[stream].write(text, () => resolve()));
}

export const printJson = (value: unknown): Promise<void> => print(`${JSON.stringify(value)}\n`);
