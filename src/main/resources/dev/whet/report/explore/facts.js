// The dataflow sets of the block that was clicked.

const FACT_NAMES = { "dominators parent": "dominator", "dominators children": "dominates" };

function chooseBlock(name) {
  state.block = state.block === name ? null : name;
  buildFirst(({ block }) => block?.name === name);
  showFacts();
  highlight();
  for (const element of document.querySelectorAll("[data-block].current")) reveal(element);
}

function showFacts() {
  const area = byId("facts");
  if (!area) return;
  const block = currentSnapshot().blocks.find(({ name }) => name === state.block);
  for (const element of document.querySelectorAll("[data-block]")) {
    element.classList.toggle("current", element.dataset.block === block?.name);
  }
  if (!block) return replaceContents(area, note("Click a block for its dataflow sets."));
  const sets = Object.entries(block.facts).map(([name, set]) => factRow(name, currentTrace().sets[set]));
  const runs = block.count === undefined ? "" : `entered ${plural(block.count, "time")}`;
  replaceContents(
    area,
    html("h2", {}, html("b", {}, block.name), html("span", { class: "summary" }, runs), toggle("Close", undefined, () => chooseBlock(block.name))),
    html("div", { class: "scroll" }, sets.length > 0 ? html("table", {}, sets) : note("Control never reaches this block.")),
  );
}

function factRow(name, members) {
  const member = (text) =>
    name.startsWith("live")
      ? html("button", { class: "member value", "data-value": text, onclick: () => selectValue(text) }, text)
      : html("span", { class: "member" }, text);
  const label = FACT_NAMES[name] ?? name.replace(/^(\S+) \1$/, "$1");
  return html("tr", {}, html("th", {}, label), html("td", {}, members.length > 0 ? members.map(member) : "∅"));
}
