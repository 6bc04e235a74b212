// The source, with each remark under the line that it concerns.

/** More remarks than this on one line start folded, but for those of the stage on show. */
const OPEN_REMARKS = 2;

function showSource() {
  const trace = currentTrace();
  const { source } = state.subject;
  const remarks = Map.groupBy(trace.remarks, (remark) => remark.line);
  const rows = Map.groupBy(trace.rows, (row) => row.line);
  const lines = source.map((line, i) => [
    i > 0 && !isNextLine(source[i - 1], line) && html("div", { class: "gap" }, `${line.file}:${line.number}`),
    sourceLine(line, i, rows.get(i)),
    remarkList(remarks.get(i)),
  ]);
  replaceContents(
    byId("source"),
    html("h2", {}, html("b", {}, "Source"), html("span", { class: "summary" }, source[0]?.file), plural(trace.remarks.length, "remark")),
    html("div", { class: "scroll" }, remarkList(remarks.get(-1)), lines, source.length === 0 && note("Whet wrote this function itself.")),
  );
  reveal(document.querySelectorAll("#source .line")[trace.rows.find((row) => row.line >= 0)?.line]);
}

const isNextLine = (previous, line) => previous.file === line.file && previous.number + 1 === line.number;

function sourceLine(line, i, rows) {
  const element = html(
    "div",
    { class: classes("line", rows && "has-code"), onclick: () => rows && getSelection().isCollapsed && selectLine(i) },
    html("span", { class: "gutter" }, line.number),
    html("code", {}, line.text),
  );
  return standsFor(element, rows ?? []);
}

function remarkList(remarks) {
  if (!remarks) return null;
  const buttons = remarks.map(remarkButton);
  if (remarks.length <= OPEN_REMARKS) return html("div", { class: "remarks" }, buttons);
  const missed = remarks.filter((remark) => !remark.applied).length;
  const summary = html("summary", {}, plural(remarks.length, "remark"), missed > 0 && `, ${missed} missed`);
  return html("details", { class: "remarks" }, summary, buttons);
}

function remarkButton(remark) {
  const trace = currentTrace();
  return html(
    "button",
    {
      class: classes("remark", remark.applied ? "applied" : "missed"),
      "data-stage": remark.stage,
      onclick: () => {
        state.selection = remark.line >= 0 ? { line: remark.line } : null;
        goToStep(stepAt(trace, remark.stage));
      },
    },
    html("b", {}, trace.stages[remark.stage].name),
    " ",
    remark.text,
  );
}

function markCurrentRemarks() {
  for (const button of document.querySelectorAll(".remark")) {
    button.classList.toggle("current", Number(button.dataset.stage) === currentSnapshot().stage);
  }
  for (const list of document.querySelectorAll("details.remarks")) list.open = list.querySelector(".current") !== null;
}

/** Selects the nearest line with code, downward for 1 and upward for -1. */
function moveLine(direction) {
  const lines = [...document.querySelectorAll("#source .line")];
  let i = (state.selection?.line ?? (direction > 0 ? -1 : lines.length)) + direction;
  while (lines[i] && !lines[i].classList.contains("has-code")) i += direction;
  if (lines[i]) selectLine(i);
}
