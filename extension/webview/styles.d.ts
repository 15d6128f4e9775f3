declare module '*.css';
declare module '*.ttf' {
  /** Its name, beside the bundle. */
  const file: string;
  export default file;
}
