// The control-flow graph, from the boxes and routes that ElkLayout.java found.

const CORNER = 6;
const SMALLEST_SCALE = 0.72;
const LONGEST_NAME = 12;

function graphPane(snapshot) {
  const drawing = currentTrace().drawings[snapshot.drawing];
  const loops = snapshot.blocks.filter((block, i) => block.loop === i).length;
  const heading = [
    html("b", {}, "Control flow"),
    html("span", { class: "summary" }, plural(snapshot.blocks.length, "block"), ", ", plural(loops, "loop")),
    toggle("Wide", state.widensGraph, toggleWideGraph),
  ];
  if (!drawing) return pane("graph", heading, note("This graph is too large to draw. Click a label in the code for its block's sets."));
  const contents = Map.groupBy(snapshot.listing, (entry) => entry.block);
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${drawing.width} ${drawing.height}`,
      style: `max-width: ${drawing.width}px; min-width: ${drawing.width * SMALLEST_SCALE}px`,
    },
    svg("marker", { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" },
      svg("path", { d: "M0 0L8 4L0 8z" })),
    drawing.arrows.map((arrow) => arrowElement(arrow, snapshot)),
    snapshot.blocks.map((block, i) => blockElement(snapshot, i, drawing.boxes[i], contents.get(block) ?? [])),
  );
  return pane("graph", heading, picture);
}

function arrowElement(arrow, snapshot) {
  const { from, to, back, choice, points } = arrow;
  const kind = back ? "back" : ["taken", "not-taken"][choice];
  return svg(
    "path",
    { class: classes("arrow", kind), d: roundedPath(points), "marker-end": "url(#head)" },
    svg("title", {}, `${snapshot.blocks[from].name} → ${snapshot.blocks[to].name}`),
  );
}

function roundedPath(points) {
  const toward = ([x, y], [otherX, otherY]) => {
    const share = Math.min(0.5, CORNER / Math.hypot(otherX - x, otherY - y));
    return [x + (otherX - x) * share, y + (otherY - y) * share];
  };
  const corners = points
    .slice(1, -1)
    .map((point, i) => `L${toward(point, points[i])} Q${point} ${toward(point, points[i + 2])}`);
  return `M${points[0]} ${corners.join(" ")} L${points.at(-1)}`;
}

function blockElement(snapshot, i, box, entries) {
  const block = snapshot.blocks[i];
  const rows = entries.map((entry) => entry.row);
  const size = rows.filter((row) => /^ +[^ .]/.test(row.text)).length;
  const name = block.name.length > LONGEST_NAME ? `${block.name.slice(0, LONGEST_NAME - 1)}…` : block.name;
  const element = svg(
    "g",
    {
      class: classes("block", block.depth > 0 && "in-loop", block.loop === i && "header", block.count === 0 && "unused"),
      style: `--heat: ${heatOf(block, snapshot)}`,
      transform: `translate(${box.x} ${box.y})`,
      "data-block": block.name,
      role: "button",
      tabindex: 0,
      onclick: () => chooseBlock(block.name),
      onkeydown: (event) => event.key === "Enter" && chooseBlock(block.name),
    },
    svg("title", {}, block.name, block.loop >= 0 && `, in the loop of ${snapshot.blocks[block.loop].name}`),
    svg("rect", { width: box.width, height: box.height, rx: CORNER }),
    svg("text", { class: "name", x: 8, y: 16 }, name),
    svg("text", { class: "depth", x: box.width - 7, y: 16 }, "↻".repeat(Math.min(block.depth, 4))),
    svg("text", { class: "size", x: 8, y: 30 }, plural(size, "op")),
    block.count !== undefined && svg("text", { class: "count", x: box.width - 7, y: 30 }, `×${roughly(block.count)}`),
  );
  return standsFor(element, rows);
}
