import { t } from '@vscode/l10n';
import { compare } from 'compare-versions';
import { LakelabError } from '../common/errors';
import type { Dependency } from './artifacts';
import stacks from './stacks.json';

export interface Stack {
  paimon: string;
  flink: string;
}

/** A connector or format that joins the built-in stack when a file asks for it. */
export interface AddOn {
  name: string;
  identifiers: string[];
  javaPackage: string;
  /** The versions that it is known to work with, if the default ones will not do. */
  stack?: Stack;
  /** By the oldest Flink that they suit, up to the next major version. `*` suits all. */
  byFlink: Partial<Record<string, string[]>>;
  /** Those whose poms some mirrors cannot serve. */
  bareJars?: string[];
}

export const TESTED_STACKS = stacks.pairs as [Stack, ...Stack[]];
export const STACK_JDKS = stacks.jdks;

const VERSION = /^\d+\.\d+(\.\d+)?(-[\w.]+)?$/;
const FACTORY_KEY = String.raw`(?:connector|type|(?:key\.|value\.)?format|state\.backend(?:\.type)?)`;
/** As an option in SQL, and as an argument in Java. */
const NAMES_A_FACTORY = new RegExp(
  String.raw`(?:'${FACTORY_KEY}'\s*=|"${FACTORY_KEY}"\s*,|\.(?:forConnector|format)\(|STATE_BACKEND\s*,)\s*['"]([\w-]+)['"]`,
  'gi',
);

export const minorOf = (version: string): string => version.split(/[.-]/, 2).join('.');
const majorOf = (version: string) => version.split('.', 1)[0];

/** Fills in the version that was left out: that of the tested pair which is nearest to the other. */
export function completeStack(wish: Partial<Stack>): Stack {
  for (const version of [wish.paimon, wish.flink]) {
    if (version !== undefined && !VERSION.test(version)) {
      const message = t('"{0}" is not a version. Write it like 2.0.0.', version);
      throw new LakelabError('bad-version', message, { blame: 'setup' });
    }
  }
  const part = wish.flink ? 'flink' : 'paimon';
  const wanted = wish[part] ?? '';
  const nearest =
    TESTED_STACKS.find((pair) => minorOf(pair[part]) === minorOf(wanted)) ??
    TESTED_STACKS.find((pair) => majorOf(pair[part]) === majorOf(wanted)) ??
    TESTED_STACKS[0];
  const full = (name: keyof Stack, version = nearest[name]) => {
    if (version !== minorOf(version)) return version;
    return TESTED_STACKS.find((pair) => minorOf(pair[name]) === version)?.[name] ?? `${version}.0`;
  };
  return { paimon: full('paimon', wish.paimon), flink: full('flink', wish.flink) };
}

/** `code` is SQL or Java, without its comments. */
export function addOnsAskedFor(code: string): AddOn[] {
  const named = new Set(Array.from(code.matchAll(NAMES_A_FACTORY), ([, name]) => name?.toLowerCase()));
  return (stacks.addOns as AddOn[]).filter(
    (addOn) => addOn.identifiers.some((name) => named.has(name)) || code.includes(`import ${addOn.javaPackage}.`),
  );
}

export function baseDependencies(stack: Stack): Dependency[] {
  return (stacks.base as Dependency[]).map(([coordinates, ...rest]) => [withVersions(coordinates, stack), ...rest]);
}

export function addOnDependencies(addOn: AddOn, stack: Stack): Dependency[] {
  const suits = (since: string) =>
    since === '*' || (majorOf(since) === majorOf(stack.flink) && compare(since, minorOf(stack.flink), '<='));
  const coordinates = Object.entries(addOn.byFlink).findLast(([since]) => suits(since))?.[1];
  if (coordinates) return coordinates.map((each) => [withVersions(each, stack)]);
  const message = t(
    'Lakelab knows no {0} connector for Flink {1}. Leave the versions out, and it picks ones that fit.',
    addOn.name,
    stack.flink,
  );
  throw new LakelabError('missing-connector', message, { blame: 'setup' });
}

export function withVersions(coordinates: string, { paimon, flink }: Stack): string {
  return coordinates.replace('{paimon}', paimon).replace('{flink}', flink).replace('{flinkMinor}', minorOf(flink));
}

export function describeStack({ paimon, flink }: Partial<Stack>): string {
  return [paimon && `Paimon ${paimon}`, flink && `Flink ${flink}`].filter(Boolean).join(' · ');
}
