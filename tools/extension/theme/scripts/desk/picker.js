// A place to drop or pick a file. It keeps a copy, since the one on disk may be saved again.
import { Problem, STATIC } from "./dom.js";

let picks = 0;

// Python knows by the `key` whether it has this file already.
export const upload = (name, content) => ({ key: ++picks, name, content: new Blob([content]) });

export async function example(name) {
  const response = await fetch(new URL(`examples/${name}`, STATIC)).catch(() => null);
  if (!response?.ok) throw new Problem("The example could not be fetched. Check your connection, and try again.", "file");
  return upload(name, await response.arrayBuffer());
}

const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export function picker(field, { mostBytes, tooLarge }, onPick) {
  const [input, caption] = ["input", ".desk-picked"].map((part) => field.querySelector(part));
  const invitation = caption.textContent;
  let held = null;

  async function read(files) {
    const refuse = (message) => Promise.reject(new Problem(message, field.dataset.field));
    if (files.length > 1) return refuse("Drop one file at a time.");
    if (files[0].size > mostBytes) return refuse(tooLarge);
    const content = await files[0].arrayBuffer().catch(() => refuse("That could not be read. Pick one file, and not a folder."));
    return upload(files[0].name, content);
  }

  // Takes the promise of an upload, which replaces the last one at once.
  function hold(coming) {
    const own = (held = coming);
    const show = (file) => {
      if (own !== held) return;
      caption.textContent = file ? `${file.name} (${size(file.content.size)})` : invitation;
      field.toggleAttribute("data-held", Boolean(file));
    };
    Promise.resolve(coming).then(show, () => show(null));
  }

  function take(files) {
    if (!files.length) return;
    hold(read(files));
    onPick();
  }

  field.querySelector(".desk-pick").onclick = () => input.click();
  input.oninput = (event) => event.stopPropagation();
  input.onchange = () => {
    take([...input.files]);
    input.value = ""; // so that the same file can be picked again, once it is mended
  };
  field.ondragover = () => field.toggleAttribute("data-over", true);
  field.ondragleave = field.ondrop = () => field.removeAttribute("data-over");
  return { hold, take, held: () => held };
}
