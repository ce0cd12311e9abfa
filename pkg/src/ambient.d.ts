/** Filled in by scripts/build-package.mjs. */
declare const PACKAGE_VERSION: string;

declare module '*.wasm' {
  /** Text, or a `WebAssembly.Module` in the build for workerd. */
  const contents: unknown;
  export default contents;
}

/** In the CommonJS build, its directory; undefined once a bundler has taken it in. */
declare const OWN_DIRECTORY: string | undefined;
