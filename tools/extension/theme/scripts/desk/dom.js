// Text only ever becomes a text node here, so a reader's own words cannot become markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const all = (within, selector) => [...within.querySelectorAll(selector)];

export const button = (words, onclick, className = "") => make("button", { type: "button", className, onclick }, words);

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

// The folder of the site's scripts.
export const STATIC = new URL(".", document.currentScript.src);

// What stops a step. `fields` names the controls that might mend it, best first.
export class Problem extends Error {
  constructor(message, ...fields) {
    super(message);
    this.fields = fields;
  }
}
