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
  if (trace.removedBy >= 0) items.push(epitaph(trace));
  replaceContents(byId("stages"), items);
}

function stageButton(snapshot, step) {
  const [added, removed] = [snapshot.rowsMarked("+"), snapshot.rowsMarked("-")];
  const isEdit = added.length + removed.length > 0;
  const onlyMovesBlocks = !isEdit && currentTrace().snapshots[step - 1]?.form === snapshot.form;
  const button = html(
    "button",
    { class: "stage", title: currentTrace().stages[snapshot.stage].summary, onclick: () => goToStep(step) },
    html("span", { class: "name" }, snapshot.name),
    added.length > 0 && html("span", { class: "plus" }, `+${added.length}`),
    removed.length > 0 && html("span", { class: "minus" }, `−${removed.length}`),
    onlyMovesBlocks && html("span", { title: "Only the order of the blocks changed" }, "⇅"),
  );
  return standsFor(button, isEdit ? [...added, ...removed] : snapshot.rowsMarked(" "));
}

function idleStages(stages) {
  return html(
    "details",
    { class: "idle" },
    html("summary", {}, `${stages.length} idle`),
    stages.map((stage) => html("div", { title: stage.summary }, stage.name)),
  );
}

/** The code of a function that was inlined and deleted goes on in its callers. */
function epitaph({ stages, removedBy, heirs }) {
  const link = (name) => html("button", { class: "heir", onclick: () => followInto(name) }, `${name} →`);
  return note([`Deleted by ${stages[removedBy].name}.`, heirs.length > 0 && " Its code goes on in:", heirs.map(link)]);
}

function markCurrentStage() {
  const buttons = document.querySelectorAll("#stages .stage");
  buttons.forEach((button, step) => button.setAttribute("aria-current", step === state.step));
  reveal(buttons[state.step]);
}
