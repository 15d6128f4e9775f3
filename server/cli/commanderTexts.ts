import { t } from '@vscode/l10n';
import type { Command } from 'commander';

/** Commander offers no way to word these, so they are recognised once it has made them. */
const USAGE_ERRORS: [RegExp, (...parts: string[]) => string][] = [
  [/^error: missing required argument '(.*)'/, (name) => t("error: missing required argument '{0}'", name)],
  [/^error: option '(.*)' argument missing/, (flags) => t("error: option '{0}' argument missing", flags)],
  [
    /^error: option '(.*)' cannot be used with option '(.*)'/,
    (one, other) => t("error: option '{0}' cannot be used with option '{1}'", one, other),
  ],
  [/^error: unknown option '(.*)'/, (flag) => t("error: unknown option '{0}'", flag)],
  [/^error: unknown command '(.*)'/, (name) => t("error: unknown command '{0}'", name)],
  [
    /^error: too many arguments.*? Expected (\d+) \w+ but got \d+: (.*)\./,
    (most, given) => t('error: too many arguments: {1}. It takes at most {0}.', most, given),
  ],
  [/\(Did you mean (?:one of )?(.*)\?\)/, (names) => t('(Did you mean {0}?)', names)],
];

/** Passes Commander's own words through t(). Commands that are added later inherit that. */
export function withTranslatedTexts(program: Command): Command {
  const titles: Partial<Record<string, string>> = {
    'Usage:': t('Usage:'),
    'Arguments:': t('Arguments:'),
    'Options:': t('Options:'),
    'Commands:': t('Commands:'),
  };
  return program
    .helpOption('-h, --help', t('display help for command'))
    .helpCommand('help [command]', t('display help for command'))
    .configureHelp({
      styleTitle: (title) => titles[title] ?? title,
      styleDescriptionText: (text) =>
        text.replace(/\(default: (.*)\)$/, (_, value: string) => t('(default: {0})', value)),
    })
    .configureOutput({ outputError: (text, write) => write(USAGE_ERRORS.reduce(reworded, text)) });
}

function reworded(text: string, [pattern, say]: (typeof USAGE_ERRORS)[number]): string {
  return text.replace(pattern, (_, ...parts: string[]) => say(...parts));
}
