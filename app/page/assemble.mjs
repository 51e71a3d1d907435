// Joins the page's parts and the compiled program into one file.
// Usage: node assemble.mjs PROGRAM.js PAGE.html
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [program, page] = process.argv.slice(2);

/** @param {string} name */
const part = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

/** @type {Record<string, string>} */
const parts = {
  STYLE: part("page.css"),
  WORKER: readFileSync(program, "utf8") + part("worker.js"),
  PROGRAM: gzipSync(readFileSync(program.replace(/js$/, "wasm")), { level: 9 }).toString("base64"),
  SCRIPT: ["tasks.js", "runner.js", "page.js"].map(part).join("\n"),
};
writeFileSync(page, part("page.html").replace(/\/\* ([A-Z]+) \*\//g, (_, name) => parts[name]));
