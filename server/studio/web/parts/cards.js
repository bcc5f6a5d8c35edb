// Worlds as pictures to pick from.
import { address } from "../api.js";
import { h } from "../dom.js";
import { count, titleOf, words } from "../format.js";
/** @import { Query, WorldRow } from "../types.js" */

/** @param {Query} subject */
export function thumbnail(subject) {
  const image = h("img", { loading: "lazy", alt: "", src: address("api/thumbnail.png", subject) });
  image.onload = () => {
    const shape = image.naturalWidth / image.naturalHeight;
    image.classList.toggle("whole", shape < 1.1 || shape > 2.8); // cropping would leave too little
  };
  return h("div", "thumbnail", image);
}

/** @param {string} example */
export const exampleCard = (example) =>
  h(
    "a",
    { className: "card", href: `#/example/${example}` },
    thumbnail({ example }),
    h("h3", {}, words(example)),
  );

/** @param {WorldRow} world */
export function worldCard(world) {
  const facts = [
    `${world.width}×${world.height}`,
    world.proved ? count(world.plan_rounds, "step") : "unproved",
    world.difficulty?.level,
    world.agents > 1 && count(world.agents, "agent"),
  ];
  return h(
    "a",
    { className: "card", href: `#/world/${world.world}` },
    thumbnail({ world: world.world }),
    h("h3", {}, titleOf(world)),
    h("p", {}, facts.filter(Boolean).join(" · ")),
  );
}
