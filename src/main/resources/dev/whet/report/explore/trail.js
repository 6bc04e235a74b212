// The selection's rows in every stage at once, with what each stage did to them.

function trailView() {
  if (!state.selection) return pane("trail", html("b", {}, "Trail"), note("Click a source line or a value to follow it through every stage."));
  const cards = [];
  let last = "";
  currentTrace().snapshots.forEach((snapshot, step) => {
    const entries = snapshot.changes.filter(({ row }) => gradeOf(row, state.pipeline));
    const text = entries.filter(({ mark }) => mark !== "-").map(({ row }) => row.text).join("\n");
    if (text !== last) cards.push(trailCard(snapshot, step, entries));
    last = text;
  });
  const heading = [html("b", {}, `Trail of ${describeSelection()}`), html("span", { class: "summary" }, `${plural(cards.length, "stage")} changed it`)];
  return pane("trail", heading, cards);
}

function trailCard(snapshot, step, entries) {
  return html(
    "div",
    { class: "card" },
    html("button", { class: "name", onclick: () => goToStep(step) }, snapshot.name),
    entries.length > 0 ? listingOf(entries, snapshot) : note("Nothing is left of it."),
  );
}
