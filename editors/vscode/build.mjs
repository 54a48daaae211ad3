// Packs the extension with a server inside: a VSIX for each platform.
//
//   node build.mjs [--out FOLDER] [PLATFORM=BINARY...]
//
// Without a PLATFORM, packs for this machine: $BENCHNAME_BINARY, or else a new release build.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

import { copyBinary, readRequest, ROOT, stage, VERSION } from "../../npm/packing.mjs";

const HERE = join(ROOT, "editors/vscode");
const SCHEMA = join(ROOT, "docs/benchname.schema.json");

function manifest() {
  const { properties, definitions } = JSON.parse(readFileSync(SCHEMA, "utf8"));
  const levels = definitions.Level.oneOf;
  const level = { type: "string", enum: levels.map((it) => it.const), enumDescriptions: levels.map((it) => it.description) };

  // The version and the rules each have one source, outside this folder.
  const result = { ...JSON.parse(readFileSync(join(HERE, "package.json"), "utf8")), version: VERSION };
  Object.assign(result.contributes.configuration.properties["benchname.rules"], {
    properties: Object.fromEntries(Object.keys(properties.rules.properties).map((rule) => [rule, level])),
    additionalProperties: false,
  });
  for (const key of ["scripts", "dependencies", "devDependencies"]) delete result[key];
  return result;
}

const { out, binaries } = readRequest();
for (const [platform, binary] of binaries) {
  const folder = stage();
  await build({
    entryPoints: [join(HERE, "src/extension.ts")],
    outfile: join(folder, "extension.js"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest(), null, 2));
  writeFileSync(join(folder, ".vscodeignore"), "");
  copyFileSync(SCHEMA, join(folder, "benchname.schema.json"));
  copyFileSync(join(HERE, "README.md"), join(folder, "README.md"));
  copyBinary(binary, platform, folder);
  await createVSIX({
    cwd: folder,
    packagePath: join(out, `benchname-${platform}.vsix`),
    target: platform,
    dependencies: false,
    allowMissingRepository: true,
  });
}
