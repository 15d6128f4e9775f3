import { t } from '@vscode/l10n';
import type { Context } from '../context';

export function showTrace({ pages }: Context, trace: string): Promise<void> {
  return pages.show(`${t('Trace')}.log`, trace);
}
