// Your cards and your buttons. What is on offer comes from `view.legal`, never from a rule here.

import { claimWords, face, fans, rankOf } from "./cards.js";
import { $, draw, el } from "./dom.js";
import { words } from "./form.js";

const narrow = matchMedia("(max-width: 760px)");
let picked = new Set(); // positions in the hand, since two packs have equal cards
let wanted = {}; // the rank and the count, once the player has chosen them
let latest;

narrow.onchange = () => latest && drawHand(...latest);

export function drawHand(view, act) {
  const over = Boolean(view.table.outcome);
  const newHand = String(view.hand) !== String(latest?.[0].hand);
  // A click that was on its way to follow a claim must not lead the next round with those cards.
  const newRound = view.table.leading && !latest?.[0].table.leading;
  if (over || newHand || newRound) [picked, wanted] = [new Set(), {}];
  latest = [view, act];
  draw($("hand"), [view.hand, over, narrow.matches], () =>
    fans(view.hand.map(pickable), narrow.matches ? 13 : 26),
  );
  drawControls();
}

function pickable(card, position) {
  const button = face(card, "button");
  button.onclick = () => {
    if (!picked.delete(position)) picked.add(position);
    drawControls();
  };
  return button;
}

/** The play that the picked cards make, and the counts that it could claim. */
function proposal({ seat, hand, legal }) {
  const cards = [...picked].map((position) => hand[position]);
  const counts = cards
    .map((_, index) => index + 1)
    .filter((count) => count >= legal.min_count && count <= legal.max_count)
    .filter((count) => cards.length - count <= legal.extra);
  const liked = [wanted.rank, ...cards.map(rankOf)].find((rank) => legal.ranks.includes(rank));
  const count = counts.includes(wanted.count) ? wanted.count : counts.at(-1);
  return { counts, play: { type: "play", seat, cards, rank: liked ?? legal.ranks[0], count } };
}

function drawControls() {
  const [view] = latest;
  const { seat, legal, table } = view;
  const { counts, play } = proposal(view);
  const cards = $("hand").querySelectorAll(".card");
  cards.forEach((card, position) => (card.ariaPressed = picked.has(position)));
  draw($("choices"), [legal.ranks, counts, play], () => [
    chips("Rank", "rank", legal.ranks, play.rank),
    chips("Count", "count", counts, play.count),
  ]);

  const button = (style, label, action) =>
    el(`button${style}`, { disabled: !action, onclick: () => latest[1](action) }, label);
  const span = [...new Set([legal.min_count, legal.max_count])].join(" to ");
  draw($("buttons"), [legal, legal.ranks.length && play, table.claim, table.outcome], () => [
    legal.ranks.length > 0 &&
      (play.count
        ? button(".primary", `Claim ${claimWords(play)}`, play)
        : button(".primary", `Pick ${span} card${legal.max_count === 1 ? "" : "s"}`)),
    legal.can_pass && button("", "Pass", { type: "pass", seat }),
    legal.can_allow &&
      button("", "Let it stand", { type: "allow", seat, claim: table.claim.number }),
    legal.calls.map((call) => button(".danger", words(call.type), call)),
    table.outcome && el("a.button.primary", { href: "/" }, "New table"),
  ]);
}

function chips(label, key, values, current) {
  const choose = (value) => {
    wanted[key] = value;
    drawControls();
    $("choices").querySelector(`[aria-label="${label}"] [aria-pressed="true"]`).focus();
  };
  const chip = (value) =>
    el("button", { ariaPressed: value === current, onclick: () => choose(value) }, value);
  const group = { role: "group", ariaLabel: label };
  return values.length > 1 && el("div.row", group, el("span", {}, label), values.map(chip));
}
