// What browsers have gained since this version of TypeScript.
declare var DecompressionStream: new (format: "gzip") => TransformStream;
