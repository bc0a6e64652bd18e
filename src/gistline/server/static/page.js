// The page's state, and what each control does to it.

import * as length from "./length.js";
import { showSource, showSummary } from "./panes.js";
import * as server from "./server.js";
import { language, say, translatePage } from "./words.js";

const TYPING_PAUSE_MS = 200;
const COPIED_MS = 1500;

const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

let opened = []; // the documents that the reader last gave
let shown = null; // what is on the screen: the request that made it, and its text
let wanted = []; // the documents to summarize: new ones, or the reader's choice among `opened`
let pending = 0;

/** Run a reader's action, showing that it is under way and, in plain words, why it failed. */
async function attempt(action) {
  $("errors").replaceChildren();
  document.body.ariaBusy = ++pending > 0;
  try {
    await action();
  } catch (error) {
    showError(error);
  } finally {
    document.body.ariaBusy = --pending > 0;
  }
}

function showError(error) {
  $("errors").append(make("p", { textContent: error.message }));
}

function showResult(visible) {
  $("start").hidden = visible;
  $("result").hidden = $("back").hidden = !visible;
  $("documents").hidden = !visible || !opened[0].document.source;
  (visible ? $("summary-title") : $("text")).focus({ preventScroll: true });
  scrollTo(0, 0);
}

function request() {
  const options = {
    words: length.words(),
    focus: $("focus").value.trim() || null,
    // Left unnamed, the first method gives way to the one that a model was trained behind.
    method: $("method").selectedIndex > 0 ? $("method").value : null,
    // A new document is shown without the model first, so that it is there while the model works, or if it fails.
    model: (shown?.documents === wanted && $("model").value) || null,
  };
  return { documents: wanted, options, labels: language() };
}

const sameSource = (a, b) => a?.documents === b.documents && a.labels === b.labels;
const same = (a, b) => sameSource(a, b) && JSON.stringify(a.options) === JSON.stringify(b.options);

/** One request at a time: whatever changes meanwhile is caught up with in the next. */
async function catchUp() {
  for (let asked = request(); !same(shown, asked); asked = request()) {
    const form = sameSource(shown, asked) ? "parts" : "first parts";
    const parts = await (await server.summarize(asked.documents, asked.options, form)).json();
    if (parts.source !== undefined) showSource(parts.source);
    showSummary(parts);
    length.show(parts.words);
    $("status").textContent = say("ready", parts.words);
    shown = { ...asked, text: parts.text };
    if (!opened.includes(asked.documents[0])) enter(asked.documents);
  }
}

let catchingUp = null;
const update = () => (catchingUp ??= catchUp().finally(() => (catchingUp = null)));
const refresh = () => catchingUp || attempt(update);

function choose(documents) {
  wanted = documents;
  length.fitTo(documents.reduce((sum, each) => sum + each.words, 0));
}

function listDocuments() {
  const choices = opened.map((each) => [{ textContent: each.document.source }, [each]]);
  if (opened.length > 1) choices.unshift([{ id: "together", textContent: say("together", opened.length) }, opened]);
  const chips = choices.map(([name, documents], index) => {
    const onchange = () => (choose(documents), refresh());
    const chip = make("label");
    chip.append(make("input", { type: "radio", name: "document", checked: !index, onchange }), make("span", name));
    return chip;
  });
  $("documents").replaceChildren(...chips);
}

/** New documents have their first summary: turn to it. */
function enter(documents) {
  opened = documents;
  listDocuments();
  if (!history.state) history.pushState("result", "");
  showResult(true);
}

async function read(documents) {
  if (!documents.length) return;
  choose(documents);
  $("focus").value = "";
  try {
    await update();
  } finally {
    if (shown && shown.documents !== wanted) choose(shown.documents);
  }
}

async function readFiles(files) {
  const documents = [];
  for (const file of files) await server.openFile(file).then((each) => documents.push(each), showError);
  await read(documents);
}

async function copy() {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(shown.text);
  } else {
    // A page served over plain HTTP from another machine has no clipboard API.
    const fill = (event) => (event.clipboardData.setData("text/plain", shown.text), event.preventDefault());
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  }
  $("copy").textContent = $("status").textContent = say("copied");
  setTimeout(() => ($("copy").textContent = say("copy")), COPIED_MS);
}

async function download({ value: format, dataset: { extension } }) {
  $("downloads").hidePopover();
  const content = await (await server.summarize(shown.documents, shown.options, format)).blob();
  const source = shown.documents.length === 1 && shown.documents[0].document.source;
  const name = source ? `${source.replace(/\.\w+$/, "")}-summary` : "summary";
  const link = make("a", { href: URL.createObjectURL(content), download: `${name}.${extension}` });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function setUp() {
  const { methods, models, suffixes } = await server.fetchSetup();
  const options = methods.map((name) => new Option(say(`method.${name}`) ?? name, name));
  for (const option of options) if (option.text !== option.value) option.dataset.word = `method.${option.value}`;
  $("method").replaceChildren(...options);
  $("model").replaceChildren($("model").options[0], ...models.map(({ name, label }) => new Option(label, name)));
  $("model").selectedIndex = models.length ? 1 : 0;
  $("model").parentElement.hidden = !models.length;
  $("files").accept = suffixes.join();
}

// Giving a document

$("start").onsubmit = (event) => {
  event.preventDefault();
  attempt(async () => {
    if (!$("text").value.trim()) throw new Error(say("empty"));
    await read([await server.openText($("text").value)]);
  });
};
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("start").requestSubmit();
};
for (const button of document.querySelectorAll("[data-example]")) {
  button.onclick = () => attempt(async () => read([await server.openExample(button.dataset.example)]));
}
$("choose").onclick = () => $("files").click();
$("files").onchange = () => {
  const files = [...$("files").files];
  $("files").value = "";
  attempt(() => readFiles(files));
};
document.ondragenter = (event) => {
  $("drop").hidden = !event.dataTransfer.types.includes("Files");
};
$("drop").ondragover = (event) => event.preventDefault();
$("drop").ondragleave = () => ($("drop").hidden = true);
$("drop").ondrop = (event) => {
  event.preventDefault();
  $("drop").hidden = true;
  const files = [...event.dataTransfer.files];
  attempt(() => readFiles(files));
};

// Shaping and taking the summary. A model takes seconds, so it waits until a control comes to rest.

let typing;
length.onChange((settled) => (settled || !$("model").value) && refresh());
$("focus").oninput = () => {
  clearTimeout(typing);
  if (!$("model").value) typing = setTimeout(refresh, TYPING_PAUSE_MS);
};
$("focus").onchange = $("method").onchange = $("model").onchange = refresh;
$("summary").addEventListener("click", ({ target }) => {
  if (!target.matches(".keywords button")) return;
  $("focus").value = target.textContent;
  $("summary-title").focus({ preventScroll: true });
  refresh();
});
$("copy").onclick = () => attempt(copy);
for (const button of $("downloads").children) button.onclick = () => attempt(() => download(button));

// The page itself

$("back").onclick = () => history.back();
onpopstate = () => {
  $("errors").replaceChildren();
  showResult(Boolean(history.state && shown));
};
onhashchange = () => attempt(setUp);
$("language").onclick = () => {
  localStorage.language = language() === "en" ? "zh" : "en";
  translatePage(localStorage.language);
  if ($("together")) $("together").textContent = say("together", opened.length);
  if (shown) refresh();
};
$("theme").onclick = () => {
  const dark = localStorage.theme ? localStorage.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.style.colorScheme = localStorage.theme = dark ? "light" : "dark";
};

history.replaceState(null, "");
document.documentElement.style.colorScheme = localStorage.theme ?? "";
translatePage(localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en"));
attempt(setUp);
