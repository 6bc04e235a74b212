// The keyboard, and the dialog that lists it.

const KEYS = [
  { keys: ["ArrowRight", "l"], help: "next stage", run: () => moveStep(1) },
  { keys: ["ArrowLeft", "h"], help: "previous stage", run: () => moveStep(-1) },
  { keys: ["Home"], help: "first stage", run: () => moveStep(-Infinity) },
  { keys: ["End"], help: "last stage", run: () => moveStep(Infinity) },
  { keys: ["j"], help: "select the next source line", run: () => moveLine(1) },
  { keys: ["k"], help: "select the previous source line", run: () => moveLine(-1) },
  { keys: ["v"], help: "select the next value that this stage defines", run: () => moveValue(1) },
  { keys: ["V"], help: "select the previous one", run: () => moveValue(-1) },
  { keys: ["Escape"], help: "clear the selection", run: () => select(null) },
  { keys: ["d"], help: "diff or plain listing", run: () => toggleDiff() },
  { keys: ["w"], help: "give the graph the whole width", run: () => toggleWideGraph() },
  { keys: ["1", "2", "3", "4", "5"], help: "choose a view", run: (key) => chooseView(availableViews()[key - 1]?.name) },
  { keys: ["p"], help: "the other pipeline", run: () => choosePipeline((state.pipeline + 1) % state.index.pipelines.length) },
  { keys: ["/"], help: "find a function", run: () => openPicker() },
  { keys: ["t"], help: "light or dark", run: () => toggleTheme() },
  { keys: ["?"], help: "these keys", run: () => openKeys() },
];

const KEY_CAPS = { ArrowRight: "→", ArrowLeft: "←", Escape: "Esc" };

function onKey(event) {
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
  if (isForBrowser || event.target.matches("select") || document.querySelector("dialog[open]")) return;
  const binding = KEYS.find(({ keys }) => keys.includes(event.key));
  if (!binding) return;
  event.preventDefault();
  binding.run(event.key);
}

function moveValue(direction) {
  const definitions = currentSnapshot().listing.filter(({ row }) => row.defines);
  const values = [...new Set(definitions.map(({ row }) => row.values[0]))];
  const next = values[values.indexOf(state.selection?.value) + direction];
  if (next) selectValue(next);
}

function openKeys() {
  const caps = (keys) => keys.map((key) => html("kbd", {}, KEY_CAPS[key] ?? key));
  const rows = KEYS.map(({ keys, help }) => html("tr", {}, html("th", {}, caps(keys)), html("td", {}, help)));
  replaceContents(byId("keys"), html("table", {}, rows));
  byId("keys").showModal();
}
