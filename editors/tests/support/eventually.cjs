"use strict";

const { setTimeout: sleep } = require("node:timers/promises");

// Only ends a test that has failed. A busy machine can take a minute to start an editor's servers.
const PATIENCE_MS = 120_000;
exports.PATIENCE_MS = PATIENCE_MS;

/** Tries `attempt` until it doesn't throw, and gives its result or its last error. */
exports.eventually = async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(50);
  }
};
