// The live ranges: a column for each register and spill slot, beside the code that the allocator was given.

const ROW_HEIGHT = 19;
const COLUMN_WIDTH = 30;
const FEW_COLUMNS = 14;
const LETTER_WIDTH = 6.1;
const PLACE_KINDS = { REGISTER: "in", SPILL: "spilled to", REMADE: "not kept, but" };

function registersView() {
  const trace = currentTrace();
  if (!trace.chart) return pane("registers", html("b", {}, "Registers"), note("This function is gone before registers are allocated."));
  const { steps, bars } = trace.chart;
  const columns = columnsOf(bars);
  const countOf = (kind) => columns.filter((column) => column.kind === kind).length;
  const heading = [
    html("b", {}, "Live ranges"),
    html("span", { class: "summary" }, plural(countOf("REGISTER"), "register"), ", ", plural(countOf("SPILL"), "spill slot")),
  ];
  const names = columns.map(({ place, kind }) => html("span", { class: kind.toLowerCase(), title: place }, place.replace("spill", "s").replace("remade", "const")));
  const code = listingOf(steps.map((row) => ({ row: trace.rows[row], mark: " " })), { form: "ir" });
  const chart = html(
    "div",
    { class: classes("ranges", columns.length > FEW_COLUMNS && "crowded"), style: `--column: ${COLUMN_WIDTH}px` },
    html("div", { class: "places" }),
    html("div", { class: "places" }, names),
    code,
    rangePicture(columns, steps.map((row) => trace.rows[row])),
  );
  return pane("registers", heading, chart);
}

/** Constants that are made again have no place, and so take as many columns as overlap. */
function columnsOf(bars) {
  const columns = [];
  for (const bar of bars) {
    const fits = (column) => column.place === bar.place && (bar.kind !== "REMADE" || column.bars.at(-1).end <= bar.start);
    const column = columns.findLast(fits);
    if (column) column.bars.push(bar);
    else columns.push({ place: bar.place, kind: bar.kind, bars: [bar] });
  }
  return columns;
}

function rangePicture(columns, rows) {
  const width = columns.length * COLUMN_WIDTH;
  return svg(
    "svg",
    { width, height: rows.length * ROW_HEIGHT },
    rows.map((row, i) => row.text.endsWith(":") && svg("path", { class: "rule", d: `M0 ${i * ROW_HEIGHT}h${width}` })),
    columns.map((column, i) => joined(column.bars).map((bar) => rangeElement(bar, i))),
  );
}

function joined(bars) {
  const runs = [];
  for (const bar of bars) {
    const last = runs.at(-1);
    if (last?.value === bar.value && last.end === bar.start) last.end = bar.end;
    else runs.push({ ...bar });
  }
  return runs;
}

function rangeElement({ value, place, kind, start, end }, column) {
  const height = Math.max(2, (end - start) * ROW_HEIGHT - 1);
  const width = COLUMN_WIDTH - 4;
  const fitsAcross = value.length * LETTER_WIDTH <= width && height >= 12;
  const fitsAlong = value.length * LETTER_WIDTH + 6 <= height;
  const label = fitsAcross ? { x: width / 2, y: 10, "text-anchor": "middle" } : { transform: `translate(${width / 2 - 3} 4) rotate(90)` };
  return svg(
    "g",
    {
      class: `range ${kind.toLowerCase()}`,
      style: `--hue: ${hueOf(variableOf(value))}`,
      transform: `translate(${column * COLUMN_WIDTH + 2} ${start * ROW_HEIGHT})`,
      "data-value": value,
      onclick: () => selectValue(value),
    },
    svg("title", {}, `${value}: ${PLACE_KINDS[kind]} ${place}`),
    svg("rect", { width, height, rx: 4 }),
    (fitsAcross || fitsAlong) && svg("text", label, value),
  );
}

/** The versions of a variable share a colour. Steps of the golden angle keep neighbouring numbers apart. */
const hueOf = (name) => [...name].reduce((hash, character) => (hash * 31 + character.codePointAt(0) * 137.5) % 360, 0);
