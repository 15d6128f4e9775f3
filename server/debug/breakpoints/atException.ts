import type { JavaClass } from '../jdwp/classes';
import { only } from '../jdwp/events';
import type { Handler } from '../jdwp/requests';
import { isPlumbing } from '../plumbing';
import { describeException } from '../values/scalars';
import { classesNamed } from './atMethod';
import { type Breakpoint, forEachClass } from './breakpoint';

export type ExceptionFilter = 'caught' | 'uncaught';

/** `classNames` is a list with commas or spaces. Their subclasses count too; without any, all exceptions do. */
export function atException(filter: ExceptionFilter, classNames = ''): Breakpoint {
  const names = classNames.split(/[\s,，]+/).filter(Boolean);
  const handle: Handler = async ({ exception, location, catcher }) => {
    // The JDK throws and catches thousands as it loads classes.
    const isInternal = [location, catcher].every((place) => place && isPlumbing(place.method.owner.name));
    if (!exception || (isInternal && names.length === 0)) return undefined;
    return { reason: 'exception', description: await describeException(exception) };
  };
  return {
    key: JSON.stringify([filter, names]),
    async arm(arming) {
      const request = (type: JavaClass | null) =>
        arming.request('exception', [only.exceptions(type, filter === 'caught', filter === 'uncaught')], handle);
      await Promise.all(names.map((name) => forEachClass(arming, classesNamed(name), request)));
      if (names.length === 0) await request(null);
      arming.report({ isBound: true });
    },
  };
}
