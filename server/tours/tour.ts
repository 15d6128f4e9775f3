import { t } from '@vscode/l10n';
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import path from 'node:path';
import english from 'zod/v4/locales/en.js';
import type { core } from 'zod/mini';
import { LakelabError } from '../common/errors';
import type { Language } from '../common/language';
import { LineIndex, readText } from '../common/text';
import { shipped, shippedFile } from '../labs/shipped';
import { type Anchor, TOUR_FORMAT, type TourFile } from './format';

const DEEPEST = 20;

export interface Stop {
  title: string;
  text: string;
  /** The first that exists is used. */
  anchors: Anchor[];
}

/** In one language. */
export interface Tour {
  name: string;
  title: string;
  summary: string;
  script: string;
  /** The statements above this line pass every stop. */
  firstLine: number;
  stops: Stop[];
}

/** By the name of a shipped one, or by its file. */
export async function readTour(nameOrFile: string, language: Language): Promise<Tour> {
  const isFile = /[./\\]/.test(nameOrFile);
  const file = isFile ? path.resolve(nameOrFile) : shippedFile('tours', nameOrFile);
  const { title, summary, setup, script, stops } = parseTour(await readText(file), file);
  const say = (text: TourFile['summary'] = '') => (typeof text === 'string' ? text : (text[language] ?? text.en));
  const [before = '', sql = ''] = [setup, script].map((lines = []) =>
    [lines]
      .flat()
      .map((line) => `${line}\n`)
      .join(''),
  );
  return {
    name: isFile ? file : nameOrFile.toLowerCase(),
    title: say(title),
    summary: say(summary),
    script: before + sql,
    firstLine: new LineIndex(before).positionAt(before.length).line,
    stops: stops.map(({ title, text, or = [], ...anchor }) => ({
      title: say(title),
      text: say(text),
      anchors: [anchor, ...or.map((other) => ({ show: anchor.show, ...other }))],
    })),
  };
}

export function allTours(language: Language): Promise<Tour[]> {
  return Promise.all([...shipped('tours').keys()].map((name) => readTour(name, language)));
}

/** JSON, with comments and trailing commas. */
export function parseTour(text: string, file: string): TourFile {
  const refusal = (offset: number, cause: string) =>
    new LakelabError('invalid-tour', t('This is not a valid tour. {0}', cause), {
      blame: 'input',
      place: { file, ...new LineIndex(text).positionAt(offset) },
    });
  if (!text.trim()) throw refusal(0, t('It is empty.'));
  // The parser calls itself for each level.
  const refuseIfDeep = (offset: number, _: number, __: number, ___: number, pathTo: () => unknown[]) => {
    if (pathTo().length >= DEEPEST) throw refusal(offset, t('It is nested too deeply.'));
  };
  visit(text, { onObjectBegin: refuseIfDeep, onArrayBegin: refuseIfDeep });
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [syntax] = errors;
  if (syntax) throw refusal(syntax.offset, t('Mend its JSON: {0}.', printParseErrorCode(syntax.error)));
  if (!tree) throw refusal(0, t('It is empty.'));

  const { data, error } = TOUR_FORMAT.safeParse(getNodeValue(tree), { error: english().localeError });
  if (data) return data;
  const { path: keys, message } = innermost(error.issues[0]);
  const steps = keys as (string | number)[];
  const node = findNodeAtLocation(tree, steps) ?? findNodeAtLocation(tree, steps.slice(0, -1));
  throw refusal(node?.offset ?? 0, [steps.join('.'), message].filter(Boolean).join(': '));
}

/** Of a value that fits none of its forms, zod says only "Invalid input". The form that came nearest says why. */
function innermost(issue?: core.$ZodIssue): Pick<core.$ZodIssue, 'path' | 'message'> {
  if (issue?.code !== 'invalid_union') return issue ?? { path: [], message: '' };
  const forms = issue.errors.map(([first]) => innermost(first));
  const nearest = forms.find(({ path: keys }) => keys.length > 0) ?? forms[0] ?? issue;
  return { path: [...issue.path, ...nearest.path], message: nearest.message };
}
