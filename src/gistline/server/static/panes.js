// The summary and the source, and the links between them. All HTML here was escaped by the server's templates.

const [summary, source, strip] = ["summary", "source", "strip"].map((id) => document.getElementById(id));

let plainBlocks = new Map(); // by id: the unmarked blocks that marked ones now stand in for

export function showSource(html) {
  source.innerHTML = html;
  source.scrollTop = 0;
  plainBlocks = new Map();
  trackView();
}

export function showSummary(parts) {
  summary.innerHTML = parts.summary;
  strip.innerHTML = parts.strip;
  for (const keyword of summary.querySelectorAll(".keywords li")) {
    const button = Object.assign(document.createElement("button"), { textContent: keyword.textContent });
    keyword.replaceChildren(button);
  }
  replaceBlocks(parts.blocks);
}

/** Touch only the blocks whose marks change, so that a book is as quick as an article. */
function replaceBlocks(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const stale = plainBlocks;
  plainBlocks = new Map();
  for (const block of [...template.content.children]) {
    const shown = document.getElementById(block.id);
    plainBlocks.set(block.id, stale.get(block.id) ?? shown);
    stale.delete(block.id);
    if (!shown.isEqualNode(block)) shown.replaceWith(block);
  }
  for (const [id, plain] of stale) document.getElementById(id).replaceWith(plain);
}

/** Underline the stretch of the strip that is on the screen. */
function trackView() {
  strip.style.setProperty("--view-start", `${(100 * source.scrollTop) / source.scrollHeight}%`);
  strip.style.setProperty("--view-size", `${(100 * source.clientHeight) / source.scrollHeight}%`);
}

function select(line) {
  document.querySelectorAll(".current").forEach((element) => element.classList.remove("current"));
  line.classList.add("current");
  for (const id of line.dataset.marks.split(" ")) {
    document.querySelectorAll(`[data-mark="${id}"]`).forEach((element) => element.classList.add("current"));
  }
}

function reveal(element, block) {
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

const lineOf = (id) => summary.querySelector(`.line[data-marks~="${id}"]`);

function followLink(event) {
  const link = event.target.closest("a[href]") ?? event.target.closest(".line")?.querySelector("a[href]");
  if (!link) return;
  event.preventDefault();
  const id = link.getAttribute("href").slice(1);
  select(link.closest(".line") ?? lineOf(id));
  const mark = document.getElementById(id);
  reveal(mark, mark.offsetHeight > innerHeight / 2 ? "start" : "center");
}

function returnToSummary(event) {
  const id = event.target.closest("mark")?.dataset.mark;
  if (!id) return;
  event.preventDefault();
  const line = summary.querySelector(`.current[data-marks~="${id}"]`) ?? lineOf(id);
  select(line);
  reveal(line.querySelector("a"), "nearest");
}

new ResizeObserver(trackView).observe(source);
source.addEventListener("scroll", trackView);
summary.addEventListener("click", followLink);
strip.addEventListener("click", followLink);
source.addEventListener("click", (event) => getSelection().isCollapsed && returnToSummary(event));
source.addEventListener("keydown", (event) => ["Enter", "Escape"].includes(event.key) && returnToSummary(event));
