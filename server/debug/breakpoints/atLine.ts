import { t } from '@vscode/l10n';
import { type JavaClass, Location } from '../jdwp/classes';
import { only } from '../jdwp/events';
import { type Breakpoint, forEachClass, waitingForClass } from './breakpoint';
import { codeLinesFor } from './codeLines';
import { type Conditions, trigger } from './trigger';

export function atLine(file: string, line: number, conditions: Conditions): Breakpoint {
  return {
    key: JSON.stringify([line, conditions]),
    async arm(arming) {
      const handle = trigger(conditions, 'breakpoint', arming);
      const { text, classNames, compiledLines } = await arming.sources.fileAt(file, arming.task);
      const candidates = codeLinesFor(text, line);
      let isBound = false;
      const bind = async (type: JavaClass) => {
        for (const shown of candidates) {
          const locations = await startsOfLines(type, compiledLines(shown));
          await Promise.all(locations.map((location) => arming.request('breakpoint', [only.at(location)], handle)));
          if (locations.length === 0) continue;
          isBound = true;
          return arming.report({ isBound, line: shown });
        }
        if (!isBound) arming.report({ isBound, message: t('No class that is loaded so far has code on this line.') });
      };
      arming.report(waitingForClass());
      const watch = (name: string) =>
        forEachClass(arming, { pattern: `${name}*`, include: (other) => `${other}$`.startsWith(`${name}$`) }, bind);
      await Promise.all(classNames.map(watch));
    },
  };
}

/** One in each method that has any, as a line can hold lambdas. */
async function startsOfLines(type: JavaClass, lines: number[]): Promise<Location[]> {
  const methods = (await type.ownMethods()).filter(({ isGlue }) => !isGlue);
  const tables = await Promise.all(methods.map((method) => method.lines()));
  return methods.flatMap((method, at) => {
    const entry = tables[at]?.find(({ line }) => lines.includes(line));
    return entry ? new Location(method, entry.index) : [];
  });
}
