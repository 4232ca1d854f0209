// Building the page. Strings only ever become text nodes, so no name can turn into markup.

export const $ = (id) => document.getElementById(id);

/** el("p.note", {hidden: true}, "text", child). Children that are false or null are left out. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { style = {}, ...others } = properties;
  const node = Object.assign(document.createElement(tag), others);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  node.append(...present(children));
  return node;
}

const drawnFrom = new WeakMap();

/** Refill a node only if its data has changed, so that clicks, focus and animations survive. */
export function draw(node, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...present([build()]));
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
