import { t } from '@vscode/l10n';
import { finding, inserting, type Trap } from '../finding';

export const twoSlashUri: Trap = ({ options }) =>
  options
    .filter(({ value }) => /^file:\/\/(?!\/|localhost\/|\$\{)/i.test(value))
    .map(({ valueToken }) => {
      const message = t('After two slashes, the drive or the first folder is read as a host. A local path has three.');
      const after = valueToken.start + valueToken.text.indexOf('//');
      return finding('warning', 'two-slash-uri', valueToken, message, inserting(t('Add a slash'), after, '/'));
    });
