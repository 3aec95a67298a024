// Sends each edit to the server, one at a time, and shows the latest answer.
import { drawReport, totals } from "./report.js";
import { element, fetchJson } from "./shared/dom.js";
import { YamlArea } from "./yaml-area.js";

const TYPING_PAUSE_MS = 150;
const COPIED_MS = 1500;

const byId = (id) => document.getElementById(id);
const yamlArea = new YamlArea(byId("config"), byId("config-lines"));
const viewButtons = [...byId("views").children];

let baseline, subject, view, timer;
let isWaiting = false;
let isOutdated = false;

function currentEdit() {
  return {
    config: byId("config").value.toWellFormed(),
    sample: byId("sample").value.toWellFormed(),
    format: byId("format").value || null,
    subject,
    only_changed: view === "changed",
    against: view === "against" ? baseline : null,
  };
}

function edited() {
  isOutdated = true;
  showStatus("Working…", "");
  clearTimeout(timer);
  timer = setTimeout(tryEdit, TYPING_PAUSE_MS);
}

async function tryEdit() {
  if (isWaiting) return;
  isWaiting = true;
  let answer;
  while (isOutdated) {
    isOutdated = false;
    answer = await fetchJson("api/try", { method: "POST", body: JSON.stringify(currentEdit()) })
      .catch(failure);
  }
  isWaiting = false;
  if (answer) showAnswer(answer);
}

function failure(error) {
  return { problem: { message: error.message, line: null }, subjects: [], notes: [] };
}

function showAnswer({ report, problem, subjects, subject: tried, notes }) {
  const place = problem?.line && !problem.message.startsWith("line ") ? `line ${problem.line}: ` : "";
  const message = problem && [place + problem.message, ...notes].join("\n");
  showNotice("config-problem", problem?.line ? message : null);
  showNotice("problem", problem?.line ? null : message);
  yamlArea.markFault(problem?.line ?? null);
  showStatus(problem ? "Error" : "Up to date", problem ? "bad" : "good");
  byId("result").classList.toggle("stale", Boolean(problem));
  if (tried) showSubjects(subjects, tried);
  if (report) {
    byId("totals").textContent = totals(report);
    byId("result").replaceChildren(drawReport(report, notes));
  }
}

function showNotice(id, message) {
  Object.assign(byId(id), { hidden: !message, textContent: message });
}

function showStatus(textContent, tone) {
  Object.assign(byId("status"), { textContent, className: `badge ${tone}` });
}

function showSubjects(subjects, tried) {
  byId("subject").replaceChildren(...subjects.map((each) =>
    element("option", { value: JSON.stringify(each) }, `${each.kind} ${each.name}`)));
  byId("subject").value = JSON.stringify(tried);
}

function chooseView(name) {
  view = name;
  for (const button of viewButtons) button.ariaPressed = String(button.value === name);
  edited();
}

async function copyConfig() {
  // The clipboard API exists only on loopback and over HTTPS.
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(byId("config").value);
  } else {
    byId("config").select();
    document.execCommand("copy");
  }
  byId("copy").textContent = "Copied";
  setTimeout(() => { byId("copy").textContent = "Copy YAML"; }, COPIED_MS);
}

function open(start) {
  byId("config").value = start.config;
  byId("sample").value = start.sample;
  byId("format").value = start.format ?? "";
  baseline = start.against ?? start.config;
  subject = start.subject;
  yamlArea.draw();

  for (const id of ["config", "sample", "format"]) byId(id).addEventListener("input", edited);
  for (const button of viewButtons) button.addEventListener("click", () => chooseView(button.value));
  byId("copy").addEventListener("click", copyConfig);
  byId("subject").addEventListener("input", ({ target }) => {
    subject = JSON.parse(target.value);
    edited();
  });
  chooseView(start.against ? "against" : start.only_changed ? "changed" : "all");
}

fetchJson("api/start").then(open, (error) => showAnswer(failure(error)));
