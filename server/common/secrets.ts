const MASK = '******';

const SECRET_KEY = String.raw`[\w.-]{0,200}?(?:password|passwd|pwd|secret|token|credentials?|jaas\.config|user-info|authorization|(?:access|secret|api|private|account)[._-]?key(?:[._-]?id|\.[\w.-]{1,200})?)`;

/** In each, the first group is what stays, and the second is the secret. */
const PLACES = [
  // 'password' = 'x', as SQL has it, or with the = mistyped, which makes Flink quote the line
  new RegExp(String.raw`('${SECRET_KEY}'(?:\s*[=:＝：]\s*|\s+)')((?:[^']|''){1,20000})(?=')`, 'gi'),
  // password=x, as URLs, logs and an unquoted SET have it
  new RegExp(String.raw`((?<![\w.-])${SECRET_KEY} ?= ?)([^\s&;,'"}]+)`, 'gi'),
  // scheme://user:x@host
  /(:\/\/[^\s/:@']{1,200}:)([^\s/@']+)(?=@)/g,
];

/** A shorter one is hidden where its key is, but not elsewhere: it would match all over a log. */
const SHORTEST_RECOGNISABLE = 4;

/** Keeps the secrets in SQL options out of whatever is shown or logged, also where Flink repeats them without their key. */
export class Secrets {
  private readonly known = new Set<string>();

  learn(sql: string): void {
    for (const place of PLACES) {
      for (const [, , secret = ''] of sql.matchAll(place)) {
        if (secret.length >= SHORTEST_RECOGNISABLE) this.known.add(secret).add(secret.replaceAll("''", "'"));
      }
    }
  }

  hideValue(key: string, value: string): string {
    return new RegExp(`^${SECRET_KEY}$`, 'i').test(key) ? MASK : this.hide(value);
  }

  hide(text: string): string {
    // One secret may be part of another.
    const longestFirst = [...this.known].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((hidden, secret) => hidden.replaceAll(secret, MASK), hideKeyedSecrets(text));
  }
}

export function hideKeyedSecrets(text: string): string {
  return PLACES.reduce((hidden, place) => hidden.replace(place, `$1${MASK}`), text);
}
