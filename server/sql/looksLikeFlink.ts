const SIGNS = [
  /'(?:connector|execution\.runtime-mode|pipeline\.name|parallelism\.default)'\s*=/i,
  /\bCREATE\s+CATALOG\s[^;]{0,500}'type'\s*=/i,
  /\bUSE\s+CATALOG\b[^]*'(?:bucket|merge-engine|changelog-producer)'/i,
  /\bWATERMARK\s+FOR\b|\b(?:BEGIN|EXECUTE)\s+STATEMENT\s+SET\b|\$\{warehouse\}|--\s*lakelab\s*:/i,
];

/** Whether a .sql file is evidently Flink's, and not some database's. */
export function looksLikeFlinkSql(text: string): boolean {
  const start = text.slice(0, 50_000);
  return SIGNS.some((sign) => sign.test(start));
}

/** By its name, or else by its text. */
export function isFlinkScript(name: string, text: string): boolean {
  return /\.(flink\.sql|fsql)$/i.test(name) || (/\.sql$/i.test(name) && looksLikeFlinkSql(text));
}
