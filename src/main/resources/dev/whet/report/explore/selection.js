// What is selected, and which rows that highlights. A row is a "hit" if it comes from the selected line or mentions the
// selected value. It is "kin" if it comes from the expression that made the value or mentions another version of its
// variable, which is how a value is followed once a pass has copied or replaced it.

/** The rows that each highlightable element stands for. */
const rowsShownBy = new WeakMap();

function standsFor(element, rows) {
  element.classList.add("follows");
  rowsShownBy.set(element, rows);
  return element;
}

/** A phi comes from no expression, and only borrows a position. */
const placeOf = (row) => (row.text.includes(" = phi ") ? row : `${row.line}:${row.column}`);
const variableOf = (value) => value.slice(1).replace(/\.\d+$/, "");
const isNamed = (value) => !/^.\d+$/.test(value);

function selectLine(line) {
  select(state.selection?.line === line ? null : { line });
}

function selectValue(value, pipeline = state.pipeline) {
  if (state.selection?.value === value) return select(null);
  const { rows } = state.subject.traces[pipeline];
  const definitions = rows.filter((row) => row.defines && row.values[0] === value && row.line >= 0);
  select({ value, pipeline, places: new Set(definitions.map(placeOf)), lines: new Set(definitions.map((row) => row.line)) });
}

function select(selection) {
  state.selection = selection;
  highlight();
  revealSelection();
}

function gradeOf(row, pipeline) {
  const { selection } = state;
  if (!selection) return "";
  if (!selection.value) return row.line === selection.line ? "hit" : "";
  // The other pipeline numbers its values in its own way.
  if (pipeline === selection.pipeline && row.values.includes(selection.value)) return "hit";
  const isVersion = (value) => isNamed(value) && variableOf(value) === variableOf(selection.value);
  const sharesOrigin = row.isTree ? selection.lines.has(row.line) : selection.places.has(placeOf(row));
  return sharesOrigin || row.values.some(isVersion) ? "kin" : "";
}

function bestGradeOf(rows, pipeline) {
  let best = "";
  for (const row of rows) {
    const grade = gradeOf(row, pipeline);
    if (grade === "hit") return grade;
    best ||= grade;
  }
  return best;
}

const pipelineOf = (element) => Number(element.closest("[data-pipeline]")?.dataset.pipeline ?? state.pipeline);

function highlight() {
  const { selection } = state;
  if (state.view === "trail") showView();
  highlightWithin(document);
  const clear = html("button", { title: "Clear (Esc)", onclick: () => select(null) }, describeSelection(), " ×");
  replaceContents(byId("selection"), selection && clear);
}

function highlightWithin(root) {
  const { selection } = state;
  for (const element of root.querySelectorAll(".follows")) {
    const grade = selection ? bestGradeOf(rowsShownBy.get(element), pipelineOf(element)) : "";
    element.classList.toggle("hit", grade === "hit");
    element.classList.toggle("kin", grade === "kin");
  }
  for (const element of root.querySelectorAll("[data-value]")) {
    const chosen = element.dataset.value === selection?.value && pipelineOf(element) === selection.pipeline;
    element.classList.toggle("chosen", chosen);
  }
}

function describeSelection() {
  const { selection } = state;
  return selection && (selection.value ?? `line ${state.subject.source[selection.line].number}`);
}

/** Scrolls each pane to the selection, unless some of it is in sight there. */
function revealSelection() {
  if (!state.selection) return;
  for (const grade of ["hit", "kin"]) buildFirst(({ row }, pipeline) => gradeOf(row, pipeline) === grade);
  for (const area of document.querySelectorAll(".scroll")) {
    const { top, bottom } = area.getBoundingClientRect();
    const marked = [...area.querySelectorAll(area.querySelector(".hit") ? ".hit" : ".kin")];
    const isInSight = (element) => element.getBoundingClientRect().top > top && element.getBoundingClientRect().top < bottom;
    if (!marked.some(isInSight)) reveal(marked[0]);
  }
}
