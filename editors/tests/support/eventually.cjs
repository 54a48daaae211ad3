"use strict";

const { setTimeout: sleep } = require("node:timers/promises");

const PATIENCE_MS = 40_000;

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
