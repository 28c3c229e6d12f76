/** See scripts/gzipped-module.mjs. */
declare module "*?gzip" {
  const address: string;
  export default address;
}
