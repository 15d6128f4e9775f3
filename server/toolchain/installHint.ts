import { t } from '@vscode/l10n';

const COMMANDS = {
  jdk: {
    win32: ['winget install EclipseAdoptium.Temurin.25.JDK'],
    darwin: ['brew install --cask temurin@25'],
    linux: ['sudo apt install default-jdk', 'sudo dnf install java-devel'],
  },
  maven: {
    win32: ['scoop install maven', 'choco install maven'],
    darwin: ['brew install maven'],
    linux: ['sudo apt install maven', 'sudo dnf install maven'],
  },
};

export function installHint(tool: keyof typeof COMMANDS, platform = process.platform): string {
  const commands = COMMANDS[tool][platform === 'win32' || platform === 'darwin' ? platform : 'linux'];
  return t('Install it with {0}, then run again.', commands.map((command) => `"${command}"`).join(t(' or ')));
}
