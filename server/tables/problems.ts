import { t } from '@vscode/l10n';
import path from 'node:path';

/** A file that could not be read, whole or at all. */
export interface Problem {
  file: string;
  message: string;
}

/** Its message says what is wrong with a file, and can follow the file's name. */
export class Unreadable extends Error {}

export const cutOff = () => new Unreadable(t('It is cut off.'));

/** Whatever goes wrong in `read` is noted against the file, so that all else can still be shown. */
export function attempt<T>(problems: Problem[], file: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    problems.push(problemWith(file, error));
    return undefined;
  }
}

export function problemWith(file: string, error: unknown): Problem {
  const { code, message } = error as NodeJS.ErrnoException;
  const name = path.basename(file);
  if (error instanceof Unreadable) return { file, message: `${name}: ${message}` };
  if (code === 'ENOENT')
    return { file, message: t('{0} is missing. Its snapshot may have expired, or it was deleted.', name) };
  if (typeof code === 'string' && code.startsWith('E'))
    return { file, message: t('{0} cannot be read ({1}).', name, code) };
  return {
    file,
    message: t('{0} is corrupt, or of a format that Lakelab does not know. {1}', name, message.slice(0, 200)),
  };
}
