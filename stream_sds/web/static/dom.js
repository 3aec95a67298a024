/** Builds an element. Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) {
    if (child !== null && child !== undefined && child !== false) node.append(child);
  }
  return node;
}

/** The JSON at `url`. Throws an Error whose message can be shown as it is. */
export async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
