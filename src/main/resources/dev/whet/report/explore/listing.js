// Rows of a tree, of IR or of assembly, as coloured and clickable text.

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const TOKEN = new RegExp(String.raw`([%$@](?:${QUOTED}[.\d]*|-?[\w.]+)|${QUOTED}|\.?[A-Za-z_][\w.]*|-?\d[\w.]*)`);
const TYPE = /^([if]\d+(x\d+)?|ptr)$/;
const ROWS_PER_CHUNK = 100;
const EAGER_ROWS = 1000;

function kindOf(token) {
  if (/^\$?-?\d/.test(token) || token.startsWith('"')) return "literal";
  if (/^[%$]/.test(token)) return "register";
  if (token.startsWith("@")) return "symbol";
  return TYPE.test(token) ? "type" : "";
}

const valueToken = (value, style) => html("span", { class: classes("value", style), "data-value": value }, value);

/** The first plain word of a row is its operation. What the row's `counterpart` in a diff lacks is marked. */
function tokensOf(row, namesValues, counterpart) {
  const kept = counterpart && new Set(counterpart.text.split(TOKEN));
  let sawOperation = false;
  return row.text.split(TOKEN).map((text, i) => {
    if (i % 2 === 0) return text;
    const changed = kept && !kept.has(text) && "changed";
    if (namesValues && row.values.includes(text)) return valueToken(text, changed);
    const kind = kindOf(text) || (sawOperation ? "" : "operation");
    sawOperation ||= kind === "operation";
    return kind || changed ? html("span", { class: classes(kind, changed) }, text) : text;
  });
}

/** Allocated code names registers, so the values that they hold are given beside it. */
function heldValues(row) {
  const separator = (i) => (i === 0 ? "" : i === 1 && row.defines ? " ← " : ", ");
  return html("span", { class: "held" }, row.values.map((value, i) => [separator(i), valueToken(value)]));
}

/** Assembly has labels of its own, so there the block is named too. */
function blockNotes(block, snapshot) {
  return html(
    "span",
    { class: "held" },
    snapshot.form === "assembly" && `${block.name} `,
    block.depth > 0 && html("span", { class: "depth" }, "↻".repeat(block.depth), " "),
    block.count !== undefined && `×${exactly(block.count)}`,
  );
}

function rowElement({ row, mark, block, counterpart }, snapshot) {
  const isAllocated = snapshot.form === "allocated" || snapshot.form === "assembly";
  const isLabel = snapshot.form !== "tree" && row.text.endsWith(":");
  const isDirective = snapshot.form === "assembly" && row.text.startsWith("  .");
  const element = html(
    "div",
    {
      class: classes("row", mark === "+" && "added", mark === "-" && "removed", isLabel && "label", isDirective && "directive"),
      style: snapshot.hottest ? `--heat: ${heatOf(block, snapshot)}` : undefined,
      "data-block": isLabel ? block?.name : undefined,
    },
    html("span", { class: "gutter" }, state.subject.source[row.line]?.number),
    html("span", { class: "mark" }, mark),
    html("code", {}, isLabel || isDirective ? row.text : tokensOf(row, !isAllocated, counterpart)),
    isLabel && block ? blockNotes(block, snapshot) : isAllocated && heldValues(row),
  );
  return standsFor(element, [row]);
}

function onRowClick(event) {
  if (!getSelection().isCollapsed) return;
  const element = event.target.closest(".row");
  if (event.target.dataset.value) selectValue(event.target.dataset.value, pipelineOf(event.target));
  else if (element?.dataset.block && state.view === "stage") chooseBlock(element.dataset.block);
  else if (element && rowsShownBy.get(element)[0].line >= 0) selectLine(rowsShownBy.get(element)[0].line);
}

/** For each chunk that has no elements yet: its entries, and how to build them. */
const pendingChunks = new WeakMap();

function chunkOf(entries, snapshot, isEager) {
  const chunk = html("div", {
    class: "chunk pending",
    style: `--rows: ${entries.length}`,
    oncontentvisibilityautostatechange: (event) => event.skipped || buildChunk(chunk),
  });
  pendingChunks.set(chunk, { entries, snapshot });
  if (isEager) buildChunk(chunk);
  return chunk;
}

function buildChunk(chunk) {
  if (!pendingChunks.has(chunk)) return;
  const { entries, snapshot } = pendingChunks.get(chunk);
  pendingChunks.delete(chunk);
  chunk.classList.remove("pending");
  replaceContents(chunk, entries.map((entry) => rowElement(entry, snapshot)));
  if (chunk.isConnected) highlightWithin(chunk);
}

/** Makes sure that the first entry of each pane that passes a test has an element, to scroll to. */
function buildFirst(test) {
  for (const area of document.querySelectorAll(".scroll")) {
    const passes = (chunk) => pendingChunks.get(chunk).entries.some((entry) => test(entry, pipelineOf(area)));
    const chunk = [...area.querySelectorAll(".pending")].find(passes);
    if (chunk) buildChunk(chunk);
  }
}

/** Rows come in chunks. Past the first few, each is built only when it comes into sight. */
function listingOf(entries, snapshot) {
  const chunks = [];
  for (let i = 0; i < entries.length; i += ROWS_PER_CHUNK) {
    chunks.push(chunkOf(entries.slice(i, i + ROWS_PER_CHUNK), snapshot, i < EAGER_ROWS));
  }
  const widest = entries.reduce((most, { row }) => Math.max(most, row.text.length), 0);
  return html("div", { class: `listing ${snapshot.form}`, style: `--columns: ${widest}`, onclick: onRowClick }, chunks);
}

const unmarked = (entries) => entries.map(({ row, block }) => ({ row, block, mark: " " }));

/** The view of one stage: its code, and its graph if it has one. */
function stageView() {
  const snapshot = currentSnapshot();
  const heading = [
    html("b", { id: "stage-name" }, snapshot.name),
    html("span", { class: "summary" }, currentTrace().stages[snapshot.stage].summary),
    toggle("Diff", state.showsDiff, toggleDiff),
  ];
  const code = pane("code", heading, listingOf(state.showsDiff ? snapshot.changes : unmarked(snapshot.listing), snapshot));
  if (snapshot.blocks.length === 0) return code;
  const side = html("div", { class: "side" }, graphPane(snapshot), html("section", { id: "facts", class: "pane" }));
  return [!state.widensGraph && code, side];
}
