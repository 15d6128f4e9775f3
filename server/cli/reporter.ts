import type { LakelabError } from '../common/errors';
import type { RunEvent } from '../engine/run';

export interface Reporter {
  event(event: RunEvent): Promise<void>;
  error(error: LakelabError): void;
  end(): void;
}

/** Resolves once standard output has taken the text, so that a slow reader slows us. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}
