// Draws the memo's charts with the labs' Vega, as SVG that needs no script.
import { make, STATIC } from "./dom.js";

let loading;
const loadVega = () => (loading ??= new Promise((onload, fail) => {
  const onerror = () => ((loading = undefined), fail(new Error("download")));
  document.head.append(make("script", { src: new URL("vega.js", STATIC), onload, onerror }));
}));

async function draw(spec) {
  await loadVega();
  const { view, finalize } = await vegaEmbed(make("span"), spec, { renderer: "none", actions: false, defaultStyle: false, tooltip: false });
  return view.toSVG().finally(finalize);
}

// The specifications come as JSON.
export const drawAll = (specs) => Promise.all(JSON.parse(specs).map(draw));

export const placed = (drawings, memo) => memo.replace(/<svg data-chart="(\d+)"><\/svg>/g, (_, place) => drawings[place]);
