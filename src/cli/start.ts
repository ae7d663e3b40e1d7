#!/usr/bin/env node
/**
 * `dist/3pro.cjs`: runs the command's chunks from the bytecode that the build stored beside them. Parsing and compiling
 * would take longer than all the work on a short file. V8 ignores bytecode that another version of it made.
 */
// Node's own modules lose their stored bytecode once a flag has changed, so the largest ones load first.
import "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Script } from "node:vm";
import { tuneEngine } from "./engine-settings.js";

const FOLDER = join(__dirname, "chunks");

/** What has been loaded, by file name. `scripts/bytecode.ts` stores the bytecode from here. */
export const chunks = new Map<string, { script: Script; exports: object }>();

function load(id: string): unknown {
  // Requiring this one would run every getter on it, which takes milliseconds.
  if (id === "node:process") return process;
  if (!id.startsWith(".")) return require(id);
  const name = basename(id);
  const known = chunks.get(name);
  if (known) return known.exports;
  const path = join(FOLDER, name);
  const cachedData = existsSync(`${path}.bin`) ? readFileSync(`${path}.bin`) : undefined;
  const source = `(function (exports, require, __filename, __dirname) {${readFileSync(path, "utf8")}\n})`;
  const chunk = { script: new Script(source, { filename: name, cachedData }), exports: {} };
  chunks.set(name, chunk);
  chunk.script.runInThisContext()(chunk.exports, load, path, FOLDER);
  return chunk.exports;
}

tuneEngine();
load("./main.cjs");
