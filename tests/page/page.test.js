// Drives build/stones.html in headless Chromium, from a disk and from a server on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const built = new URL("../../build/", import.meta.url);
const onDisk = new URL("stones.html", built);
const html = readFileSync(onDisk);
const server = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const onServer = `http://127.0.0.1:${server.address().port}/`;
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => (server.close(), browser.close()));

async function open(context, address) {
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^http/.test(request.url()) && request.url() !== onServer && faults.push(request.url()));
  context.after(async () => (await page.close(), assert.deepEqual(faults, [])));
  await page.goto(address);
  await settled(page);
  return page;
}

const settled = (page) => page.waitForFunction(() => /[^…]$/.test(document.querySelector("#status").textContent));

async function settledAfter(page, action) {
  await page.evaluate(() => (document.querySelector("#status").textContent = ""));
  await action();
  await settled(page);
}

const press = (page, name) => settledAfter(page, () => page.getByRole("button", { name, exact: true }).click());

async function run(page, line) {
  await page.fill("#line", line);
  await settledAfter(page, () => page.press("#line", "Enter"));
}

async function saved(page, name) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  return readFileSync(await (await download).path(), "utf8");
}

/** What the installed program prints for the page's command line. */
async function native(page, more = "") {
  const line = (await page.inputValue("#line")).replace("@rows.csv", "@-");
  const env = { PATH: `${fileURLToPath(built)}:${process.env.PATH}` };
  return execFileSync("sh", ["-c", line + more], { env, input: await page.inputValue("#text"), encoding: "utf8" });
}

test("the file is under 5 MB", () => assert.ok(html.length < 5e6));

for (const address of [onDisk.href, onServer]) {
  test(`each example prints and draws what the program does, from ${address.slice(0, 4)}`, async (context) => {
    const page = await open(context, address);
    assert.match(await page.textContent("#output"), /^37 stones in 3 moves/);
    const examples = await page.locator("nav button").allTextContents();
    assert.equal(examples.length, 8);
    for (const example of examples) {
      await press(page, example);
      assert.equal(await page.textContent("#output"), await native(page), example);
      assert.ok(await page.isVisible("#picture"), example);
      assert.match(await page.getAttribute("#picture", "alt"), /\. .*\d/);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360), example);
    }
    assert.equal(await saved(page, "Save the picture"), await native(page, " --svg"));
  });
}

test("the fields make the line, and the address brings them back", async (context) => {
  const page = await open(context, onServer);
  await press(page, "Fewest coins");
  await page.getByLabel("Amount").fill("6");
  await page.getByLabel("Coins, with commas").fill("1, 3, 4");
  assert.equal(await page.inputValue("#line"), "stones path 6 --moves '1, 3, 4'");
  await press(page, "Run");
  const other = await open(context, page.url());
  assert.equal(await other.getByLabel("Amount").inputValue(), "6");
  assert.match(await other.textContent("#output"), /^6 stones in 2 moves/);
  await settledAfter(page, () => page.goBack());
  assert.equal(await page.getByLabel("Amount").inputValue(), "63");
  await page.getByLabel("Coins, with commas").fill("");
  await page.getByRole("button", { name: "Run" }).click();
  await page.getByText('Fill in "Coins, with commas".').waitFor();
});

test("a picked file offers its columns, stays text, and stays out of the address", async (context) => {
  const page = await open(context, `${onServer}#task=payment`);
  const rows = "Title\r\n\r\nRef;D\xE9bit\r\n<img src=x onerror=oops()>;10,50\r\nsecret;4,25\r\nc;1,00\r\n";
  await page.setInputFiles("#file", { name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(rows, "latin1") });
  await page.getByLabel("Amounts are in").selectOption({ label: "Débit" });
  await page.getByLabel("Names are in").selectOption({ label: "Ref" });
  await page.getByLabel("Payment", { exact: true }).fill("14.75");
  await press(page, "Run");
  assert.match(await page.textContent("#output"), /in 2 moves[^]*<img src=x[^]*secret/);
  assert.doesNotMatch(page.url(), /secret|Ref|bit/);

  // The address asks for the file, and a file with other columns asks for a choice.
  await page.reload();
  await page.getByText("Pick or paste your file.").waitFor();
  await page.getByLabel("Amounts are in").selectOption("2");
  await page.fill("#text", "No,Customer,Amount\n101,a,120.50\n");
  await page.getByRole("option", { name: "Amount" }).first().waitFor({ state: "attached" });
  assert.equal(await page.getByLabel("Amounts are in").inputValue(), "");
  await page.fill("#text", "A1;b c;-17,40\nA2;d;1,00\n");
  await page.getByRole("option", { name: "column 3" }).first().waitFor({ state: "attached" });
});

test("a long table shows its first rows, and is saved whole", async (context) => {
  const page = await open(context, onServer);
  await run(page, "stones table --max 1e5");
  assert.equal((await page.textContent("#output")).split("\n").length, 201);
  assert.equal(await saved(page, "Save as CSV"), await native(page, " --csv"));
});

test("errors are the program's own, and large answers are exact or point to it", async (context) => {
  const page = await open(context, onServer);
  await run(page, "solve 5 --moves sqares");
  assert.match(await page.textContent("#error"), /sqares/);
  await run(page, "solve 1000 --moves k --ways");
  assert.match(await page.textContent("#error"), /no GMP; the installed program/);
  await run(page, "stones solve 2^64-1 2^32 2^32+5 1e18+9");
  assert.equal(await page.textContent("#output"), await native(page));
});

test("Stop stops endless work, and an address cannot start any", async (context) => {
  const page = await open(context, `${onServer}#line=find+records`);
  assert.match(await page.textContent("#status"), /^Stopped/);
  assert.match(await page.textContent("#output"), /^1 1\n2 3\n/);
  await page.getByRole("button", { name: "Run" }).click();
  await press(page, "Stop");
  assert.match(await page.textContent("#status"), /^Stopped/);
  await run(page, "solve 5");
  assert.equal(await page.textContent("#output"), "2\n");
});
