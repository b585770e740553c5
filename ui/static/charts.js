// Each chart is drawn into its slot by the Plotly that Streamlit brings, from the slot's own data.
// Streamlit's element would tear the chart down and build another at every step.

import { bridge, reportBrowser, send } from "./connection.js";

const AHEAD = 2000; // milliseconds of reading the first screen, before Plotly is loaded unasked
const OPTIONS = { displayModeBar: false, doubleClick: false };
const charts = new Map(); // by the name of the slot

function newChart() {
  const chart = document.createElement("div");
  chart.style.position = "absolute"; // it takes the slot's size, and gives it none
  return chart;
}

function listenTo(chart) {
  chart.on("plotly_click", ({ points }) => points[0]?.customdata && send("go", points[0].customdata));
  chart.on("plotly_relayout", (moved) => {
    if (!Object.keys(moved).some((name) => name.startsWith("shapes[0]"))) return;
    chart.drawn = "dragged"; // the answer puts the line where it belongs, even if that is where it was
    send("dragged", ["x0", "y0", "x1", "y1"].map((end) => chart.layout.shapes[0][end]));
  });
}

// It runs once the page is laid out, and before it is painted.
const sizes = new ResizeObserver((entries) => {
  for (const { target: slot, contentRect } of entries) {
    const [width, height] = [contentRect.width, contentRect.height].map(Math.floor);
    const chart = slot.firstElementChild;
    const wanted = `${width} ${height} ${slot.dataset.figure}`;
    if (!chart || !width || !height || chart.drawn === wanted) continue;
    const { data, layout } = JSON.parse(slot.dataset.figure);
    const isNew = !chart.drawn;
    const edits = { shapePosition: "draggable" in slot.dataset };
    window.Plotly.react(chart, data, { ...layout, width, height }, { ...OPTIONS, edits });
    chart.drawn = wanted;
    if (isNew) listenTo(chart);
  }
});

export function drawCharts() {
  sizes.disconnect();
  for (const slot of window.Plotly ? bridge.page.querySelectorAll("[data-figure]") : []) {
    const name = slot.dataset.slot;
    if (!charts.has(name)) charts.set(name, newChart());
    if (!slot.firstElementChild) slot.append(charts.get(name));
    sizes.observe(slot);
  }
}

export function noticePlotly() {
  if (bridge.plotly === "loaded" || !window.Plotly) return;
  bridge.plotly = "loaded";
  drawCharts();
  reportBrowser();
}

export function loadPlotlyAhead() {
  bridge.ahead ??= setTimeout(() => ((bridge.plotly ??= "wanted"), reportBrowser()), AHEAD);
}
