// Two pipelines side by side. They open at the first step where they leave the function different.

const textOf = (snapshot) => snapshot?.listing.map(({ row }) => row.text).join("\n");

/** How many steps give the same code under both. */
function sharedSteps() {
  const [left, right] = state.subject.traces.map((trace) => trace.snapshots);
  let step = 0;
  while (left[step] && textOf(left[step]) === textOf(right[step])) step++;
  return step;
}

function compareView() {
  const { traces } = state.subject;
  const shared = sharedSteps();
  state.sides ??= traces.map((trace) => Math.min(shared, trace.snapshots.length - 1));
  const differ = traces.some((trace) => trace.snapshots.length > shared);
  const lastShared = traces[0].snapshots[shared - 1]?.name;
  const verdict = !differ
    ? "The two pipelines do the same to this function."
    : lastShared
      ? `The pipelines part after ${lastShared}. Rows that the other side lacks are tinted.`
      : "The pipelines differ from the start.";
  return html("div", { class: "compare" }, html("p", { id: "parting" }, verdict), traces.map((_, side) => sidePane(side, shared)));
}

function sidePane(side, shared) {
  const { traces } = state.subject;
  const { snapshots } = traces[side];
  const title = html("b", {}, state.index.pipelines[side].name);
  if (snapshots.length === 0) return pane("code", title, note("This pipeline never makes this function."));
  const snapshot = snapshots[state.sides[side]];
  const others = new Set(traces[1 - side].snapshots[state.sides[1 - side]]?.listing.map(({ row }) => row.text));
  const entries = snapshot.listing.map(({ row, block }) => ({ row, block, mark: others.has(row.text) ? " " : "+-"[side] }));
  const options = snapshots.map(({ name }, step) =>
    html("option", { value: step, selected: step === state.sides[side] ? "" : undefined }, name, step < shared && " (shared)"),
  );
  const onchange = (event) => showSides(state.sides.with(side, Number(event.target.value)));
  const heading = [title, html("select", { "aria-label": "Stage", onchange }, options), html("span", { class: "summary" }, plural(entries.length, "row"))];
  const element = pane("code", heading, listingOf(entries, snapshot));
  element.dataset.pipeline = side;
  return element;
}

function showSides(steps) {
  state.sides = steps.map((step, side) => Math.max(0, Math.min(step, state.subject.traces[side].snapshots.length - 1)));
  showStep();
}
