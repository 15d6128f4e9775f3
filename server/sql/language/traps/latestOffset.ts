import { t } from '@vscode/l10n';
import { finding, replacing, type Trap } from '../finding';

export const latestOffset: Trap = ({ options }) =>
  options
    .filter(({ key, value }) => key === 'scan.startup.mode' && value === 'latest-offset')
    .map(({ valueToken }) => {
      const fix = replacing(t('Read from the start'), valueToken, "'earliest-offset'");
      return finding(
        'information',
        'skips-earlier-events',
        valueToken,
        t('A job will skip the events that were sent before it started.'),
        fix,
      );
    });
