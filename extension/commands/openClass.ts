import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import { simpleNameOf } from '../../server/sources/names';
import type { Spot } from '../../server/sources/reading/mentions';
import type { Context } from '../context';
import { type Choice, pickClass, searchOf } from '../library/classPicker';
import type { Libraries } from '../library/libraries';
import { locateClass, locateInWorkspace } from '../library/locate';
import { requireTrust } from '../trust';

/** A log may leave the package out, or cut it down to `o.a.p.`. */
const SHORTENED = /^(?:[a-z]\.[\w.]*)?[\w$]+$/;

/** Asks for the class, unless it is given by its binary or its simple name. */
export async function openClass({ libraries }: Context, className?: unknown, spot: Spot = {}): Promise<void> {
  requireTrust();
  const location =
    typeof className === 'string' ? await locateNamed(libraries, className, spot) : await locatePicked(libraries);
  if (!location) return;
  await vscode.window.showTextDocument(location.uri, { selection: location.range });
}

const listClasses = (libraries: Libraries) => libraries.use((library, task) => library.classNames(task));

function locate(libraries: Libraries, choice: Choice): Promise<vscode.Location | undefined> {
  return libraries.use((library, task) => locateClass(library, choice.className, choice, task));
}

async function locatePicked(libraries: Libraries, typed?: string, spot?: Spot) {
  const choice = await pickClass(listClasses(libraries), typed);
  return choice && locate(libraries, { ...choice, ...spot });
}

async function locateNamed(libraries: Libraries, className: string, spot: Spot) {
  const exact = (await locate(libraries, { ...spot, className })) ?? (await locateInWorkspace(className, spot));
  if (exact) return exact;
  const name = simpleNameOf(className.replaceAll('$', '.'));
  const [only, ...others] = SHORTENED.test(className) ? searchOf(await listClasses(libraries)).named(name) : [];
  if (!only) throw notFound(className);
  return others.length > 0 ? locatePicked(libraries, className, spot) : locate(libraries, { ...spot, className: only });
}

function notFound(className: string): LakelabError {
  const message = /^(?:java|javax|jdk|sun)\./.test(className)
    ? t('This JDK has no source for {0}. Install its sources, or choose a JDK that has lib/src.zip.', className)
    : t('{0} is not on the classpath. Open the SQL or Java file that uses it, and try again.', className);
  return new LakelabError('class-not-found', message, { blame: 'input' });
}
