// The map: the server's picture, with marks over it and a line about the cell under the pointer.
import { fill, h, iconButton } from "../dom.js";
/** @import { Area, Board, Cell } from "../types.js" */

/** @typedef {{cell: Cell, kind: string, label?: string}} Mark */

const LARGE_MAP_CELLS = 64 * 48;
const MARGIN = 8; // cells drawn beyond each edge, for scrolling into

/** @type {(element: HTMLElement, values: Record<string, number>) => HTMLElement} */
function withVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, `${value}`);
  return element;
}

/** @type {(element: HTMLElement, area: Area) => HTMLElement} */
const place = (element, { x, y, width, height }) => withVariables(element, { x, y, w: width, h: height });

/** @type {(board: Board, cell: Cell) => string} */
function describeCell({ area, map, legend, things }, [x, y]) {
  const tile = legend[map[y - area.y]?.[x - area.x]] ?? "unseen";
  const here = things.filter(({ pos }) => pos[0] === x && pos[1] === y);
  return [`(${x},${y}) ${tile}`, ...here.map(({ id, about }) => `${id}: ${about}`)].join(" · ");
}

/** @param {(area?: Area) => unknown} onWindow  is told which part of a large map is worth drawing */
export function boardView(onWindow = () => {}) {
  /** @type {Cell | undefined} */
  let followed;
  /** @type {Board | undefined} */
  let shown;
  const picture = h("img", { alt: "The map. The Things tab lists what is on it.", draggable: false });
  const marks = h("div");
  const cursor = h("div", { className: "mark cursor", hidden: true });
  const map = h("div", { className: "map", hidden: true }, picture, marks, cursor);
  const caption = h("div", "caption");
  const scroller = h("div", "scroller", map);
  const zoom = iconButton("Zoom", "zoom", () => {
    zoom.ariaPressed = `${element.classList.toggle("zoomed")}`;
    keepInSight();
    onWindow(visibleArea());
  });
  scroller.onscroll = () => onWindow(visibleArea());
  const element = h("div", "board", scroller, caption, zoom);

  const cellSide = () => map.getBoundingClientRect().width / (shown?.width ?? 1);

  function visibleArea() {
    if (!shown || zoom.ariaPressed !== "true" || shown.width * shown.height < LARGE_MAP_CELLS)
      return undefined;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
    const [x, y, width, height] = [scrollLeft, scrollTop, clientWidth, clientHeight].map((pixels) =>
      Math.floor(pixels / cellSide()),
    );
    return {
      x: Math.max(0, x - MARGIN),
      y: Math.max(0, y - MARGIN),
      width: width + 2 * MARGIN,
      height: height + 2 * MARGIN,
    };
  }

  // Scrolls only when the followed cell nears an edge.
  function keepInSight() {
    if (!followed || zoom.ariaPressed !== "true") return;
    const [x, y] = followed.map((cells) => (cells + 0.5) * cellSide());
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
    const [left, top] = [x - clientWidth / 2, y - clientHeight / 2];
    if (Math.abs(left - scrollLeft) > clientWidth / 3 || Math.abs(top - scrollTop) > clientHeight / 3)
      scroller.scrollTo(left, top);
  }

  /** @param {Cell} cell */
  function follow(cell) {
    if (`${cell}` === `${followed}`) return;
    followed = cell;
    keepInSight();
  }

  /** @param {Cell | null} cell */
  function point(cell) {
    cursor.hidden = !cell;
    fill(caption, cell && shown && describeCell(shown, cell));
    if (cell) place(cursor, { x: cell[0], y: cell[1], width: 1, height: 1 });
  }
  map.onpointerleave = () => point(null);
  map.onpointermove = ({ clientX, clientY }) => {
    const box = map.getBoundingClientRect();
    const side = cellSide();
    point([Math.floor((clientX - box.left) / side), Math.floor((clientY - box.top) / side)]);
  };

  /** @type {(board: Board, wanted?: Mark[]) => void} */
  function show(board, wanted = []) {
    shown = board;
    withVariables(element, { columns: board.width, rows: board.height });
    place(picture, board.area);
    picture.src = board.picture;
    map.hidden = false;
    const onMap = wanted.filter(
      ({ cell: [x, y] }) => x >= 0 && y >= 0 && x < board.width && y < board.height,
    );
    const drawn = onMap.map(({ cell: [x, y], kind, label }) =>
      place(h("div", `mark ${kind}`, label && h("span", {}, label)), { x, y, width: 1, height: 1 }),
    );
    fill(marks, ...drawn);
  }
  return { element, show, point, follow };
}
