// Runs the built sandbox-matrix, which must be on PATH, in a scratch folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

// Not under /tmp, which a browser packaged as a snap cannot read.
export const scratch = mkdtempSync(resolve("build/report-checks-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const inherited = Object.entries(process.env).filter(
  ([name]) => name === "SANDBOX_MATRIX_CACHE" || !/^(SANDBOX_MATRIX_|NO_COLOR|CLICOLOR)/.test(name),
);

/** Returns { status, stdout, stderr }. */
export function execute(program, args, env = {}) {
  const result = spawnSync(program, args, {
    cwd: scratch,
    env: { ...Object.fromEntries(inherited), ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.ifError(result.error);
  return result;
}

export const command = (args, env) => execute("sandbox-matrix", args, env);
export const read = (name) => readFileSync(join(scratch, name), "utf8");

export function write(name, content) {
  const file = join(scratch, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  return name;
}

/** Runs real cells into the folder `name`, and returns its results. */
export function measure(name, ctestArguments) {
  const run = command(["run", "-j2", ...ctestArguments], {
    SANDBOX_MATRIX_RESULTS: join(scratch, name),
  });
  assert.equal(run.status, 0, run.stdout + run.stderr);
  return JSON.parse(read(`${name}/results.json`));
}

export const nameOf = (cell) => `${cell.product}.${cell.axis}.${cell.probe}`;

/** A copy of the results in which one cell has regressed. */
export function withRegression(results, name, verdict, reason) {
  const copy = structuredClone(results);
  const gate = { outcome: "fail", change: "regression", message: "which no baseline accepts" };
  Object.assign(
    copy.cells.find((cell) => nameOf(cell) === name),
    { verdict, reason, gate },
  );
  return copy;
}
