// The whole program's evaluations after each pass that changed it, as a bar chart for each pipeline.

const countedStages = (pipeline) => pipeline.stages.filter((stage) => stage.evaluations !== undefined);

function evaluationsView() {
  const { pipelines } = state.index;
  const most = Math.max(1, ...pipelines.flatMap(countedStages).map((stage) => stage.evaluations));
  const heading = [html("b", {}, "Evaluations"), html("span", { class: "summary" }, "of the whole program, after each pass that changed it")];
  return pane("evaluations", heading, pipelines.map((pipeline, number) => evaluationChart(pipeline, number, most)));
}

function evaluationChart(pipeline, number, most) {
  const stages = countedStages(pipeline);
  const [first, last] = [stages[0].evaluations, stages.at(-1).evaluations];
  const share = first > 0 && ` (${Math.round((100 * last) / first)}%)`;
  const open = (stage) => goToStage(number, pipeline.stages.indexOf(stage));
  return [
    html("h3", {}, pipeline.name, html("span", {}, `${exactly(first)} → ${exactly(last)}`, share)),
    stages.map((stage, i) => evaluationBar(stage, stages[i - 1] ?? stage, most, open)),
  ];
}

function evaluationBar(stage, previous, most, open) {
  const change = stage.evaluations - previous.evaluations;
  const width = (amount) => `width: ${(100 * amount) / most}%`;
  const direction = change < 0 ? "saved" : "spent";
  return html(
    "button",
    { class: "bar", title: stage.summary, onclick: () => open(stage) },
    html("span", { class: "name" }, stage.name),
    html(
      "span",
      { class: "track" },
      html("span", { class: "kept", style: width(Math.min(stage.evaluations, previous.evaluations)) }),
      change !== 0 && html("span", { class: direction, style: width(Math.abs(change)) }),
    ),
    html("span", { class: "amount" }, exactly(stage.evaluations)),
    html("span", { class: `change ${direction}` }, change !== 0 && `${change < 0 ? "−" : "+"}${exactly(Math.abs(change))}`),
  );
}
