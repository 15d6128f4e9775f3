import { t } from '@vscode/l10n';

const INVISIBLE = /'\\u(00a0|200[0-9a-d]|202f|3000|feff)'/;

/** What javac said, on one line, with a next step where it gives none. */
export function compilerMessage(said: string): string {
  const message = said.replace(/\s+/g, ' ');
  if (!INVISIBLE.test(message)) return message;
  return t(
    '{0}. It is invisible, and often comes with code copied from a web page. Replace each one with a space.',
    message,
  );
}
