import { t } from '@vscode/l10n';
import { LakelabError } from '../../common/errors';
import { isNamedBy } from '../expressions/names';
import { type JavaClass, Location, type Method } from '../jdwp/classes';
import { only } from '../jdwp/events';
import { simpleName } from '../jdwp/signatures';
import { type Breakpoint, type Classes, forEachClass, waitingForClass } from './breakpoint';
import { type Conditions, trigger } from './trigger';

const NAME = /^([\p{L}\p{N}_$.]+)\s*(?:#|::|\.)\s*([\p{L}\p{N}_$]+|<init>)(?:\(\s*\))?$/u;

/** `Class#method`. It is a breakpoint on the first instruction, as method-entry events would slow the whole JVM. */
export function atMethod(name: string, conditions: Conditions): Breakpoint {
  return {
    key: JSON.stringify([name, conditions]),
    async arm(arming) {
      const [, className, methodName] = NAME.exec(name.trim()) ?? [];
      if (!className || !methodName) {
        const message = t('Write it as Class#method, such as {0}.', 'FileStoreCommitImpl#commit');
        throw new LakelabError('bad-breakpoint', message, { blame: 'input' });
      }
      const handle = trigger(conditions, 'function breakpoint', arming);
      let isBound = false;
      arming.report(waitingForClass());
      await forEachClass(arming, classesNamed(className), async (type) => {
        const methods = await methodsWithCode(type, methodName);
        await Promise.all(
          methods.map((method) => arming.request('breakpoint', [only.at(new Location(method, 0))], handle)),
        );
        isBound ||= methods.length > 0;
        const message = t(
          '{0} has no code for a method {1}. Name the class that implements it.',
          type.name,
          methodName,
        );
        arming.report(isBound ? { isBound } : { isBound, message });
      });
    },
  };
}

export function classesNamed(name: string): Classes {
  return { pattern: `*${name.split(/[.$]/).at(-1)}`, include: (other) => isNamedBy(other, name) };
}

/** The name of the class stands for its constructors. */
export async function methodsWithCode(type: JavaClass, name: string): Promise<Method[]> {
  const wanted = isNamedBy(simpleName(type.name), name) ? '<init>' : name;
  return (await type.ownMethods()).filter((method) => method.name === wanted && method.hasCode && !method.isGlue);
}
