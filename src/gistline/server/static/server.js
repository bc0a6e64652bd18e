// Calls to the server. Each failure is thrown as an Error whose message a reader can act on.

import { language, say } from "./words.js";

let maxBytes = Infinity;

/** Move a token out of the address, where it would be bookmarked or shared by accident. */
function takeToken() {
  const [, token] = location.hash.match(/^#token=(.+)/) ?? [];
  if (token) {
    sessionStorage.setItem("token", decodeURIComponent(token));
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem("token");
}

function checkSize(blob) {
  // A browser that is refused halfway through an upload reports only a broken connection.
  if (blob.size > maxBytes) throw new Error(say("tooLarge", blob.name, Math.round(maxBytes / 2 ** 20)));
  return blob;
}

async function call(path, body) {
  const token = takeToken();
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { method: body ? "POST" : "GET", body, headers }).catch(() => {
    throw new Error(say("unreachable"));
  });
  if (response.ok) return response;
  const known = { 401: "needsToken", 503: "busy" }[response.status];
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(known ? say(known) : say("failed", error));
}

const json = (value) => checkSize(new Blob([JSON.stringify(value)], { type: "application/json" }));

export async function fetchSetup() {
  const setup = await (await call("page/setup")).json();
  maxBytes = setup.maxBytes;
  return setup;
}

export async function openText(text) {
  return (await call("page/open", json({ text: text.toWellFormed() }))).json();
}

export async function openExample(code) {
  return openText(await (await call(`examples/${code}`)).text());
}

export async function openFile(file) {
  const content = await checkSize(file).arrayBuffer().catch(() => {
    throw new Error(say("unreadable", file.name));
  });
  const form = new FormData();
  form.append("file", new Blob([content]), file.name);
  return (await call("page/open", form)).json();
}

export function summarize(opened, options, form) {
  const documents = opened.map((each) => each.document);
  return call("page/summarize", json({ documents, options, form, labels: language() }));
}
