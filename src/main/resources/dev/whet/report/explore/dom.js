// Builds elements. Text only ever becomes a text node, so nothing from the user's program is parsed as markup.

const byId = (id) => document.getElementById(id);

/** An attribute named like `onclick` is a listener. Children may be nested in arrays; false and null are left out. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function replaceContents(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

const classes = (...names) => names.filter(Boolean).join(" ");

/** A titled area whose contents scroll. */
const pane = (name, heading, ...contents) =>
  html("section", { class: `pane ${name}` }, html("h2", {}, heading), html("div", { class: "scroll" }, contents));

const note = (text) => html("p", { class: "note" }, text);

const toggle = (label, pressed, onclick) => html("button", { "aria-pressed": pressed, onclick }, label);

/** Scrolls the element's own pane, if the element is out of sight. */
function reveal(element) {
  const area = element?.closest(".scroll, nav");
  if (!area) return;
  const [inner, outer] = [element.getBoundingClientRect(), area.getBoundingClientRect()];
  if (inner.top < outer.top || inner.top + 20 > outer.bottom) area.scrollTop += inner.top - outer.top - outer.height / 4;
  if (element instanceof SVGElement && (inner.left < outer.left || inner.right > outer.right)) {
    area.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

const exactly = (number) => number.toLocaleString("en");
const roughly = new Intl.NumberFormat("en", { notation: "compact" }).format;
const plural = (count, noun) => `${exactly(count)} ${noun}${count === 1 ? "" : "s"}`;
