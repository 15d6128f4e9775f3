/** Those that messages, lessons and tours are written in. */
export type Language = 'en' | 'zh-cn';

/** From a locale such as `zh-cn`, `zh_CN.UTF-8` or `en-US`. */
export function languageOf(locale: string): Language {
  return /^zh\b|^zh_/i.test(locale) ? 'zh-cn' : 'en';
}

/** That of a terminal. Node takes it from LC_ALL and LANG, or from the system's settings. */
export function terminalLanguage(): Language {
  // Not through Intl, which takes 20 ms to load.
  return languageOf(process.env.LAKELAB_LANG || navigator.language);
}
