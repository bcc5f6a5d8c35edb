// The map: the server's picture, with marks over it and a line about the cell under the pointer.
import { fill, h, iconButton } from "../dom.js";
/** @import { Area, Board, Cell } from "../types.js" */

/** @typedef {{cell: Cell, kind: string, label?: string}} Mark */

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

export function boardView() {
  /** @type {Board | undefined} */
  let shown;
  const picture = h("img", { alt: "The map. The Things tab lists what is on it.", draggable: false });
  const marks = h("div");
  const cursor = h("div", { className: "mark cursor", hidden: true });
  const map = h("div", { className: "map", hidden: true }, picture, marks, cursor);
  const caption = h("div", "caption");
  const scroller = h("div", "scroller", map);
  const zoom = iconButton("Zoom", "zoom", () => {
    const zoomed = element.classList.toggle("zoomed");
    zoom.ariaPressed = `${zoomed}`;
    scroller.scrollTo((scroller.scrollWidth - scroller.clientWidth) / 2, (scroller.scrollHeight - scroller.clientHeight) / 2);
  });
  const element = h("div", "board", scroller, caption, zoom);

  /** @param {Cell | null} cell */
  function point(cell) {
    cursor.hidden = !cell;
    fill(caption, cell && shown && describeCell(shown, cell));
    if (cell) place(cursor, { x: cell[0], y: cell[1], width: 1, height: 1 });
  }
  map.onpointerleave = () => point(null);
  map.onpointermove = ({ clientX, clientY }) => {
    const box = map.getBoundingClientRect();
    const side = box.width / (shown?.width ?? 1);
    point([Math.floor((clientX - box.left) / side), Math.floor((clientY - box.top) / side)]);
  };

  /** @type {(board: Board, wanted?: Mark[]) => void} */
  function show(board, wanted = []) {
    shown = board;
    withVariables(element, { columns: board.width, rows: board.height });
    place(picture, board.area);
    picture.src = board.picture;
    map.hidden = false;
    const onMap = wanted.filter(({ cell: [x, y] }) => x >= 0 && y >= 0 && x < board.width && y < board.height);
    const drawn = onMap.map(({ cell: [x, y], kind, label }) =>
      place(h("div", `mark ${kind}`, label && h("span", {}, label)), { x, y, width: 1, height: 1 }),
    );
    fill(marks, ...drawn);
  }
  return { element, show, point };
}
