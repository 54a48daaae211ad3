// Loaded with `node --require` before a benchmark file. It lets benchname choose the benchmarks and
// ask for single samples, and adds nothing to the timed code. `script.rs` is the other end.
"use strict";

const fs = require("fs");
const Module = require("module");
const os = require("os");
const path = require("path");

const { mode, marker, addon, builtAddon, reportsFiles } = JSON.parse(process.env.BENCHNAME_PRELOAD);
const HARNESS_FILE = /\/@stdlib\/bench[-/]harness\/lib\/(.+)$/;
const { readSync, writeSync } = fs;

// A process that the benchmark forks cannot reach benchname, so it must not load this file.
process.execArgv.splice(process.execArgv.indexOf(__filename) - 1, 2);

// Commands arrive on stdin. They move to another descriptor, and the benchmark gets an empty stdin.
let commands = 0;
if (process.platform !== "win32") {
  commands = fs.openSync("/dev/stdin", "r");
  fs.closeSync(0);
  fs.openSync(os.devNull, "r");
}

/** Node.js makes a pipe non-blocking once a stream uses it. */
function retry(operation) {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

function send(message) {
  let bytes = Buffer.from(`${marker}${JSON.stringify(message)}\n`);
  while (bytes.length > 0) bytes = bytes.subarray(retry(() => writeSync(1, bytes)));
}

const reply = Buffer.alloc(256);

/** Blocks until benchname replies, so that nothing runs here while the other side is timed. */
function ask(message) {
  send(message);
  const length = retry(() => readSync(commands, reply));
  if (length === 0) process.exit(1);
  return JSON.parse(reply.toString("utf8", 0, length));
}

const oneLine = (text) => String(text).replace(/[\r\n]/g, " ");

/** Runs a benchmark once, with the harness's own class. */
function sample(Benchmark, registered, iterations, done) {
  const benchmark = new Benchmark(registered.name, { ...registered.options, iterations }, registered.body);
  let elapsed;
  let isSkipped = false;
  benchmark.on("result", (result) => {
    if (typeof result === "string") return;
    if (result.operator === "result") elapsed = result.elapsed;
    else if (result.skip || result.todo) isSkipped = true;
    // An assertion that fails after the end counts for the next sample.
    else if (!result.ok) registered.failure ??= oneLine(result.name);
  });
  const finish = (isAsync) => {
    const { failure } = registered;
    registered.failure = undefined;
    if (isSkipped && !failure) done("skipped");
    else if (elapsed === undefined) done({ failed: failure ?? "it did not call tic() and toc()" });
    else done({ sample: { elapsed, failure, is_async: isAsync } });
  };
  benchmark.run();
  // The event comes a millisecond late, which is long beside a sample.
  if (benchmark.ended()) setImmediate(finish, false);
  else benchmark.once("end", () => finish(true));
}

/** Takes samples of the benchmarks in `batch`, until benchname asks for no more. */
function serve(Benchmark, batch, done) {
  const next = (message) => {
    const command = ask(message);
    if (command === null) done();
    else sample(Benchmark, batch[command.index], command.iterations, next);
  };
  const describe = ({ name, options, body }) => ({
    name: oneLine(name),
    iterations: options.iterations,
    is_skipped: options.skip || !body,
  });
  next({ batch: batch.map(describe) });
}

const waiting = [];

/** For each file of the harness that is changed: a function from its export to the replacement. */
const PATCHES = {
  // The harness calibrates a benchmark here, and then queues its repeats.
  "harness/init.js": (init) => (name, options, body, done) => {
    if (mode !== "harness") waiting.push({ name, options, body });
    else if (ask({ wants: oneLine(name) })) return init(name, options, body, done);
    setImmediate(done, name, { ...options, repeats: 0 }, body);
  },
  "runner/run.js": (run, module) =>
    function serveAndRun() {
      if (waiting.length === 0) run.call(this);
      else serve(module.require("./../benchmark-class"), waiting.splice(0), () => run.call(this));
    },
  // As a message, a line of TAP stays whole after a benchmark has printed half a line.
  "log/log.js": () => (line) => send({ line }),
};

function report(file) {
  if (reportsFiles) send({ loaded: file });
}

const load = Module.prototype.load;
Module.prototype.load = function loadAndPatch(file) {
  // stdlib's `lib/index.js` prefers an add-on if one happens to be there, however old. Only the one
  // that was just built for this file may load, so that JavaScript is measured as JavaScript.
  if (file.endsWith(path.join(path.sep, "src", "addon.node"))) {
    throw new Error(`${file} is loaded only for its own package's benchmarks with the facet \`native\``);
  }
  report(file);
  load.call(this, file);
  const patch = PATCHES[HARNESS_FILE.exec(file.replaceAll(path.sep, "/"))?.[1]];
  if (patch) this.exports = patch(this.exports, this);
};

// The add-on is kept where nothing else finds it. For a trace it is not built, and a stub stands in.
if (addon) {
  const stub = new Proxy(() => {}, { get: () => stub });
  const require = Module.prototype.require;
  Module.prototype.require = function requireAddon(request) {
    const file = path.resolve(this.path ?? "", String(request));
    if (file !== addon && `${file}.node` !== addon) return require.call(this, request);
    return builtAddon ? require.call(this, builtAddon) : stub;
  };
}

// ES modules pass none of these hooks, but the debugger knows every script.
if (reportsFiles && process.features.inspector) {
  process.once("exit", () => {
    const session = new (require("inspector").Session)();
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => {
      if (params.isModule && params.url.startsWith("file:")) report(require("url").fileURLToPath(params.url));
    });
    session.post("Debugger.enable");
    session.disconnect();
  });
}

/** Calls `observe` with the first argument of each of these functions of `object`. */
function spy(object, names, observe) {
  for (const name of names) {
    const call = (original, self, args) => {
      observe(args[0]);
      return Reflect.apply(original, self, args);
    };
    object[name] = new Proxy(object[name], { apply: call });
  }
}

// A trace is not timed, so it can also watch for data files, and for programs that may read any file.
if (mode === "trace") {
  const read = (file) => {
    if (file instanceof URL) report(require("url").fileURLToPath(file));
    else if (typeof file === "string") report(path.resolve(file));
  };
  const readers = ["open", "readFile", "readdir"];
  spy(fs, [...readers, ...readers.map((name) => `${name}Sync`)], read);
  spy(fs.promises, readers, read);
  const readAnything = () => report(path.parse(process.cwd()).root);
  const starters = ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"];
  spy(require("child_process"), starters, readAnything);
  process.on("worker", readAnything);
  Module.syncBuiltinESMExports();
}
