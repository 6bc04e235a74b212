// The list of stages. Each run of those that left the function alone folds into one line.

function showStages() {
  const trace = currentTrace();
  const items = [];
  let next = 0;
  const addIdleUpTo = (stage) => {
    if (next < stage && items.length > 0) items.push(idleStages(trace.stages.slice(next, stage)));
    next = stage + 1;
  };
  trace.snapshots.forEach((snapshot, step) => {
    addIdleUpTo(snapshot.stage);
    items.push(stageButton(snapshot, step));
  });
  addIdleUpTo(trace.removedBy >= 0 ? trace.removedBy : trace.stages.length);
  if (trace.removedBy >= 0) items.push(note(`Deleted by ${trace.stages[trace.removedBy].name}: nothing calls it any more.`));
  replaceContents(byId("stages"), items);
}

function stageButton(snapshot, step) {
  const marked = (mark) => snapshot.changes.filter((change) => change.mark === mark);
  const [added, removed] = [marked("+"), marked("-")];
  const touched = added.length + removed.length > 0 ? [...added, ...removed] : snapshot.listing;
  const button = html(
    "button",
    { class: "stage", title: currentTrace().stages[snapshot.stage].summary, onclick: () => goToStep(step) },
    html("span", { class: "name" }, snapshot.name),
    added.length > 0 && html("span", { class: "plus" }, `+${added.length}`),
    removed.length > 0 && html("span", { class: "minus" }, `−${removed.length}`),
  );
  return standsFor(button, touched.map(({ row }) => row));
}

function idleStages(stages) {
  return html(
    "details",
    { class: "idle" },
    html("summary", {}, `${stages.length} idle`),
    stages.map((stage) => html("div", { title: stage.summary }, stage.name)),
  );
}

function markCurrentStage() {
  const buttons = document.querySelectorAll("#stages .stage");
  buttons.forEach((button, step) => button.setAttribute("aria-current", step === state.step));
  reveal(buttons[state.step]);
}
