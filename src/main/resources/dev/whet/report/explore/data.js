// The compilation, as PageData.java describes it, and the part of it that is on show.

const state = {
  index: null,
  functionNumber: 0,
  subject: null,
  pipeline: 0,
  step: 0, // a place among the trace's snapshots
  view: "stage",
  showsDiff: true,
  widensGraph: false,
  selection: null,
  block: null, // the name of the block whose facts are shown
  sides: null, // the two steps that are compared
};

/** Part 0 is the index, and the functions follow it. */
function unpack(part) {
  const text = document.querySelectorAll("script[type='application/gzip']")[part].textContent;
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function unpackFunction(number) {
  const subject = await unpack(number + 1);
  subject.traces.forEach((trace, pipeline) => {
    trace.stages = state.index.pipelines[pipeline].stages;
    trace.snapshots = trace.snapshots.map((data) => new Snapshot(data, trace));
  });
  return subject;
}

/** Most snapshots are never looked at, so their rows are put together on demand. */
class Snapshot {
  #trace;
  #changes;

  constructor(data, trace) {
    Object.assign(this, data);
    this.#trace = trace;
    this.name = trace.stages[this.stage].name;
    this.hottest = this.blocks.reduce((most, block) => Math.max(most, block.count ?? 0), 0);
    if (this.form === "tree") for (const row of this.rows) trace.rows[row].isTree = true;
  }

  /** Each row with its mark and its block. */
  get changes() {
    if (!this.#changes) {
      this.#changes = this.rows.map((row, i) => ({ row: this.#trace.rows[row], mark: this.marks[i], block: this.blocks[this.owners[i]] }));
      pairCounterparts(this.#changes);
    }
    return this.#changes;
  }

  /** The same, without the rows that the stage removed. */
  get listing() {
    return this.changes.filter(({ mark }) => mark !== "-");
  }

  rowsMarked(mark) {
    return this.rows.filter((_, i) => this.marks[i] === mark).map((row) => this.#trace.rows[row]);
  }
}

/** A removed and an added row are counterparts if they are the only two with their place and their result or operation. */
function pairCounterparts(changes) {
  const edits = changes.filter(({ mark, row }) => mark !== " " && row.line >= 0);
  const groups = Map.groupBy(edits, ({ row }) => `${row.line}:${row.column}:${row.text.trim().split(" ")[0]}`);
  for (const [first, second, third] of groups.values()) {
    if (second && !third && first.mark !== second.mark) [first.counterpart, second.counterpart] = [second.row, first.row];
  }
}

const currentTrace = () => state.subject.traces[state.pipeline];
const currentSnapshot = () => currentTrace().snapshots[state.step];

/** The step that shows the function as a stage left it. */
const stepAt = (trace, stage) => Math.max(0, trace.snapshots.findLastIndex((snapshot) => snapshot.stage <= stage));

/** From 0 for a block that never ran to 1 for the function's busiest, on a logarithmic scale. */
const heatOf = (block, snapshot) => (block?.count ? Math.log1p(block.count) / Math.log1p(snapshot.hottest) : 0);
