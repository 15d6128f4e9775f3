import { LakelabError } from '../common/errors';
import type { Secrets } from '../common/secrets';
import type { Failure } from '../engine/protocol';

const LONGEST = 400;
const EXPECTED_TOKENS_SHOWN = 8;

/** Classes whose name adds nothing to their message. */
const PLAIN =
  /^(Validation|SqlValidator|SqlParse|SqlParser|Parse|Table|Catalog|CalciteContext|Runtime|FlinkRuntime|Flink|IllegalArgument|IllegalState|UnsupportedOperation|\w+(Not|Already)Exist)?Exception$/;

/** The causes below this one say what is wrong with a value, but not whose it is. */
const NAMES_AN_OPTION = /^Could not parse value .*for key '/;

export function javaError(code: string, failure: Failure, secrets: Secrets): LakelabError {
  const causes = failure.causes.map((cause) => secrets.hide(cause));
  return new LakelabError(code, rootCause(causes), { blame: 'input', detail: secrets.hide(failure.trace) });
}

/** The deepest exception that has something to say, in a line or two. */
export function rootCause(causes: string[]): string {
  const parsed = causes.map(parseCause);
  const root = parsed.findLast(({ message }) => message) ?? parsed.at(-1) ?? { name: '', message: '' };
  const deepest = parsed.at(-1) ?? root;
  const message = condensed(root.message);
  const named = PLAIN.test(root.name) && message ? message : [root.name, message].filter(Boolean).join(': ');
  const cause = deepest === root || named.includes(deepest.name) ? named : `${named} (${deepest.name})`;
  const option = parsed.findLast((each) => each !== root && NAMES_AN_OPTION.test(each.message));
  const whole = option ? `${condensed(option.message)} ${cause}` : cause;
  return whole.length > LONGEST ? `${whole.slice(0, LONGEST)}…` : whole;
}

function parseCause(cause: string): { name: string; message: string } {
  // A failure that crossed Flink's RPC names its class twice.
  const [, className = '', message = ''] =
    /^(?:([\w.$]+(?:Exception|Error|Throwable)\w*)(?:: |$))*([^]*)/.exec(cause) ?? [];
  return { name: className.replace(/.*[.$]/, ''), message: message.trim() };
}

function condensed(message: string): string {
  const [said = '', expected] = message.split(/\s*Was expecting(?: one of)?:/);
  // Places in the statement would be taken for places in the file.
  const sentence = said
    .replace(/^From line \d+, column \d+ to line \d+, column \d+: | at line \d+, column \d+/g, '')
    .replace(/(?<=for identifier '[^']+') that implements '[\w.]+'/, '')
    .replace(/(?<![\s:.])\n(?=\S)/g, ', ')
    .replace(/\s+/g, ' ');
  const choices = [...new Set(expected?.match(/^ *(?:"[^\s]+"|<\w+>)/gm)?.map((choice) => choice.trim()))];
  if (choices.length === 0 || choices.length > EXPECTED_TOKENS_SHOWN) return sentence;
  return `${sentence} Was expecting: ${choices.join(' ')}`;
}
