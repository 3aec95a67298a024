import { chart } from "./chart.js";
import { element, fetchJson } from "./shared/dom.js";

const REFRESH_MS = 3000;
const LISTED = ["rule", "service", "field", "topic"];

// The range and filters live in the address, so that a view can be shared.
const query = new URLSearchParams(location.search);
const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString();
const empty = (text) => element("p", { className: "empty" }, text);
let timer;
let latestRequest = 0;
let shown;

function choose(name, value) {
  if (value === null) query.delete(name);
  else query.set(name, value);
  history.replaceState(null, "", `?${query}`);
  showControls();
  refresh();
}

function showControls() {
  for (const button of byId("ranges").children) {
    button.ariaPressed = button.value === (query.get("range") ?? "1h");
    button.onclick = () => choose("range", button.value);
  }
  const filters = [...query].filter(([name]) => name !== "range");
  byId("filters").replaceChildren(
    ...filters.map(([name, value]) =>
      element(
        "button",
        { ariaPressed: true, title: "Remove this filter", onclick: () => choose(name, null) },
        `${name}: ${value} ×`,
      ),
    ),
  );
  byId("json").href = `api/findings?${query}`;
}

async function refresh() {
  clearTimeout(timer);
  const request = ++latestRequest;
  const report = await fetchJson(`api/findings?${query}`).catch((error) => error);
  if (request !== latestRequest) return;
  timer = setTimeout(refresh, REFRESH_MS);
  const problems = report instanceof Error ? [report.message] : report.problems;
  Object.assign(byId("problem"), { textContent: problems.join("\n"), hidden: !problems.length });
  // Redrawing would take away the reader's focus and selection.
  if (!(report instanceof Error) && JSON.stringify(report) !== shown) {
    shown = JSON.stringify(report);
    show(report);
  }
}

function show(report) {
  document.querySelector("main").hidden = false;
  Object.assign(byId("group"), { textContent: report.group, hidden: false });
  byId("step").textContent = report.window_ms === 60_000 ? "per minute" : "per hour";
  byId("totals").replaceChildren(
    total("Findings", report.total),
    ...LISTED.map((name) => total(`${name[0].toUpperCase()}${name.slice(1)}s`, report.distinct[name])),
  );
  byId("chart").replaceChildren(...chart(report));
  fill("alerts", report.alerts.map(alertItem), "No alerts yet.");
  for (const name of LISTED) {
    const shares = report.top[name];
    fill(`top-${name}`, shares.map((each) => share(name, each, shares[0].count)), "None");
  }
  fill("findings", report.total ? [table(report.findings)] : [], "No findings in this time.");
}

function fill(id, children, otherwise) {
  byId(id).replaceChildren(...(children.length ? children : [empty(otherwise)]));
}

function total(label, count) {
  return element("div", {}, element("dt", {}, label), element("dd", {}, number(count)));
}

function share(dimension, { name, count }, largest) {
  const bar = element("i");
  bar.style.width = `${(100 * count) / largest}%`;
  return element(
    "button",
    { className: "share", title: `Show only ${name}`, onclick: () => choose(dimension, name) },
    bar,
    element("span", { className: "name" }, name),
    element("span", { className: "number" }, number(count)),
  );
}

function alertItem({ name, text, time_ms, window_minutes }) {
  const time = new Date(time_ms);
  const isToday = time.toDateString() === new Date().toDateString();
  const when = time.toLocaleString([], { dateStyle: isToday ? undefined : "short", timeStyle: "short" });
  return element(
    "article",
    { className: "alert" },
    element(
      "div",
      {},
      element("span", { className: `badge ${window_minutes ? "bad" : "warn"}` }, name),
      element("time", { dateTime: time.toISOString() }, when),
    ),
    text,
  );
}

function table(findings) {
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell, index) => element(tag, { className: index > 4 ? "number" : "" }, cell)),
    );
  const headings = ["Service", "Rule", "Field", "Topic", "Pipeline", "Sample partition:offset", "Findings"];
  const rows = findings.map(({ service, rule, field, topic, pipeline, sample, count }) => {
    const position = element("code", { className: "muted" }, `${sample.partition}:${sample.offset}`);
    return row("td", [service, rule, element("code", {}, field), topic, pipeline, position, number(count)]);
  });
  return element("table", {}, element("thead", {}, row("th", headings)), element("tbody", {}, rows));
}

showControls();
refresh();
