// Describing the page, and patching the real one to match. Elements that stay are never rebuilt,
// so another person's answer cannot wipe a field or move the focus. Text is only ever text.

/**
 * @typedef {{tag: string, props: Props, children: Children}} Shape
 * @typedef {Shape | string | number | false | null | undefined | Children} Child
 * @typedef {{readonly [index: number]: Child, readonly length: number, flat: unknown}} Children
 * @typedef {{[name: string]: any}} Props
 * @typedef {{shape: Shape | string, node: any, within: Map<string, Drawn>}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * `tag` may carry classes, as in `button.primary`. Besides attributes and `on...` handlers, props
 * take `key`, `classes` (names to booleans), `vars` (CSS variables) and `mounted`.
 * @param {string} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Shape}
 */
export function h(tag, props, ...children) {
  return { tag, props: props ?? {}, children };
}

/**
 * @param {Element} root
 * @returns {(content: Child) => void}
 */
export function renderer(root) {
  /** @type {Map<string, Drawn>} */
  let drawn = new Map();
  return (content) => {
    /** @type {(() => void)[]} */
    const afterward = [];
    drawn = patch(root, drawn, [content], afterward);
    for (const call of afterward) call();
  };
}

/**
 * A child with no key is known by its place, in which absent siblings still count.
 * @param {Children} children
 * @param {string} path
 * @param {Map<string, Shape | string>} found
 */
function keyed(children, path = "", found = new Map()) {
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    if (typeof child === "string" || typeof child === "number") {
      if (child !== "") found.set(`${path}${index}`, String(child));
    } else if (child && "tag" in child) {
      const key = child.props.key === undefined ? index : `=${child.props.key}`;
      found.set(`${path}${key} ${child.tag}`, child);
    } else if (child) {
      keyed(child, `${path}${index}.`, found);
    }
  }
  return found;
}

/**
 * @param {Element} parent
 * @param {Map<string, Drawn>} before
 * @param {Children} children
 * @param {(() => void)[]} afterward
 */
function patch(parent, before, children, afterward) {
  const wanted = keyed(children);
  for (const [key, old] of before) if (!wanted.has(key)) old.node.remove();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  let next = parent.firstChild;
  for (const [key, shape] of wanted) {
    const drawn = draw(parent, before.get(key), shape, afterward);
    after.set(key, drawn);
    if (drawn.node === next) next = drawn.node.nextSibling;
    else parent.insertBefore(drawn.node, next);
  }
  return after;
}

/**
 * @param {Element} parent
 * @param {Drawn | undefined} old
 * @param {Shape | string} shape
 * @param {(() => void)[]} afterward
 * @returns {Drawn}
 */
function draw(parent, old, shape, afterward) {
  if (old?.shape === shape) return old;
  if (typeof shape === "string") {
    const node = old?.node ?? document.createTextNode("");
    node.data = shape;
    return { shape, node, within: new Map() };
  }
  const [name, ...classes] = shape.tag.split(".");
  const space = name === "svg" ? SVG : parent.namespaceURI;
  const node = old?.node ?? document.createElementNS(space, name);
  const within = patch(node, old?.within ?? new Map(), shape.children, afterward);
  const { props } = shape;
  const was = typeof old?.shape === "object" ? old.shape.props : {};
  if (!old || props.classes || was.classes) {
    const chosen = Object.keys(props.classes ?? {}).filter((each) => props.classes[each]);
    const all = [...classes, ...chosen].join(" ");
    if (all !== (node.getAttribute("class") ?? "")) node.setAttribute("class", all);
  }
  for (const prop in was) if (!(prop in props)) set(node, prop, undefined);
  for (const prop in props) {
    const isChoice = prop === "checked" || (prop === "value" && name === "select");
    if (props[prop] !== was[prop] || isChoice) set(node, prop, props[prop]);
  }
  if (!old && props.mounted) afterward.push(() => props.mounted(node));
  return { shape, node, within };
}

/**
 * @param {any} node
 * @param {string} prop
 * @param {any} value
 */
function set(node, prop, value) {
  if (prop === "key" || prop === "classes" || prop === "mounted") return;
  if (prop === "vars") {
    for (const name in value) node.style.setProperty(`--${name}`, value[name]);
  } else if (prop.startsWith("on") || prop === "checked") {
    node[prop] = value ?? null;
  } else if (prop === "value") {
    if (node.value !== String(value ?? "") || node.localName === "option") node.value = value ?? "";
  } else if (value === undefined || value === null || (value === false && !/^aria-/.test(prop))) {
    node.removeAttribute(prop);
  } else {
    node.setAttribute(prop, value === true && !/^aria-/.test(prop) ? "" : value);
  }
}
