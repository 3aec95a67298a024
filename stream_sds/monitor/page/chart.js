import { element } from "./shared/dom.js";

const OTHER = "(other)";
const LEVELS = 4;
const HOUR_MS = 3_600_000;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** Columns over time, stacked by rule, and their legend. */
export function chart({ series, top, window_ms }) {
  const rules = [...top.rule.map(({ name }) => name), OTHER].filter((rule) =>
    series.some((point) => Object.hasOwn(point.rules, rule)),
  );
  const step = roundUp(Math.max(...series.map(({ count }) => count)) / LEVELS);
  const percent = (count) => `${(100 * count) / (step * LEVELS)}%`;
  const swatch = (rule) => element("i", { className: `series-${rules.indexOf(rule)}` });

  const levels = Array.from({ length: LEVELS + 1 }, (_, index) => {
    const label = element("span", {}, compact.format(index * step));
    const level = element("div", { className: "level" }, label);
    level.style.bottom = percent(index * step);
    return level;
  });
  const columns = series.map((point) => {
    const start = new Date(point.start_ms);
    const counts = rules.filter((rule) => Object.hasOwn(point.rules, rule));
    const lines = counts.map((rule) => `${rule}: ${point.rules[rule].toLocaleString()}`);
    const title = [start.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }), ...lines];
    const parts = counts.map((rule) => {
      const part = swatch(rule);
      part.style.height = percent(point.rules[rule]);
      return part;
    });
    const label = tickLabel(start, series.length * window_ms);
    const tick = label && element("span", { className: "tick" }, label);
    return element("div", { className: "column", title: title.join("\n") }, parts, tick);
  });
  return [
    element(
      "div",
      { className: "plot", role: "img", ariaLabel: "Findings over time, by rule" },
      levels,
      element("div", { className: "columns" }, columns),
    ),
    element(
      "div",
      { className: "legend" },
      rules.map((rule) => element("span", {}, swatch(rule), rule)),
    ),
  ];
}

/** The least round whole number that is at least `value`. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  const steps = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10].map((factor) => factor * power);
  return steps.find((step) => step >= value && Number.isInteger(step));
}

function tickLabel(start, spanMs) {
  if (spanMs > 24 * HOUR_MS) {
    const day = start.toLocaleDateString([], { weekday: "short", day: "numeric" });
    return start.getHours() === 0 && day;
  }
  const isRound = spanMs > HOUR_MS ? start.getHours() % 4 === 0 : start.getMinutes() % 10 === 0;
  return isRound && start.toLocaleTimeString([], { timeStyle: "short" });
}
