"use strict";

const NAME_KEYS = ["name", "Node Type", "operator_name"];
const CHILD_KEYS = ["children", "Plans"];

// A plan in JSON, as an indented tree of its operators.
function planLines(node, depth) {
  if (Array.isArray(node)) return node.flatMap((one) => planLines(one, depth));
  if (node.Plan) return planLines(node.Plan, depth);
  const name = NAME_KEYS.find((key) => key in node);
  if (!name) throw new TypeError("not an operator");
  const facts = Object.entries({ ...node, ...node.extra_info })
    .filter(([key, value]) => ![name, "extra_info", ...CHILD_KEYS].includes(key) && value !== "" && value !== false)
    .map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  const own = `${"  ".repeat(depth)}${node[name].trim()}${facts.length > 0 ? `  (${facts.join("; ")})` : ""}`;
  return [own, ...CHILD_KEYS.flatMap((key) => planLines(node[key] ?? [], depth + 1))];
}

function planText(plan) {
  try {
    return planLines(JSON.parse(plan), 0).join("\n");
  } catch {
    return plan;
  }
}

// A column for each engine, and before it one for its earlier run where that had something else.
function textColumns(query, identity, show) {
  const column = (side, details, other, when) =>
    element("div", {}, element("h4", {}, sideName(side), when && element("span", { className: "faint" }, `, ${when}`)), show(details, other));
  return element("div", { className: "columns" }, sides.map((side) => {
    const [now, before] = [side.details.get(query), side.earlier.get(query)];
    const changed = now?.[identity] && before?.[identity] && now[identity] !== before[identity];
    return changed ? [column(side, before, now, "before"), column(side, now, before, "now")] : column(side, now);
  }));
}

// Lines that `other` lacks are marked. Numbers do not count, since estimates differ from run to run.
function markedLines(text, other) {
  const shape = (line) => line.replace(/[\d\s]/g, "");
  const known = new Set(other?.split("\n").map(shape));
  return text.split("\n").map((line) => (other && !known.has(shape(line)) ? element("mark", {}, `${line}\n`) : `${line}\n`));
}

// A translation is one long line, so each clause gets its own. Quoted text is left alone.
function sqlText(sql) {
  const clause = /'(?:[^'\\]|\\.)*'|"[^"]*"|`[^`]*`| (?=(?:FROM|WHERE|GROUP BY|HAVING|ORDER BY|LIMIT|UNION|(?:LEFT |RIGHT |FULL |CROSS |INNER )?JOIN) )(?<!LEFT |RIGHT |FULL |CROSS |INNER )/g;
  return sql.includes("\n") ? sql : sql.replace(clause, (match) => (match === " " ? "\n" : match));
}

function sqlBlock(details, other) {
  if (!details?.sql) return faint("Not recorded.");
  const source = details.overrides.length > 0 ? `From ${details.overrides.join(", ")}.` : details.translated ? "Translated." : "As written.";
  return [element("pre", { className: "sql", tabIndex: 0 }, markedLines(sqlText(details.sql), other && sqlText(other.sql))), faint(source)];
}

function planBlock(details, other) {
  if (!details?.plan) return faint("Not recorded.");
  return element("pre", { tabIndex: 0 }, markedLines(planText(details.plan), other && planText(other.plan)));
}

function figuresOf(query) {
  const rows = sides.map((side) => {
    const summary = side.summaries.get(query);
    const details = side.details.get(query) ?? {};
    const contrast = side.comparison?.queries.find((one) => one.query === query);
    return [
      sideName(side),
      timeCell(summary),
      contrast && `${ratioText(contrast.ratio)} (${intervalText(contrast) || "no interval"}), ${verdictText(contrast)}`,
      secondsText(details.cpu_seconds),
      bytesText(details.peak_memory_bytes),
      bytesText(details.spill_bytes),
      summary.status === "ok" && evidenceText(summary),
    ];
  });
  return table(["Engine", "Median", "Ratio", "CPU", "Peak memory", "To disk", "Verified by"], rows, "numbers");
}

const evidenceText = (summary) => (["self", "none"].includes(summary.verified_by) ? "unverified" : summary.verified_by);

function timeCell(summary) {
  if (summary.status !== "ok") return element("span", { className: "bad" }, `✕ ${inWords(summary.status)}`);
  if (summary.median_seconds == null) return "not timed";
  const cached = summary.caveat === "suspected_result_cache" ? "cached? " : "";
  return [cached + secondsText(summary.median_seconds), element("span", { className: "faint" }, ` ±${d3.format(".0%")(summary.spread)} (${summary.count})`)];
}

function queryView(query) {
  const partsOf = (side) => side.details.get(query)?.parts ?? [];
  const timed = sides.filter((side) => partsOf(side).length > 0);
  const longest = d3.max(timed.flatMap(partsOf), (part) => part.seconds);
  const remarks = sides.flatMap((side) => {
    const slowdown = side.run.diagnosis.slowdowns.find((one) => one.query === query && one.codes.length > 0);
    const message = side.summaries.get(query).error_message;
    return [
      message && `${side.name}: ${message}`,
      slowdown && `${side.name} took ${secondsText(slowdown.seconds_lost)} longer than usual: ${slowdown.explanation}`,
    ].filter(Boolean);
  });
  return [
    figuresOf(query),
    bullets(remarks),
    moments.length > 1 && [element("h3", {}, "History"), legend(sides.filter((side) => side.series.size > 0)), historyChart(query, true)],
    timed.length > 0 && [
      element("h3", {}, "Steps"),
      element("div", { className: "columns" }, timed.map((side) => element("div", {}, element("h4", {}, sideName(side)), stepsChart(side, partsOf(side), longest)))),
    ],
    element("h3", {}, "SQL"),
    textColumns(query, "sql", sqlBlock),
    element("h3", {}, "Plans"),
    textColumns(query, "fingerprint", planBlock),
  ];
}

// The section, and a function that turns it to another query.
function querySection(first) {
  const view = element("div", { id: "query-view" });
  const choice = element("select", { id: "query-choice", onchange: () => show(choice.value) }, queryNames.map((name) => element("option", { value: name }, name)));
  function show(query) {
    choice.value = query;
    view.replaceChildren(element("div", {}, queryView(query)));
  }
  show(first);
  const section = element("section", { id: "query" }, element("h2", {}, element("label", { htmlFor: choice.id }, "One query: "), choice), view);
  return { section, show };
}
