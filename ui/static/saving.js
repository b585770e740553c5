// Files that the browser saves: those that the server has made, and charts as they are drawn.

import { layersIn } from "./streamlit.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 12;
const PNG_SCALE = 3;
const LONGEST_SIDE = 12000;
// What the page's style sheets may have decided for a part of a picture.
const LOOKS = ["font-family", "font-size", "font-weight", "white-space", "display", "visibility"];

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

// The browser draws a PNG from its SVG, since the server may have no Chinese font.
async function savePicture(name, svg) {
  if (!name.endsWith(".png")) return saveFile(name, new Blob([svg]));
  const image = Object.assign(new Image(), { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(image.width, image.height));
  const size = { width: image.width * scale, height: image.height * scale };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  saveFile(name, await new Promise((done) => canvas.toBlob(done)));
}

export async function saveMade(name, base64) {
  const blob = await (await fetch(`data:application/octet-stream;base64,${base64}`)).blob();
  return name.endsWith(".png") ? savePicture(name, await blob.text()) : saveFile(name, blob);
}

function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

function standingAlone(layer, { width, height }) {
  const copy = layer.cloneNode(true);
  const copies = copy.querySelectorAll("text, tspan");
  layer.querySelectorAll("text, tspan").forEach((text, i) => {
    const style = getComputedStyle(text);
    for (const look of LOOKS) copies[i].style.setProperty(look, style.getPropertyValue(look));
  });
  for (const unseen of copy.querySelectorAll("title, .hoverlayer, .draglayer")) unseen.remove();
  copy.removeAttribute("style");
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  copy.setAttribute("overflow", "visible");
  return copy;
}

export function saveChart(page, slot, format) {
  const layers = layersIn(page.querySelector(`[data-slot=${slot}]`));
  if (!layers.length) return;
  const box = layers[0].getBoundingClientRect();
  const size = { width: Math.ceil(box.width), height: Math.ceil(box.height) };
  const whole = { width: size.width + 2 * MARGIN, height: size.height + 2 * MARGIN };
  const picture = element("svg", { ...whole, viewBox: `${-MARGIN} ${-MARGIN} ${whole.width} ${whole.height}` });
  const paper = getComputedStyle(page.firstElementChild).getPropertyValue("--paper");
  picture.append(element("rect", { ...whole, x: -MARGIN, y: -MARGIN, fill: paper }), ...layers.map((layer) => standingAlone(layer, size)));
  return savePicture(`${slot.startsWith("plotly") ? "chart" : "tree"}.${format}`, new XMLSerializer().serializeToString(picture));
}
