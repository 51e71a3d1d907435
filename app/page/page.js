/* global tasks, sampleRows, Runner */
"use strict";

const commands = ["solve", "path", "table", "stats", "find", "judge"];
const mostShownRows = 200;
const mostShownBytes = 60_000;
const mostSavedBytes = 250_000_000;

/** Anybody may have written an address, so the work that it starts ends after so long. */
const millisecondsForAddress = 4000;

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${id}`);
  return found;
}

/** @param {string} id */
const part = (id) => element(id, HTMLElement);

const line = element("line", HTMLTextAreaElement);
const pasted = element("text", HTMLTextAreaElement);
const picker = element("file", HTMLInputElement);
const picture = element("picture", HTMLImageElement);
const stopButton = element("stop", HTMLButtonElement);

const compiled = (async () => {
  const text = atob(part("program").textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
})();
const runner = new Runner(part("worker").textContent ?? "", compiled);

let task = tasks[0];
/** @type {Map<Field, HTMLInputElement | HTMLSelectElement>} */
let controls = new Map();
let input = new Uint8Array();
/** @type {string[]} Those of the answer that is shown. */
let shownWords = [];
let askedLine = "";
/** @type {Map<Field, string>} The name of each chosen column, or the number that an address gave. */
const chosenColumns = new Map();
/** Counts the questions, so that what comes late for an earlier one is dropped. */
let latestQuestion = 0;

/** @param {string} word */
const quoted = (word) =>
  /^[\w@%+=:,./^-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/**
 * As a shell would split it, but with nothing expanded. Null if a quote is not closed.
 * @param {string} text
 */
function wordsOf(text) {
  const word = /#.*|(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g;
  const joined = text.replaceAll("\\\n", " ");
  if (joined.replace(word, "").trim() !== "") return null;
  const words = (joined.match(word) ?? []).filter((one) => one[0] !== "#").map((one) =>
    one.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, (_, a, b, c) => a ?? b ?? c),
  );
  return words[0] === "stones" ? words.slice(1) : words;
}

function lineOfFields() {
  const words = ["stones", task.command];
  for (const [field, { value }] of controls) {
    if (value.trim() === "" && field.isOptional) continue;
    words.push(...(field.option ? [field.option] : []), value.trim());
  }
  return [...words, ...(task.ending ?? [])].map(quoted).join(" ");
}

/**
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} choices Each value, and what it is called.
 * @param {string} wanted
 */
function offer(select, choices, wanted) {
  const options = choices.map(([value, name]) => new Option(name, value, false, value === wanted));
  select.replaceChildren(...options);
}

/**
 * @param {Task} chosen
 * @param {URLSearchParams} values Where it has none, the example stands.
 */
function showTask(chosen, values) {
  task = chosen;
  part("title").textContent = task.title;
  part("about").textContent = task.about;
  [...part("tasks").children].forEach((button, at) =>
    button.setAttribute("aria-pressed", String(tasks[at] === task)),
  );
  controls = new Map();
  const labels = task.fields.map((field) => {
    const value = values.get(field.name) ?? field.example;
    const control = document.createElement(field.choices || field.isColumn ? "select" : "input");
    if (control instanceof HTMLSelectElement) {
      offer(control, Object.entries(field.choices ?? { [value]: value && `column ${value}` }), value);
    } else {
      Object.assign(control, { value, spellcheck: false, autocapitalize: "off" });
    }
    if (field.isColumn && values.has(field.name)) chosenColumns.set(field, value);
    control.addEventListener("input", () => {
      if (field.isColumn && control instanceof HTMLSelectElement) {
        chosenColumns.set(field, control.selectedOptions[0].text);
      }
      line.value = lineOfFields();
      markOutdated();
    });
    controls.set(field, control);
    const label = document.createElement("label");
    label.classList.toggle("wide", field.isWide === true);
    label.append(field.label, control);
    return label;
  });
  part("fields").replaceChildren(...labels);
  element("data", HTMLDetailsElement).open = task.fields.some((field) => field.isColumn);
  line.value = values.get("line") ?? lineOfFields();
}

/** Offers the file's columns by name. Which of them has the amounts is never guessed. */
async function offerColumns() {
  const selects = [...controls].filter(([field]) => field.isColumn);
  if (selects.length === 0 || input.length === 0) return;
  const followsFields = line.value === lineOfFields();
  const { status, output } = await runner.run({ words: null, input, mostBytes: mostShownBytes });
  if (status === Runner.stopped) return;
  const names = (await output.text()).split("\n").slice(0, -1);
  /** @type {[string, string][]} */
  const columns = (names.length > 0 ? names : [""]).map((name, at) => [
    `${at + 1}`,
    name || `column ${at + 1}`,
  ]);
  for (const [field, select] of selects) {
    if (!(select instanceof HTMLSelectElement)) continue;
    // A choice stays if the file has its name, or if an address has given just its number.
    const chosen = (chosenColumns.get(field) ?? "").toLowerCase();
    const same = columns.find(([number, name]) => [number, name.toLowerCase()].includes(chosen));
    offer(select, [["", field.isOptional ? "no column" : "choose one"], ...columns], same?.[0] ?? "");
  }
  if (followsFields) line.value = lineOfFields();
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function takeInput(bytes) {
  input = bytes;
  ++latestQuestion;
  clearAnswer("");
  return offerColumns();
}

/** Dims what no longer belongs to the command line. */
function markOutdated() {
  part("fields").classList.toggle("outdated", line.value !== lineOfFields());
  part("answer").classList.toggle("outdated", line.value !== askedLine);
}

/** @param {string} status */
function clearAnswer(status) {
  part("status").textContent = status;
  part("error").textContent = "";
  part("error").classList.remove("note");
  stopButton.disabled = true;
  for (const id of ["output", "frame", "save-csv", "save-svg"]) part(id).hidden = true;
}

/**
 * The command that draws what these words ask for, if there may be one.
 * @param {string[]} words
 */
function wordsForPicture([command, ...rest]) {
  if (["path", "table", "stats"].includes(command)) return [command, ...rest, "--svg"];
  const hasOnePile = /^\d/.test(rest[0] ?? "") && (rest.length === 1 || rest[1].startsWith("--"));
  if (command !== "solve" || !hasOnePile) return null;
  const counts = rest.includes("--ways") || rest.includes("--count");
  return [...(counts ? ["table", "--max"] : ["path"]), ...rest, "--svg", "--time-limit", "1"];
}

/** @param {string} svg It is shown as an image, where nothing in it can act. */
function showPicture(svg) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  const words = ["title", "desc"].map((name) => drawing.querySelector(name)?.textContent);
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  picture.alt = words.join(". ");
  part("frame").hidden = part("save-svg").hidden = false;
}

/** @param {Outcome} outcome */
function showErrors({ status, errors }) {
  part("error").classList.toggle("note", [0, 1, Runner.cut].includes(status));
  part("error").textContent =
    status === Runner.failed
      ? "This browser could not run that. The installed program may reach further."
      : errors.replace(/^stones: /gm, "").trim();
}

/**
 * @param {Outcome} outcome
 * @param {string} text Its output.
 * @returns {string} What to say of it.
 */
function showOutput({ status }, text) {
  const rows = text.split("\n");
  const isWhole = status !== Runner.cut && rows.length <= mostShownRows + 1;
  const shown = isWhole ? text : `${rows.slice(0, Math.min(mostShownRows, rows.length - 1)).join("\n")}\n…`;
  part("output").textContent = shown;
  part("output").hidden = text === "";
  const isUsable = status === 0 || status === Runner.cut;
  const hasCsv = !shownWords.some((word) => ["judge", "help", "--help", "-h"].includes(word));
  part("save-csv").hidden = !isUsable || !hasCsv || text === "";
  if (status === Runner.stopped) return "Stopped before the end. Run starts it again.";
  if (status === 1) return "There is none. The reason stands below the question.";
  if (!isUsable) return text === "" ? "There is no answer to show." : "It ended early.";
  if (!isWhole) return "These are the first rows. Save as CSV has the rest, up to 250 MB.";
  return text === "" ? "The program printed nothing." : "Done.";
}

/** @param {string[] | null} words */
function faultOf(words) {
  if (!words) return "A quote is not closed.";
  const lacking = [...controls].find(([field, { value }]) => !field.isOptional && !value.trim());
  if (lacking && line.value === lineOfFields()) return `Fill in "${lacking[0].label}".`;
  if (input.length === 0 && words.includes("@rows.csv")) return "Pick or paste your file.";
  if (![...commands, "help", "--help", "-h"].includes(words[0])) {
    return `Here a command is one of ${commands.join(", ")}.`;
  }
  const writesFile = words.some((word) => /^(-o|--output)/.test(word));
  return writesFile ? "Leave out --output here, and use the buttons that save." : "";
}

async function ask() {
  const question = ++latestQuestion;
  const words = wordsOf(line.value);
  runner.stop();
  clearAnswer("");
  askedLine = line.value;
  markOutdated();
  part("error").textContent = faultOf(words);
  if (!words || faultOf(words)) return;
  shownWords = words;
  part("status").textContent = "Working…";
  stopButton.disabled = false;
  const wantsSvg = words.includes("--svg");
  const outcome = await runner.run({ words, input, mostBytes: wantsSvg ? mostSavedBytes : mostShownBytes });
  const text = await outcome.output.text();
  if (question !== latestQuestion) return;
  showErrors(outcome);
  const isPicture = wantsSvg && text.startsWith("<svg");
  if (isPicture) showPicture(text);
  const status = isPicture ? "Done." : showOutput(outcome, text);
  const drawing = wantsSvg || text === "" || outcome.status < 0 ? null : wordsForPicture(words);
  if (drawing) {
    part("status").textContent = "Drawing…";
    const drawn = await runner.run({ words: drawing, input, mostBytes: mostSavedBytes });
    const svg = await drawn.output.text();
    if (question !== latestQuestion) return;
    if (svg.endsWith("</svg>\n")) showPicture(svg);
  }
  part("status").textContent = status;
  stopButton.disabled = true;
}

/**
 * @param {string} address
 * @param {string} name
 */
function download(address, name) {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

async function saveCsv() {
  const question = ++latestQuestion;
  const words = [...shownWords.filter((word) => word !== "--csv" && word !== "--json"), "--csv"];
  part("status").textContent = "Working…";
  stopButton.disabled = false;
  const outcome = await runner.run({ words, input, mostBytes: mostSavedBytes });
  if (question !== latestQuestion) return;
  stopButton.disabled = true;
  showErrors(outcome);
  if (outcome.status === Runner.cut) {
    part("error").textContent = "That is over 250 MB. The installed program can write it.";
  }
  part("status").textContent = outcome.status === 0 ? "Saved." : "Nothing was saved.";
  if (outcome.status !== 0) return;
  const address = URL.createObjectURL(outcome.output);
  download(address, "stones.csv");
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** The address gets the task and its fields, and the line if that differs. It never gets a file. */
function askAndRemember() {
  const values = new URLSearchParams({ task: task.name });
  for (const [field, { value }] of controls) values.set(field.name, value);
  if (line.value !== lineOfFields()) values.set("line", line.value);
  if (pasted.value === sampleRows) values.set("rows", "sample");
  if (location.hash !== `#${values}`) history.pushState(null, "", `#${values}`);
  return ask();
}

/** On a phone, the answer lies below the question. */
async function submit() {
  await askAndRemember();
  part(part("error").textContent ? "error" : "answer").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Task} chosen
 * @param {URLSearchParams} values
 */
async function openTask(chosen, values) {
  showTask(chosen, values);
  const columns = chosen.fields.filter((field) => field.isColumn);
  // A question about somebody's own file must not be answered from the sample.
  const isExample = !columns.some(({ name }) => values.has(name)) || values.get("rows") === "sample";
  if (input.length > 0 || columns.length === 0 || !isExample) return offerColumns();
  const header = sampleRows.split("\n")[0].split(",");
  for (const field of columns) {
    chosenColumns.set(field, header[Number(controls.get(field)?.value) - 1] ?? "");
  }
  pasted.value = sampleRows;
  return takeInput(new TextEncoder().encode(sampleRows));
}

async function followAddress() {
  const values = new URLSearchParams(location.hash.slice(1));
  await openTask(tasks.find(({ name }) => name === values.get("task")) ?? tasks[0], values);
  await compiled.catch(() => null);
  const question = latestQuestion + 1;
  setTimeout(() => question === latestQuestion && runner.stop(), millisecondsForAddress);
  return ask();
}

for (const one of tasks) {
  const button = Object.assign(document.createElement("button"), { textContent: one.title });
  button.addEventListener("click", () => openTask(one, new URLSearchParams()).then(askAndRemember));
  part("tasks").append(button);
}
part("question").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
line.addEventListener("input", markOutdated);
line.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  submit();
});
pasted.addEventListener("input", () => {
  picker.value = "";
  takeInput(new TextEncoder().encode(pasted.value));
});
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  pasted.value = "";
  takeInput(new Uint8Array(await file.arrayBuffer()));
});
stopButton.addEventListener("click", () => {
  runner.stop();
  part("run").focus();
});
part("save-csv").addEventListener("click", saveCsv);
part("save-svg").addEventListener("click", () => download(picture.src, "stones.svg"));
addEventListener("hashchange", followAddress);
followAddress();
