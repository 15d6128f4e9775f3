import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod/mini';
import { RULES } from '../../server/pom/rules';
import { INVALID_POM } from '../../server/pom/rules/invalidPom';
import { TOUR_FORMAT } from '../../server/tours/format';
import { englishManifest } from '../support/manifest';

// `npm run docs` writes these pages. Any other run fails if one is out of date.

const table = (head, rows) => [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |\n`).join('');
const code = (text) => `\`${text}\``;

test('the reference lists every command and setting', async () => {
  const { commands, keybindings, configuration, debuggers } = englishManifest.contributes;
  const keyOf = (id) => keybindings.find(({ command }) => command === id)?.key ?? '';
  const commandRows = commands.map(({ command, title }) => [title, code(command), keyOf(command)]);
  const settingRows = Object.entries(configuration.properties).map(([name, setting]) => [
    code(name),
    code(JSON.stringify(setting.default)),
    setting.markdownDescription,
  ]);
  const attributeRows = Object.entries(debuggers[0].configurationAttributes).flatMap(([request, { properties }]) =>
    Object.entries(properties).map(([name, { markdownDescription }]) => [request, code(name), markdownDescription]),
  );
  await expect(`# Commands and settings

<!-- Generated from package.json by "npm run docs". -->

## Commands

On macOS, Cmd takes the place of Ctrl.

${table(['Command', 'Id', 'Key'], commandRows)}
## Settings

${table(['Setting', 'Default', 'Means'], settingRows)}
## Debug configurations

Their \`type\` is \`lakelab\`.

${table(['Request', 'Attribute', 'Means'], attributeRows)}`).toMatchFileSnapshot('../../docs/reference.md');
});

test('each rule has its page, and is in the index', async () => {
  const note = '<!-- Generated from server/pom/rules by "npm run docs". -->';
  for (const { code: name, title, about } of [INVALID_POM, ...RULES]) {
    const silencing =
      name === INVALID_POM.code ? '' : `\nTo silence it, put \`<!-- lakelab: ignore ${name} -->\` in the pom.\n`;
    await expect(`# ${name}\n\n${note}\n\n**${title}.**\n\n${about}\n${silencing}`).toMatchFileSnapshot(
      `../../docs/diagnostics/${name}.md`,
    );
  }
  const rows = [INVALID_POM, ...RULES].map(({ code: name, title }) => [`[${name}](${name}.md)`, title]);
  await expect(`# Diagnostics\n\n${note}\n\n${table(['Code', 'Means'], rows.sort())}`).toMatchFileSnapshot(
    '../../docs/diagnostics/README.md',
  );
});

test('the schema of tours is that of their reader', async () => {
  const schema = JSON.stringify(
    { ...toJSONSchema(TOUR_FORMAT, { target: 'draft-7' }), allowComments: true, allowTrailingCommas: true },
    null,
    2,
  );
  await expect(`${schema}\n`).toMatchFileSnapshot('../../media/tour.schema.json');
});
