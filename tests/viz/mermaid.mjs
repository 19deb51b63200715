// Parses each file with Mermaid, and draws the first three. Prints the errors and the first one's texts.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(new URL("../node/", import.meta.url));
const browser = await require("playwright-core").chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
await page.addScriptTag({ path: require.resolve("mermaid/dist/mermaid.min.js") });
const files = process.argv.slice(2).map((name) => [name, readFileSync(name, "utf8")]);
const result = await page.evaluate(async (files) => {
  const { mermaid, document } = globalThis;
  const found = { errors: {}, texts: [] };
  for (const [index, [name, source]] of files.entries()) {
    try {
      await mermaid.parse(source);
      if (index < 3) document.body.innerHTML = (await mermaid.render(`drawn${index}`, source)).svg;
      if (index === 0) found.texts = [...document.querySelectorAll("foreignObject")].map((label) => label.textContent.trim());
    } catch (error) {
      found.errors[name] = String(error);
    }
  }
  return found;
}, files);
await browser.close();
console.log(JSON.stringify(result));
