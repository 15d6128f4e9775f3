import { digest } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { projectOf } from '../toolchain/project';
import type { Toolchain } from '../toolchain/toolchain';
import { Classpath } from './classpath/classpath';
import { foreseeClasspath } from './classpath/foreseen';
import { askMaven } from './confirm';
import { type Finding, findingOfError, findingsOf } from './findings';
import type { Fix } from './fixes/change';
import { Draft, type Rewrite } from './fixes/draft';
import type { Module } from './model/module';
import { type Drafts, PomReader } from './model/pomFile';
import { type Confirmation, patientOf } from './patient';
import { missingConnector } from './rules/missingConnector';
import { type Usage, usageOf } from './usage';
import { all, readXmlText } from './xml';

const MOST_FIXES = 100;
const NO_DRAFTS: Drafts = () => undefined;

export interface Examination {
  text: string;
  findings: Finding[];
}

/** Finds what will go wrong with poms, and mends it. It starts no program until it is asked to confirm. */
export class Doctor {
  private readonly reader = new PomReader();
  private readonly usages = new Map<string, Promise<Usage | undefined>>();
  /** Maven's last answer for each pom. Its jars hold for as long as the pom's dependencies are the same. */
  private readonly confirmations = new Map<
    string,
    Confirmation & { signature: string; refusal?: LakelabError; text: string }
  >();

  constructor(private readonly drafts = NO_DRAFTS) {}

  /** Sources have changed. */
  forgetUsage(): void {
    this.usages.clear();
  }

  async examine(file: string): Promise<Examination> {
    try {
      const module = await this.draftOf(file).module();
      const { text } = module.pom;
      const confirmed = this.confirmations.get(file);
      const findings = await this.findingsIn(module);
      const isExplained = findings.some(({ severity }) => severity === 'error');
      const refusal = confirmed?.text === text && !isExplained && confirmed.refusal;
      return { text, findings: refusal ? [findingOfError(refusal, text), ...findings] : findings };
    } catch (error) {
      if (!(error instanceof LakelabError) || error.facts.blame === 'setup') throw error;
      const text = this.drafts(file) ?? (await readXmlText(file).catch(() => ''));
      return { text, findings: [findingOfError(error, text)] };
    }
  }

  /** Has Maven resolve the pom as it is saved, if it has anything of Flink in it. Later examinations use the answer. */
  async confirm(file: string, toolchain: Toolchain, task: Task): Promise<void> {
    const module = await new Draft(file, this.reader, NO_DRAFTS).module().catch(() => undefined);
    if (!module || module.packaging === 'pom') return;
    const classpath = foreseeClasspath(module);
    const project = await projectOf(file);
    const mayHaveFlink = project.mentionsFlink && classpath.unknowns.length > 0;
    if (!mayHaveFlink && !patientOf({ module, classpath })) return;
    const earlier = this.confirmations.get(file)?.absent ?? [];
    const asked = { signature: signatureOf(module), text: module.pom.text };
    try {
      const answer = await askMaven(toolchain, project, module, task);
      // What was absent stays so until Maven succeeds, or two fixes could take turns for ever.
      this.confirmations.set(file, { ...answer, ...asked, absent: answer.jars ? [] : [...earlier, ...answer.absent] });
    } catch (error) {
      if (!(error instanceof LakelabError) || error.facts.blame !== 'input') throw error;
      const place = error.facts.place?.file === file ? error.facts.place : undefined;
      const refusal = new LakelabError('invalid-pom', error.message, { blame: 'input', place });
      this.confirmations.set(file, { ...asked, absent: [], refusal });
    }
  }

  /** Adds the jar of a connector or format that a script names. */
  async fixForConnector(file: string, identifier: string): Promise<Fix | undefined> {
    const module = await this.draftOf(file).module();
    const usage: Usage = { signs: new Set(['table']), factories: new Set([identifier]) };
    const patient = patientOf({ module, usage, classpath: foreseeClasspath(module) });
    return patient && missingConnector.check(patient)[0]?.fixes[0];
  }

  async plan(file: string, { changes }: Fix): Promise<Rewrite[]> {
    const draft = this.draftOf(file);
    await draft.apply(changes);
    return draft.rewrites;
  }

  /** One fix at a time, since each can settle other findings, or uncover the next. */
  async planAll(file: string): Promise<Rewrite[]> {
    const draft = this.draftOf(file);
    const shown = (await this.examine(file)).findings.filter(isForFixAll);
    if (shown.length === 0) return [];
    // After the first edit Maven's answer no longer holds, so what only that shows must be mended from it now.
    const foreseen = await this.findingsIn(await draft.module(), false);
    for (const { code, fixes } of shown) {
      if (!foreseen.some((finding) => finding.code === code)) await draft.apply(fixes[0]?.changes ?? []);
    }
    const tried = new Set<string>();
    const isNext = (finding: Finding) =>
      isForFixAll(finding) &&
      !tried.has(digest(finding.fixes[0])) &&
      (!finding.isGuess || shown.some(({ code }) => code === finding.code));
    while (tried.size < MOST_FIXES) {
      const fix = (await this.findingsIn(await draft.module())).find(isNext)?.fixes[0];
      if (!fix) break;
      tried.add(digest(fix));
      await draft.apply(fix.changes);
    }
    return draft.rewrites;
  }

  private draftOf(file: string): Draft {
    return new Draft(file, this.reader, this.drafts);
  }

  private async findingsIn(module: Module, usesJars = true): Promise<Finding[]> {
    const { file } = module.pom;
    const confirmation = this.confirmations.get(file);
    const jars = usesJars && confirmation?.jars && confirmation.signature === signatureOf(module) && confirmation.jars;
    const patient = patientOf({
      module,
      confirmation,
      classpath: jars ? new Classpath(jars) : foreseeClasspath(module),
    });
    if (!patient) return [];
    if (!this.usages.has(file)) this.usages.set(file, usageOf(module));
    return findingsOf({ ...patient, usage: await this.usages.get(file) });
  }
}

export function isForFixAll({ fixes, isAdvice }: Finding): boolean {
  return fixes.length > 0 && !isAdvice;
}

/** Differs whenever Maven could resolve other jars. */
function signatureOf({ dependencies, managed, remoteParent, lineage }: Module): string {
  const declared = [
    ...dependencies,
    ...managed.values(),
    ...(remoteParent ? [{ scope: '', exclusions: [], ...remoteParent }] : []),
  ];
  const profiles = lineage.flatMap(({ project, text }) =>
    all(project, 'profiles').map(({ start, end }) => text.slice(start, end)),
  );
  return digest([
    declared.map(({ group, name, version, scope, exclusions }) => [group, name, version, scope, exclusions]),
    profiles,
  ]);
}
