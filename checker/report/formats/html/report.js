"use strict";

const PAGE_SIZE = 100;
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);

/** Strings among the children become text nodes, never markup. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const findings = report.findings.map((finding) => {
  const { source, line, message } = finding.steps.at(-1);
  const path = report.sources[source].path;
  const place = `${path}:${line}`;
  return {
    ...finding, message, place,
    folder: path.slice(0, path.lastIndexOf("/") + 1) || "./",
    words: [place, finding.function, finding.rule, message].join("\n").toLowerCase(),
  };
});

// Drawing a trace on the source.

const stepClass = (step) => `${step.device ? "device" : "host"}${step.isWarning ? " warning" : ""}`;

function drawCode(text, steps) {
  const code = element("code", "");
  let done = 0;
  // Of marks that overlap, the innermost says most.
  for (const step of [...steps].sort((a, b) => a.to - b.to || b.from - a.from || b.number - a.number)) {
    if (step.from < done) continue;
    code.append(text.slice(done, step.from), element("mark", stepClass(step), text.slice(step.from, step.to)));
    done = step.to;
  }
  code.append(text.slice(done));
  return code;
}

function drawStep(step) {
  const label = `${step.number} · ${step.device ? "device" : "host"}`;
  return element("div", `step ${stepClass(step)}`, element("b", "", label), step.message);
}

function drawSource(source, steps) {
  const stepsAt = groupBy(steps, (step) => step.line);
  const numbers = new Set(steps.flatMap(({ line }) => [line - 2, line - 1, line, line + 1, line + 2]));
  const block = element("div", "code");
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const here = stepsAt.get(number) ?? [];
    if (number in source.lines) {
      const isAfterGap = block.hasChildNodes() && !numbers.has(number - 1);
      const line = element("div", isAfterGap ? "line after-gap" : "line", drawCode(source.lines[number], here));
      line.dataset.number = number;
      block.append(line);
    }
    block.append(...here.map(drawStep));
  }
  return [element("div", "path", source.path), block];
}

function drawTrace(finding) {
  const steps = finding.steps.map((step, index) => (
    { ...step, number: index + 1, isWarning: index === finding.steps.length - 1 }));
  const remark = (label, text) => text && element("p", "", element("b", "", `${label}: `), text);
  return [
    ...[...groupBy(steps, (step) => step.source)].flatMap(([index, own]) => drawSource(report.sources[index], own)),
    element("div", "closing",
      remark(`GPU verdict, ${finding.verdict}`, finding.evidence),
      ...finding.advice.map((advice) => remark("Note", advice)),
      remark("With --fix", finding.fix),
      element("p", "about", report.summaries[finding.rule])),
  ];
}

function drawFinding(finding) {
  const link = element("a", "", finding.place);
  link.href = `#${finding.fingerprint}`;
  const tag = (kind, text) => text && element("span", `tag ${kind}`, text);
  const card = element("details", "finding", element("summary", "", finding.message,
    element("div", "place", link, finding.function && ` in ${finding.function}`,
      tag(finding.error ? "error" : "", finding.rule), tag(finding.verdict, finding.verdict))));
  card.id = finding.fingerprint;
  // Drawn when it is opened, so that a page costs little however long its traces are.
  card.addEventListener("toggle", () => card.append(...drawTrace(finding)), { once: true });
  return card;
}

// Filters and pages.

const facets = [
  { box: byId("verdicts"), keyOf: (finding) => finding.verdict },
  { box: byId("rules"), keyOf: (finding) => finding.rule.replace("cuptr-", "") },
  { box: byId("folders"), keyOf: (finding) => finding.folder },
].map((facet) => ({ ...facet, chosen: new Set() }));
let page = 0;

function matching(ignoredFacet) {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const active = facets.filter((facet) => facet !== ignoredFacet && facet.chosen.size);
  return findings.filter((finding) => words.every((word) => finding.words.includes(word)) &&
    active.every((facet) => facet.chosen.has(facet.keyOf(finding))));
}

function createButtons(facet) {
  const groups = [...groupBy(findings.filter(facet.keyOf), facet.keyOf)];
  groups.sort(([, a], [, b]) => b.length - a.length);
  facet.box.parentElement.hidden = !groups.length;
  for (const [key] of groups) {
    const button = element("button", "", element("span", "", key), element("b", ""));
    button.value = key;
    button.onclick = () => {
      if (!facet.chosen.delete(key)) facet.chosen.add(key);
      refilter();
    };
    facet.box.append(button);
  }
}

function updateCounts(facet) {
  const candidates = matching(facet);
  const groups = groupBy(candidates, facet.keyOf);
  for (const button of facet.box.children) {
    const count = groups.get(button.value)?.length ?? 0;
    const isChosen = facet.chosen.has(button.value);
    button.lastChild.textContent = count;
    button.hidden = !count && !isChosen;
    button.setAttribute("aria-pressed", isChosen);
    button.style.setProperty("--share", `${count && 100 * count / candidates.length}%`);
  }
}

function showPage(number) {
  page = number;
  const matches = matching();
  const start = page * PAGE_SIZE;
  const shown = matches.slice(start, start + PAGE_SIZE);
  byId("findings").replaceChildren(...shown.map(drawFinding));
  byId("shown").textContent = shown.length
    ? `${start + 1}–${start + shown.length} of ${counted(matches.length, "finding")}`
    : findings.length ? "No finding passes the filters." : "No findings.";
  byId("previous").disabled = page === 0;
  byId("next").disabled = start + PAGE_SIZE >= matches.length;
  byId("previous").hidden = byId("next").hidden = matches.length <= PAGE_SIZE;
  byId("clear").hidden = matches.length === findings.length;
  byId("expand").hidden = !shown.length;
}

function refilter() {
  facets.forEach(updateCounts);
  showPage(0);
}

function clearFilters() {
  byId("search").value = "";
  facets.forEach((facet) => facet.chosen.clear());
  refilter();
}

/** Opens the finding whose fingerprint ends the address. */
function followLink() {
  const fingerprint = location.hash.slice(1);
  const index = findings.findIndex((finding) => finding.fingerprint === fingerprint);
  if (index < 0) return;
  if (!byId(fingerprint)) {
    clearFilters();
    showPage(Math.floor(index / PAGE_SIZE));
  }
  byId(fingerprint).open = true;
  byId(fingerprint).scrollIntoView({ block: "nearest" });
}

const tableRow = (...texts) => element("tr", "", ...texts.map((text) => element("td", "", text)));

function showTotals() {
  document.title = `cuptr: ${report.project}`;
  byId("project").textContent = report.project;
  byId("totals").textContent = `${counted(findings.length, "finding")}${report.hidden && ` (${report.hidden})`}` +
    ` in ${counted(report.fileCount, "file")}${report.skipped && `; skipped ${report.skipped}`} · cuptr ${report.version}`;
  const unread = byId("unread");
  unread.hidden = !report.unread.length;
  unread.firstChild.textContent = `${counted(report.unread.length, "file")} not fully read`;
  for (const { status, path, reason } of report.unread)
    unread.lastChild.append(tableRow(status, path, reason));
}

function drawUnknownPointers({ cause, remedy, pointers }) {
  const title = `${cause}, ${counted(pointers.length, "pointer")}: ${remedy || "no remedy is known"}`;
  const table = element("table", "");
  const group = element("details", "", element("summary", "", title), table);
  group.addEventListener("toggle", () => {
    for (const { place, what, lostAt } of pointers) table.append(tableRow(place, what, lostAt && `lost at ${lostAt}`));
  }, { once: true });
  return group;
}

function showCoverage() {
  const { total, summary, best, groups } = report.coverage;
  const box = byId("coverage");
  box.hidden = !total;
  box.firstChild.textContent = `Coverage: ${summary}`;
  if (best) box.append(element("p", "", best));
  for (const group of groups) box.append(drawUnknownPointers(group));
}

byId("search").oninput = refilter;
byId("clear").onclick = clearFilters;
byId("previous").onclick = () => showPage(page - 1);
byId("next").onclick = () => showPage(page + 1);
byId("expand").onclick = () => [...byId("findings").children].forEach((card) => { card.open = true; });
addEventListener("hashchange", followLink);

showTotals();
showCoverage();
facets.forEach(createButtons);
refilter();
if (location.hash) followLink();
else if (findings.length) byId("findings").firstChild.open = true;
