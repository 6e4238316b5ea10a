/** Draws the blocks of crapsgame/web/svg_charts.py. */

import { bottomAxis, chart, FOOT, label, markLines, room, scale, svg } from "./svg-plot.js";

/** @import { Bars, Dots, Lines, Spans, Tree } from "./chart-types.js" */

const LARGEST_DOT = 40;
const LONGEST_LABEL = 22;
const NARROW = 800;
const TEXT_HEIGHT = 42;
const DIGIT_WIDTH = 16;

/** @param {Dots} block */
function dots(block) {
  const x = scale(block.axis, 40, room.width - 40);
  const floor = room.height - FOOT;
  const stacks = block.stacks;
  const pitch = (room.width - 80) / (stacks.length - 1);
  const tallest = Math.max(1, ...stacks.map((stack) => stack.length));
  const height = floor - (block.marks.length ? 44 : 8);
  // A large class stands several abreast, so that its dots stay as large as they can.
  const sizeAt = (/** @type {number} */ abreast) =>
    Math.min(LARGEST_DOT, (pitch * 0.92) / abreast, height / Math.ceil(tallest / abreast));
  const abreast = [1, 2, 3, 4, 5].reduce((best, n) => (sizeAt(n) > sizeAt(best) ? n : best));
  const size = sizeAt(abreast);
  const columns = stacks.map((stack, column) =>
    svg(
      "g",
      {},
      stack.map((simulated, index) =>
        svg("circle", {
          class: simulated ? "dot hollow" : "dot",
          cx: 40 + column * pitch + ((index % abreast) - (abreast - 1) / 2) * size,
          cy: floor - 3 - (Math.floor(index / abreast) + 0.5) * size,
          r: size * (simulated ? 0.39 : 0.45),
          "stroke-width": size * 0.12,
        }),
      ),
    ),
  );
  return chart(block, bottomAxis(block.axis, x), columns, markLines(block.marks, x));
}

/** @param {Bars} block */
function bars(block) {
  const { labels, values, texts, expected, tones } = block;
  const floor = room.height - FOOT;
  const x = scale({ low: 0, high: values.length }, 16, room.width - 16);
  const top = block.marks.length && texts.length ? 48 + TEXT_HEIGHT : 48;
  const y = scale({ low: 0, high: Math.max(...values, ...expected) || 1 }, floor, top);
  const pitch = x(1) - x(0);
  const box = (/** @type {number} */ at, /** @type {number} */ value, share = 0.74) => ({
    x: x(at + (1 - share) / 2),
    width: pitch * share,
    y: y(value),
    height: floor - y(value),
  });
  // An outline just above a bar would run through the bar's text, so the text goes over both.
  const baseline = (/** @type {number} */ at) => {
    const [bar, outline] = [y(values[at]), y(expected[at] ?? 0)];
    return (bar - outline < TEXT_HEIGHT ? Math.min(bar, outline) : bar) - 10;
  };
  const each = values.map((value, at) =>
    svg(
      "g",
      { "data-tone": tones[at] ?? "brass" },
      svg("rect", { class: "bar", rx: 3, ...box(at, value) }),
      at in expected && svg("rect", { class: "outline", ...box(at, expected[at], 0.88) }),
      label(x(at + 0.5), baseline(at), texts[at] ?? "", "strong haloed"),
      label(x(at + (block.marks.length ? 0 : 0.5)), floor + 37, labels[at]),
    ),
  );
  const rule = svg("line", { class: "rule", x1: 16, x2: room.width - 16, y1: floor, y2: floor });
  return chart(block, each, rule, markLines(block.marks, x));
}

/** @param {Spans} block */
function spans(block) {
  const rows = block.rows;
  // With no room beside the bars, each has its words above it.
  const narrow = room.width < NARROW;
  const x = scale(block.axis, narrow ? 56 : 350, room.width - 64);
  const pitch = (room.height - FOOT - 36) / Math.max(narrow ? 1 : 4, rows.length);
  const each = rows.map((row, index) => {
    const y = 38 + (index + (narrow ? 0.7 : 0.5)) * pitch;
    const width = Math.max(4, x(row.high) - x(row.low));
    const long = row.label.length > LONGEST_LABEL;
    return svg(
      "g",
      { class: "span", "data-tone": row.tone },
      label(
        0,
        y - (narrow ? 30 : 2),
        long ? `${row.label.slice(0, LONGEST_LABEL - 1)}…` : row.label,
        "strong haloed",
        "start",
      ),
      narrow
        ? label(room.width, y - 30, row.note, "axis-title haloed", "end")
        : label(0, y + 24, row.note, "axis-title", "start"),
      svg("rect", { x: x(row.low), width, y: y - 16, height: 32, rx: 5 }),
      svg("circle", { class: "centre", cx: x(row.value), cy: y, r: Math.min(10, width / 3) }),
      row.ring !== null && svg("circle", { class: "ring", cx: x(row.ring), cy: y, r: 15 }),
    );
  });
  return chart(block, bottomAxis(block.axis, x), markLines(block.marks, x), each);
}

/** @param {Lines} block */
function lines(block) {
  const series = block.series;
  const last = Math.max(...series.map(({ values }) => values.length - 1));
  const ticks = block.up.ticks;
  const left = 24 + DIGIT_WIDTH * Math.max(...ticks.map(([, text]) => text.length));
  const x = scale({ low: 0, high: Math.max(last, block.axis.high) }, left, room.width - 30);
  const y = scale(block.up, room.height - FOOT - 8, 20);
  const grid = ticks.flatMap(([at, text]) => [
    svg("line", {
      class: at ? "grid" : "rule",
      x1: left,
      x2: room.width - 30,
      y1: y(at),
      y2: y(at),
    }),
    label(left - 12, y(at) + 9, text, "", "end"),
  ]);
  const lap = block.lap || last || 1;
  const starts = Array.from(
    { length: Math.ceil(Math.min(last, block.axis.high) / lap) },
    (_, n) => n * lap,
  );
  const laps = starts.map((start) => {
    const end = start === starts.at(-1) ? last : start + lap;
    const drawn = series.map(({ values, tone, dashed }) => {
      const points = values
        .slice(start, end + 1)
        .map((value, n) => `${x(block.at[start + n] ?? start + n)},${y(value)}`);
      return svg("polyline", {
        points: points.join(" "),
        "data-tone": tone,
        class: dashed && "dashed",
      });
    });
    return svg("g", { class: block.lap > 0 && end === last && "lap" }, drawn);
  });
  const legend = series
    .filter(({ name }) => name)
    .map(({ name, tone, dashed }, index) =>
      svg(
        "g",
        {
          "data-tone": tone,
          transform: `translate(${index ? room.width - 200 : left} ${room.height - 18})`,
        },
        svg("polyline", { points: "0,0 44,0", class: dashed && "dashed" }),
        label(54, 8, name, "strong", "start"),
      ),
    );
  return chart(block, grid, bottomAxis(block.axis, x), laps, legend);
}

/** @param {Tree} block */
function tree(block) {
  const columns = [0.42, 0.68, 0.9].map((share) => share * room.width);
  const [top, fork] = [48, columns[0] - 112];
  const pitch = (room.height - top) / block.branches.length;
  const root = top + (room.height - top) / 2;
  const heads = block.heads.map((head, at) => label(columns[at], 28, head, "axis-title"));
  const branches = block.branches.map(({ cells, ways, tone }, index) => {
    const y = top + (index + 0.5) * pitch;
    const [first, then, chance] = cells;
    return svg(
      "g",
      { class: "branch", "data-tone": tone },
      svg("path", { d: `M14 ${root} C90 ${root} 70 ${y} 150 ${y} H${fork}` }),
      label((150 + fork) / 2, y - 10, ways, "strong"),
      svg("rect", { x: fork, y: y - 28, width: 224, height: 56, rx: 28 }),
      label(columns[0], y + 11, first, "large"),
      then &&
        svg(
          "g",
          { class: "appears" },
          svg("path", { d: `M${fork + 224} ${y} H${columns[1] - 66}` }),
          label(columns[1], y + 11, then, "large"),
        ),
      chance && svg("g", { class: "appears" }, label(columns[2], y + 11, chance, "large strong")),
    );
  });
  return chart(block, heads, branches, svg("circle", { class: "centre", cx: 14, cy: root, r: 12 }));
}

export const CHARTS = { dots, bars, spans, lines, tree };
