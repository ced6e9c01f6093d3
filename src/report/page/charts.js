"use strict";

const ALL_QUERIES = "(all)";
const MOST_ROWS_DRAWN = 120;

const clipped = (name) => (name.length > 18 ? `${name.slice(0, 17)}…` : name);
const roomFor = (names) => 14 + 7 * Math.min(18, d3.max(names, (name) => name.length));

// Round numbers for a logarithmic axis, about as many as fit.
function logTicks([low, high], count) {
  if (high / low < 6) return d3.ticks(low, high, count);
  const decades = d3.range(Math.floor(Math.log10(low)), Math.log10(high) + 1);
  const within = (steps) => decades.flatMap((power) => steps.map((step) => step * 10 ** power)).filter((tick) => tick >= low && tick <= high);
  return [[1, 2, 5], [1, 3], [1]].map(within).find((ticks) => ticks.length <= count + 1) ?? within([1]).filter((_, at) => at % 2 === 0);
}

// Of very many queries, the largest by `size`, in their own order.
function mostTelling(rows, size) {
  const kept = new Set(d3.sort(rows, (row) => -size(row)).slice(0, MOST_ROWS_DRAWN));
  return rows.filter((row) => kept.has(row));
}

function ratioChart(side, names, extent) {
  const { comparison, colour } = side;
  const contrasts = byQuery(comparison.queries);
  const overall = { ...comparison, query: ALL_QUERIES };
  const rows = names.map((query) => contrasts.get(query)).concat(overall).filter((row) => row?.ratio);
  const absent = names.filter((query) => !contrasts.has(query));
  const reason = (query) => inWords([side, sides[0]].map((one) => one.summaries.get(query).status).find((status) => status !== "ok") ?? "not comparable");
  const band = 1 + report.threshold;
  const shapes = { slower: "triangle", faster: "triangle", same: "circle", undecided: "circle" };
  const title = (row) => `${row.query}: ${ratioText(row.ratio)} (${intervalText(row) || "too few repeats"}), ${verdictText(row)}`;
  return chart(`Time of ${side.name} over that of ${sides[0].name}, for each query`, (width) => ({
    height: 20 * (names.length + 1) + 50,
    marginLeft: roomFor([ALL_QUERIES, ...names]),
    marginRight: 108,
    marginTop: 24,
    x: { type: "log", domain: extent, clamp: true, label: null, grid: true, ticks: logTicks(extent, Math.max(3, (width - 160) / 55)), tickFormat: d3.format("~g"), tickSize: 0, axis: "both" },
    y: { type: "band", domain: [ALL_QUERIES, ...names], label: null, tickSize: 0, tickFormat: clipped },
    symbol: { type: "identity" },
    marks: [
      Plot.rectX([band], { x1: 1 / band, x2: band, fill: "currentColor", fillOpacity: 0.09 }),
      Plot.ruleX([1]),
      Plot.ruleY(rows, { y: "query", x1: "low", x2: "high", stroke: colour, strokeWidth: (row) => (row === overall ? 3 : 1.5), title }),
      // An interval that runs off the scale must not seem to end there.
      Plot.text(rows.filter((row) => row.low != null && row.low < extent[0]), { y: "query", x: "low", text: () => "‹", dy: -1, fill: colour, fontSize: 17 }),
      Plot.text(rows.filter((row) => row.high > extent[1]), { y: "query", x: "high", text: () => "›", dy: -1, fill: colour, fontSize: 17 }),
      Plot.dot(rows, {
        y: "query",
        x: "ratio",
        symbol: (row) => shapes[row.verdict],
        rotate: (row) => (row.verdict === "slower" ? 90 : -90),
        r: 3.6,
        stroke: colour,
        fill: (row) => (row.verdict === "undecided" ? "var(--paper)" : colour),
        title,
      }),
      Plot.text(rows, { y: "query", frameAnchor: "right", textAnchor: "end", dx: 38, text: (row) => ratioText(row.ratio), fontVariant: "tabular-nums" }),
      Plot.text(rows, { y: "query", frameAnchor: "right", textAnchor: "start", dx: 44, text: "verdict", fill: (row) => (row.verdict === "undecided" ? "var(--faint)" : "var(--ink)") }),
      Plot.text(absent, { y: (query) => query, frameAnchor: "right", textAnchor: "end", dx: 106, text: (query) => `✕ ${reason(query)}`, fill: "var(--bad)" }),
    ],
  }));
}

function timesChart(side) {
  const rows = mostTelling(side.run.queries.filter((one) => one.median_seconds != null), (one) => one.median_seconds);
  const names = rows.map((row) => row.query);
  return rows.length > 0 && chart(`Median time of each query on ${side.name}`, () => ({
    height: 20 * rows.length + 12,
    marginLeft: roomFor(names),
    marginRight: 70,
    x: { axis: null },
    y: { domain: names, label: null, tickSize: 0, tickFormat: clipped },
    marks: [
      Plot.barX(rows, { y: "query", x: "median_seconds", fill: side.colour, insetTop: 2, insetBottom: 2 }),
      Plot.text(rows, { y: "query", x: "median_seconds", text: (row) => secondsText(row.median_seconds), textAnchor: "start", dx: 5 }),
    ],
  }));
}

// Runs stand side by side at equal distances, since they are seldom made at even times.
const moments = d3.sort(new Set(sides.flatMap((side) => side.run.history.runs.map((run) => run.started_at))));
const placeOf = new Map(moments.map((moment, at) => [moment, at]));
const anchored = sides.some((side) => side.run.history.anchor);
const levelText = anchored ? ratioText : secondsText;

function momentText(place) {
  const oneDay = moments[0].slice(0, 10) === moments.at(-1).slice(0, 10);
  return oneDay ? moments[place].slice(11, 19) : moments[place].slice(0, 10);
}

function pointsOf(side, query) {
  const values = side.series.get(query)?.values ?? [];
  return side.run.history.runs.map((run, at) => ({ run, x: placeOf.get(run.started_at), y: values[at] }));
}

function historyMarks(side, query, large) {
  const points = pointsOf(side, query);
  const shifts = (side.shifts.get(query) ?? [])
    .map((shift) => ({ ...shift, x: points.find((point) => point.run.run_id === shift.run_id)?.x - 0.5 }))
    .filter((shift) => !Number.isNaN(shift.x));
  const failed = points.filter((point) => point.run.failed.includes(query));
  const title = ({ run, y }) => [`${side.name} ${run.version}: ${y ? levelText(y) : "failed"}`, run.run_id, run.labels].join("\n").trim();
  const { colour, symbol, dash } = side;
  return [
    Plot.line(points, { x: "x", y: "y", stroke: colour, strokeDasharray: dash, strokeWidth: 1.4 }),
    Plot.dot(large && points.length < 100 ? points : points.slice(-1), { x: "x", y: "y", symbol, r: large ? 2.8 : 2.4, fill: colour, title }),
    Plot.text(failed, { x: "x", frameAnchor: "top", text: () => "✕", fill: colour, fontWeight: "bold", title }),
    Plot.arrow(shifts, { x1: "x", x2: "x", y1: "before", y2: "after", stroke: "currentColor", strokeWidth: 1.8, headLength: 5 }),
    Plot.ruleX(shifts, { x: "x", strokeOpacity: 0.35 }),
    Plot.text(large ? shifts : [], { x: "x", y: "after", dx: -6, textAnchor: "end", fontWeight: "bold", stroke: "var(--paper)", fill: "currentColor", text: (shift) => `${side.name} ${changeText(shift.change)}` }),
  ];
}

function historyChart(query, large) {
  const values = sides.flatMap((side) => side.series.get(query)?.values ?? []).filter(Boolean);
  const extent = values.length > 0 ? [d3.min(values) / 1.15, d3.max(values) * 1.15] : [0.1, 1];
  const last = moments.length - 1;
  return chart(`History of ${query}`, (width) => ({
    height: large ? 260 : 78,
    margin: 5,
    marginLeft: large ? 58 : 44,
    marginRight: large ? 36 : 5,
    marginBottom: large ? 26 : 6,
    style: { fontSize: large ? "12px" : "10px" },
    x: { domain: [-0.5, last + 0.5], axis: large ? "bottom" : null, label: null, ticks: d3.ticks(0, last, Math.min(last, width / 130)).filter(Number.isInteger), tickFormat: momentText },
    y: { type: "log", domain: extent, label: null, grid: true, tickSize: 0, ticks: logTicks(extent, large ? 6 : 2), tickFormat: levelText },
    marks: sides.map((side) => historyMarks(side, query, large)),
  }));
}

// A bar for each part, not a stack, so that each has its name beside it.
function stepsChart(side, parts, longest) {
  const name = (part) => `step ${part.step} ${part.span || part.phase}`;
  const rows = mostTelling(parts, (part) => part.seconds);
  return chart(`Where the time of ${side.name} went`, () => ({
    height: 22 * rows.length + 4,
    marginTop: 0,
    marginBottom: 0,
    marginLeft: roomFor(rows.map(name)),
    marginRight: 66,
    x: { axis: null, domain: [0, longest] },
    y: { domain: rows.map(name), label: null, tickSize: 0, tickFormat: clipped },
    marks: [
      Plot.barX(rows, { y: name, x: "seconds", fill: side.colour, insetTop: 2, insetBottom: 2 }),
      Plot.text(rows, { y: name, x: "seconds", text: (part) => secondsText(part.seconds), textAnchor: "start", dx: 5 }),
    ],
  }));
}
