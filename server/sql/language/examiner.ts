import { asLakelabError, LakelabError } from '../../common/errors';
import type { Task } from '../../common/task';
import { LineIndex } from '../../common/text';
import { CheckEngines } from '../../engine/checkEngine';
import { unclosedStatementSet } from '../../failures/statementError';
import type { Lab, Source } from '../../lab';
import type { Runtime } from '../../toolchain/runtime';
import type { Statement } from '../split';
import { stepsOf } from '../steps';
import { analyse } from './analysis';
import { Dependencies } from './dependencies';
import { finding, shifted, type SqlFinding } from './finding';
import { Scope } from './scope';
import { TRAPS } from './traps';
import { Validator } from './validator';
import { Vocabulary } from './vocabulary';

/** What is known of a script's classpath. */
export interface Jars {
  runtime: Runtime;
  vocabulary: Vocabulary;
}

/** Finds what will go wrong with scripts. It creates no table, starts no job and contacts no server. */
export class Examiner {
  private readonly engines: CheckEngines;
  private readonly validator = new Validator();
  private readonly vocabularies = new Map<string, Vocabulary>();

  constructor(private readonly lab: Lab) {
    this.engines = new CheckEngines(lab.settings().idleMs);
  }

  async jarsOf(source: Source, task: Task): Promise<Jars> {
    const runtime = await this.lab.runtimeFor(source, task);
    const vocabulary = this.vocabularies.get(runtime.key) ?? (await Vocabulary.of(runtime, this.engines, task));
    this.vocabularies.set(runtime.key, vocabulary);
    return { runtime, vocabulary };
  }

  /** Without jars, only what the text alone shows. */
  async examine({ text, workspace }: Source, jars?: Jars): Promise<SqlFinding[]> {
    const [scope, dependencies] = [new Scope(workspace), new Dependencies()];
    const found: SqlFinding[] = [];
    const look = (statement: Statement, isJudged: boolean) => {
      const analysis = analyse(statement.text);
      const sighting = {
        ...analysis,
        sql: statement.text,
        scope,
        vocabulary: jars?.vocabulary,
        isInProject: Boolean(jars?.runtime.project),
      };
      if (isJudged)
        found.push(...TRAPS.flatMap((trap) => trap(sighting)).map((each) => shifted(each, statement.start)));
      dependencies.add(statement, analysis, scope);
      scope.advance(statement.text, analysis);
    };
    try {
      for (const step of stepsOf(text).steps.filter((each) => each.expectedError === undefined && !each.isForTrino)) {
        if (step.isUnclosed) found.push(findingOfError(unclosedStatementSet().at(step), text));
        for (const statement of step.members ?? [step]) look(statement, !step.jars);
      }
    } catch (error) {
      if (error instanceof LakelabError) return [findingOfError(error, text)];
      throw error;
    }
    const ofFlink = jars
      ? await this.validator.findings(dependencies.items, await this.engines.get(jars.runtime), text)
      : [];
    // Our own error says more than the parser's does of the same statement.
    const statementAt = (offset: number) =>
      dependencies.items.findLast(({ statement }) => statement && statement.start <= offset);
    const explained = new Set(
      found.filter(({ code }) => /^(reserved-word|trino-syntax)$/.test(code)).map(({ start }) => statementAt(start)),
    );
    return [...found, ...ofFlink.filter(({ start }) => !explained.has(statementAt(start)))].sort(
      (a, b) => a.start - b.start,
    );
  }

  dispose(): Promise<void> {
    return this.engines.dispose();
  }
}

/** To the end of its line. */
function findingOfError(error: unknown, text: string): SqlFinding {
  const { code, message, facts } = asLakelabError(error);
  const start = new LineIndex(text).lineStart(facts.place?.line ?? 1);
  return finding('error', code, { start, end: start + text.slice(start, start + 500).search(/[\r\n]|$/) }, message);
}

/** The text with the first fix of each finding, but for those that only inform or that overlap an earlier one. */
export function withFixes(text: string, findings: SqlFinding[]): string {
  const edits = findings
    .flatMap(({ severity, fixes }) => (severity === 'information' ? [] : (fixes[0]?.edits ?? [])))
    .sort((a, b) => a.start - b.start);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  let [fixed, from] = ['', 0];
  for (const { start, end, text: replacement } of edits) {
    if (start >= from) [fixed, from] = [fixed + text.slice(from, start) + replacement.replaceAll('\n', eol), end];
  }
  return fixed + text.slice(from);
}
