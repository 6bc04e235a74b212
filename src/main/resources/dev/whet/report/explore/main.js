// Moves between functions, pipelines, stages and views, and starts the page.

const VIEWS = [
  { name: "stage", title: "Stage", build: stageView },
  { name: "trail", title: "Trail", build: trailView },
  { name: "registers", title: "Registers", build: registersView },
  { name: "evaluations", title: "Evaluations", build: evaluationsView, needs: () => countedStages(state.index.pipelines[0]).length > 0 },
  { name: "compare", title: "Side by side", build: compareView, needs: () => state.index.pipelines.length > 1 },
];

const availableViews = () => VIEWS.filter(({ needs }) => needs?.() ?? true);

async function openFunction(number, stageName) {
  const subject = await unpackFunction(number);
  Object.assign(state, { functionNumber: number, subject, selection: null, block: null, sides: null });
  if (currentTrace().snapshots.length === 0) state.pipeline = 1 - state.pipeline;
  const { name } = state.index.functions[number];
  byId("function").textContent = name;
  document.title = `${name} · ${state.index.file} · Whet`;
  showPipeline(stageName);
}

const numberOf = (wanted) => state.index.functions.findIndex(({ name }) => name === wanted);

/** Goes on in a function that this one was inlined into, with the same source line selected. */
async function followInto(heir) {
  const { selection, subject } = state;
  const { stages, removedBy } = currentTrace();
  const followed = subject.source[selection?.line ?? selection?.lines.values().next().value];
  await openFunction(numberOf(heir), stages[removedBy].name);
  const line = state.subject.source.findIndex(({ file, number }) => file === followed?.file && number === followed.number);
  if (line >= 0) selectLine(line);
}

/** Starts at the stage of that name, or else at the first IR. */
function showPipeline(stageName) {
  const trace = currentTrace();
  const stage = trace.stages.findIndex(({ name }) => name === stageName);
  state.step = stage >= 0 ? stepAt(trace, stage) : trace.snapshots.findIndex(({ form }) => form !== "tree");
  const { pipelines } = state.index;
  const buttons = pipelines.map(({ name }, number) => toggle(name, number === state.pipeline, () => choosePipeline(number)));
  replaceContents(byId("pipelines"), buttons);
  showStages();
  showSource();
  showStep();
}

function showStep() {
  const buttons = availableViews().map(({ name, title }) => toggle(title, name === state.view, () => chooseView(name)));
  replaceContents(byId("views"), buttons);
  markCurrentStage();
  markCurrentRemarks();
  showView();
  showFacts();
  highlight();
  buildFirst(({ mark }) => mark !== " ");
  reveal(document.querySelector(".code .added, .code .removed"));
  reveal(document.querySelector(".block.current") ?? document.querySelector(".block"));
  revealSelection();
  const place = { function: state.index.functions[state.functionNumber].name, stage: currentSnapshot().name, view: state.view };
  history.replaceState(null, "", `#${new URLSearchParams(place)}`);
}

function showView() {
  replaceContents(byId("view"), VIEWS.find(({ name }) => name === state.view).build());
}

function goToStep(step) {
  state.step = Math.max(0, Math.min(step, currentTrace().snapshots.length - 1));
  state.view = "stage";
  showStep();
}

function goToStage(pipeline, stage) {
  if (state.subject.traces[pipeline].snapshots.length === 0) return;
  Object.assign(state, { pipeline, view: "stage" });
  showPipeline(currentTrace().stages[stage].name);
}

function moveStep(distance) {
  const { snapshots, heirs } = currentTrace();
  if (state.view === "compare") showSides(state.sides.map((step) => step + distance));
  else if (state.step + distance === snapshots.length && heirs.length > 0) followInto(heirs[0]);
  else goToStep(state.step + distance);
}

function choosePipeline(number) {
  if (state.subject.traces[number].snapshots.length === 0) return;
  const { name } = currentSnapshot();
  state.pipeline = number;
  showPipeline(name);
}

function chooseView(name) {
  state.view = name ?? state.view;
  showStep();
}

function toggleDiff() {
  state.showsDiff = !state.showsDiff;
  showStep();
}

function toggleWideGraph() {
  state.widensGraph = !state.widensGraph;
  showStep();
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/** The address may name a function, a stage and a view, as `showStep` writes them. */
async function start() {
  state.index = await unpack(0);
  const place = new URLSearchParams(location.hash.slice(1));
  state.view = availableViews().find(({ name }) => name === place.get("view"))?.name ?? "stage";
  byId("file").textContent = state.index.file;
  await openFunction([numberOf(place.get("function")), numberOf("main"), 0].find((number) => number >= 0), place.get("stage"));
  byId("function").addEventListener("click", openPicker);
  byId("theme").addEventListener("click", toggleTheme);
  byId("help").addEventListener("click", openKeys);
  byId("search").addEventListener("input", showMatches);
  byId("search").addEventListener("keydown", onSearchKey);
  document.addEventListener("keydown", onKey);
}

await start();
