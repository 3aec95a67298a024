// Draws a report. Every string in it becomes text.
import { element } from "./shared/dom.js";

const CHANGES = { new: "now fires", gone: "no longer" };

export function totals(report) {
  const events = `${report.sampled.toLocaleString()} ${report.sampled === 1 ? "event" : "events"}`;
  return `${events}, ${report.changed.toLocaleString()} ${report.is_comparison ? "altered" : "affected"}`;
}

export function drawReport(report, notes) {
  const rules = Object.entries(report.rules).map(([rule, count]) =>
    element("span", { className: "badge accent" }, rule, element("b", {}, count.toLocaleString())));
  return element("div", {},
    notes.map((note) => element("p", { className: "notice warn" }, note)),
    rules.length > 0 && element("div", { className: "tally" }, rules),
    report.events.map(drawEvent),
    report.events.length === 0 && element("p", { className: "empty" }, whyEmpty(report)));
}

function whyEmpty(report) {
  if (report.sampled === 0) return "Paste some events into the sample to see what becomes of them.";
  return report.is_comparison ? "The edits alter no event of this sample." : "Every event passes untouched.";
}

function drawEvent(event) {
  const entries = event.rows.map((row) => entry(row.label, `text ${row.side}`, row.spans.map(drawSpan)));
  if (event.changed_fields.length > 0) entries.push(entry("changed", "field", event.changed_fields.join(", ")));
  entries.push(...event.firings.map(drawFiring));
  if (event.unlisted_firings > 0) entries.push(entry("", "muted", `and ${event.unlisted_firings} more matches`));
  return element("article", { className: "event" },
    element("header", {},
      element("span", { className: "position" }, event.position),
      element("span", { className: "muted" }, "→"),
      (event.old_destinations ?? []).map((each) => drawDestination(each, "was")),
      event.destinations.map((each) => drawDestination(each, tone(each)))),
    element("dl", {}, entries.flat()));
}

function entry(label, className, ...content) {
  return [element("dt", {}, label), element("dd", { className }, ...content)];
}

function drawSpan({ text, mark }) {
  if (mark !== "plain") return element("mark", { className: mark }, text);
  // Compact JSON has no spaces to wrap at.
  const pieces = text.split(/(?<=,)(?=")/);
  return element("span", {}, pieces.flatMap((piece) => [piece, element("wbr")]).slice(0, -1));
}

function tone({ kind, reason }) {
  if (kind === "dead letters") return "bad";
  return reason ? "warn" : "good";
}

function drawDestination({ kind, name, reason }, look) {
  return element("span", { className: `badge destination ${look}` }, name || kind, reason && ` · ${reason}`);
}

function drawFiring(firing) {
  const code = (...content) => element("code", {}, ...content);
  return entry(CHANGES[firing.change] ?? "rule", `firing ${firing.change ?? ""}`,
    element("span", { className: "badge accent" }, firing.rule),
    firing.field && code(firing.field),
    code(drawSpan({ text: firing.matched, mark: "match" })),
    firing.groups.map(([name, text]) => code(`${name} `, drawSpan({ text, mark: "group" }))),
    element("div", { className: "reason" }, firing.reason));
}
