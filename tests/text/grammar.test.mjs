// The VS Code extension's grammar, run by the engine that VS Code uses.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";

const require = createRequire(new URL("../node/", import.meta.url));
const textmate = require("vscode-textmate");
const oniguruma = require("vscode-oniguruma");
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

const extension = "../../editors/vscode/";
const { grammars, languages } = JSON.parse(read(extension + "package.json")).contributes;
await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read(extension + grammars[0].path)),
});
const grammar = await registry.loadGrammar(grammars[0].scopeName);

/** Each coloured word with its scope, and how many rules are still open at the end. */
function colour(text) {
  const words = [];
  let stack = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    for (const { startIndex, endIndex, scopes } of result.tokens)
      words.push([line.slice(startIndex, endIndex), scopes.at(-1)]);
  }
  return { words, open: stack.depth - 1 };
}

/** The words whose scope starts so, joined by spaces. */
function scoped(text, scope) {
  const found = colour(text).words.filter(([, name]) => name.startsWith(scope));
  return found.map(([word]) => word).join(" ");
}

test("the extension claims .wile files, and knows their comments", () => {
  assert.deepEqual(languages[0].extensions, [".wile"]);
  assert.equal(JSON.parse(read(extension + languages[0].configuration)).comments.lineComment, "#");
});

test("each piece of a transition has its scope", () => {
  const text = 'on hit, anim.done when hp < 3 held 300ms -> resume A/B do play(Roar), bark("#1") # ow';
  assert.equal(scoped(text, "keyword.control"), "on when held resume do");
  assert.equal(scoped(text, "entity.name.tag.event"), "hit anim.done");
  assert.equal(scoped(text, "entity.name.type.state"), "A/B");
  assert.equal(scoped(text, "entity.name.function"), "play bark");
  assert.equal(scoped(text, "constant.numeric"), "3 300");
  assert.equal(scoped(text, "string"), '"#1"');
  assert.equal(scoped(text, "comment"), "# ow");
});

test("a word is a keyword only where the grammar has one", () => {
  const text = "field score: float\nchoice state { when score > when score score -> after do exit }";
  assert.equal(scoped(text, "keyword.control"), "when score do");
  assert.equal(scoped(text, "variable.other"), "score score when score");
  assert.equal(scoped(text, "entity.name.type.state"), "state after");
});

test("names may be quoted, or in any script", () => {
  assert.equal(scoped('state 巡回 { on é -> "Knocked out" }', "entity.name.type"), '巡回 "Knocked out"');
});

test("a statement goes on after an operator or a comma, and not after the event *", () => {
  assert.equal(scoped("when a &&\n  score -> B do f,\n  exit\non *\nexit g", "keyword.control"), "when do on exit");
});

test("whole files leave no rule open, and no word without a colour", () => {
  const cases = readdirSync(new URL("cases", import.meta.url)).filter((name) => name.endsWith(".wile"));
  for (const path of ["../golden/every-statement.wile", ...cases.map((name) => "cases/" + name)]) {
    const { words, open } = colour(read(path));
    assert.equal(open, 0, path);
    assert.deepEqual(words.filter(([word, scope]) => scope === "source.wile" && /\w/.test(word)), [], path);
  }
});
