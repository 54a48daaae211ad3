// Packs the launcher and a package for each platform, and prints the paths of the tarballs.
//
//   node npm/build.mjs [--out FOLDER] [PLATFORM=BINARY...]
//
// Without a PLATFORM, packs for this machine: $BENCHNAME_BINARY, or else a new release build.

import { execSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { copyBinary, readRequest, ROOT, stage, VERSION } from "./packing.mjs";

const LAUNCHER = join(ROOT, "npm/benchname");
const launcher = JSON.parse(readFileSync(join(LAUNCHER, "package.json"), "utf8"));
const { out, binaries } = readRequest();

function pack(folder, manifest) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version: VERSION }, null, 2));
  // On Windows npm needs a shell, so no path goes into this command.
  const [{ filename }] = JSON.parse(execSync("npm pack --json", { cwd: folder, encoding: "utf8" }));
  copyFileSync(join(folder, filename), join(out, filename));
  console.log(join(out, filename));
}

// Only the platforms that are packed here, so that npm looks for no others.
const optionalDependencies = {};
for (const [platform, binary] of binaries) {
  const [os, cpu] = platform.split("-");
  const name = `${launcher.name}-${platform}`;
  const folder = stage();
  copyBinary(binary, platform, folder);
  pack(folder, {
    name,
    description: `The benchname program for ${platform}`,
    license: launcher.license,
    os: [os],
    cpu: [cpu],
    // Yarn would otherwise leave the program in a zip file, where it can't run.
    preferUnplugged: true,
  });
  optionalDependencies[name] = VERSION;
}

const folder = stage();
cpSync(LAUNCHER, folder, { recursive: true });
pack(folder, { ...launcher, optionalDependencies });
