// The imports that site/build.mjs resolves.

/** What Emscripten writes around the module. */
declare module "site:engine" {
  export default function instantiate(settings: {
    instantiateWasm: (imports: WebAssembly.Imports, take: (instance: WebAssembly.Instance) => void) => object;
    locateFile: (name: string) => string;
  }): Promise<{
    HEAPU8: Uint8Array;
    /** See src/wasm/host.js. */
    host: {
      read: (into: Uint8Array) => void;
      write: (bytes: Uint8Array) => void;
      progress: (seconds: number, fraction: number) => void;
      outOfMemory: () => never;
    };
    _ways_answer: (routeBytes: number, requestBytes: number) => void;
  }>;
}

declare module "site:page" {
  /** The module's file. */
  export const engineFile: string;
  /** worker.ts, bundled. */
  export const workerScript: string;
}

declare module "site:deployment" {
  /** A digest of all the files. */
  export const version: string;
  /** The integrity hash of each file but index.html. */
  export const files: Record<string, string>;
  /** The files that index.html names. */
  export const entries: string[];
}
