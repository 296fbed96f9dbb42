// A lesson's page on the site. It runs before JupyterLite, and gives the extension `blackjackSite`.

import { land } from "../extensions/blackjack-lab/static/anchor.js";
import { Bar } from "../extensions/blackjack-lab/static/bar.js";
import { followed, withSites } from "./homework.js";
import { keep, refresh } from "./keeping.js";
import { beServed, fetchAhead, json, lessonAddress, root } from "./shared.js";

const PATIENCE = 60_000; // Milliseconds with no progress at all before a retry is offered.
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

for (const path of ["extensions/blackjack-lab/static/lesson.css", "course/lesson.css"]) {
  document.head.append(element("link", { rel: "stylesheet", href: new URL(path, root) }));
}
if (!document.body) await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const bar = new Bar(document.body);
const reload = () => location.reload();

const path = new URLSearchParams(location.search).get("path") ?? "";
const [, copy = "", name] = path.match(/^(blackjack-students\/[^/]+\/)?(.*)/s);
const [site, lesson] = await Promise.all([json("course/site.json"), json(`blackjack/about/${name}.json`)])
  .catch((error) => {
    if (error.message.endsWith(": 404")) location.replace(root); // There is no such lesson.
    else bar.show("failed", error.message, { actions: { "↻": reload } });
    throw error;
  });
const { words, language } = lesson;
const fail = (text) => bar.show("failed", text, { actions: { [words.again]: reload } });
document.documentElement.lang = language;
document.title = lesson.title;
bar.show("starting", words.waking, { share: 0 });

// Never a silent wait: say so when a file fails, or when nothing has happened for long.
let isCutOff = false;
let heard = Date.now();
function cutOff(address) {
  const { state } = bar.node.dataset;
  const isCellsToTell = ["waking", "busy"].includes(state) && `${address}`.endsWith(".whl");
  if (state === "starting") fail(words.download);
  else if (!isCutOff && !isCellsToTell) tell(words.download, { [words.again]: reload });
  isCutOff = true;
}
navigator.serviceWorker?.addEventListener("message", ({ data }) => data.lost && cutOff(data.lost));
setInterval(() => {
  if (bar.node.dataset.state === "starting" && Date.now() - heard > PATIENCE) fail(words.slow);
}, 5000);

const isServed = await beServed(site.app);
// The front page is wanted offline too, and the student may have skipped it or left it at once.
const home = new URL(language === "en" ? "." : `${language}.html`, root);
for (const file of isServed ? [home, "course/front.js", "course/homework.js", "course/front.css"] : []) {
  fetchAhead(file).catch(() => {});
}
const whole = Object.values(site.first).reduce((sum, size) => sum + size);
let fetched = 0;
function onBytes(count) {
  [fetched, heard] = [fetched + count, Date.now()];
  if (bar.node.dataset.state === "starting") bar.progress.value = (0.35 * fetched) / whole;
}
const fetchPython = () =>
  Promise.all(Object.keys(site.first).map((file) => fetchAhead(file, onBytes))).catch(cutOff);

// JupyterLab's own menus follow the lesson's language.
const config = document.getElementById("jupyter-config-data");
const locale = { "@jupyterlab/translation-extension:plugin": { locale: site.packs[language] } };
config.textContent = JSON.stringify({ settingsOverrides: locale });

/** A link to another lesson opens in this tab, as on any site: each tab has a Python of its own. */
function followLinks(panel, leave) {
  panel.node.addEventListener("click", (event) => {
    const href = event.target.closest(".jp-RenderedHTMLCommon a")?.getAttribute("href") ?? "";
    const [, target] = decodeURIComponent(href).match(/^(?:.*?\/files\/)?([^:?#]+\.ipynb)/) ?? [];
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    const folder = href.includes("/files/") ? "file:///" : `file:///${path}`;
    const address = lessonAddress(decodeURIComponent(new URL(target, folder).pathname.slice(1)));
    address.hash = href.match(/#.*/)?.[0] ?? "";
    if (event.ctrlKey || event.metaKey) open(address);
    else leave(address);
  }, true);
}

function addHeading(leave) {
  const links = [[`← ${words.course}`, home],
    ...Object.entries(lesson.others).map(([label, other]) => [label, lessonAddress(copy + other)])];
  const [back, ...others] = links.map(([textContent, href]) =>
    element("a", { textContent, href, onclick: (event) => { event.preventDefault(); leave(href); } }));
  const heading = element("nav", { className: "bj-heading-of-site" });
  heading.append(back, element("b", { textContent: lesson.title }), ...others);
  document.body.append(heading);
}

function tell(text, actions = {}) {
  const notice = new Bar(document.body);
  notice.node.classList.add("bj-notice-of-site");
  notice.show("notice", text, { actions: { ...actions, "×": () => notice.node.remove() } });
}

// A lesson follows the homework that it has a part of. The start page lists it all.
const homework = withSites(followed(), site.setting).filter(({ exercises }) =>
  name.endsWith("00_start_here.ipynb") || exercises.some((one) => lesson.asked.includes(one)));
const { hash } = location;

window.blackjackSite = {
  environment: { BLACKJACK_ADDRESS: root.href, BLACKJACK_HOMEWORK: encodeURIComponent(JSON.stringify(homework)) },
  lesson,
  bar,
  reload,
  isCutOff: () => isCutOff,
  async prepare(app) {
    if (isServed) fetchPython(); // Not sooner: on a slow line, the lesson's text comes first.
    this.contents = app.serviceManager.contents;
    this.replace = await refresh(this.contents, path, name, lesson.digest).catch(() => null);
    // Python starts while the page is still being drawn. The notebook then finds its session.
    const session = { path, name: name.split("/").pop(), type: "notebook", kernel: { name: "python" } };
    const silent = { kernelConnectionOptions: { handleComms: false } };
    app.started.then(async () => (await app.serviceManager.sessions.startNew(session, silent)).dispose());
  },
  attach(panel) {
    const save = keep(panel, this.contents, (text) => tell(text ?? words.unkept));
    const leave = async (address) => { await save(); location.assign(address); };
    addHeading(leave);
    followLinks(panel, leave);
    land(panel, bar, hash);
    if (!isServed) tell(words.unkept);
    if (this.replace) tell(words.newer, { [words.take]: async () => { await save(); await this.replace(); reload(); } });
  },
  async awoken() {
    for (const group of isServed ? site.soon : []) {
      for (const file of group) await fetchAhead(file).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, 3000)); // The first panels need the line.
    }
  },
};
