// Drawing cards, which arrive as text: "AS", "10H", "JK".

import { el } from "./dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const COURT = { J: "♞", Q: "♛", K: "♚" };
const COUNTS = "no one two three four five six seven eight nine ten".split(" ");
// How far down the pips are, in per cent: those in both outer columns, and those in the middle.
const PIPS = {
  A: [[], [50]],
  2: [[], [0, 100]],
  3: [[], [0, 50, 100]],
  4: [[0, 100], []],
  5: [[0, 100], [50]],
  6: [[0, 50, 100], []],
  7: [[0, 50, 100], [25]],
  8: [
    [0, 50, 100],
    [25, 75],
  ],
  9: [[0, 33, 67, 100], [50]],
  10: [
    [0, 33, 67, 100],
    [17, 83],
  ],
};

// As a letter, where a phone would draw an emoji.
export const pipOf = (suit) => `${SUITS[suit][0]}\ufe0e`;

export const rankOf = (card) => (card === "JK" ? null : card.slice(0, -1));
export const suitOf = (card) => (card === "JK" ? null : card.at(-1));

// A button names a claim before the server has heard of it, so these words are the page's own.
const rankWord = (rank, count) => (RANKS[rank] ?? rank) + (count === 1 ? "" : "s");
export const suitWord = (suit, count) => SUITS[suit][1].slice(0, count === 1 ? -1 : undefined);
export const namedWords = ({ rank, suit }, count) =>
  rank ? rankWord(rank, count) + (suit ? ` of ${suitWord(suit, 2)}` : "") : suitWord(suit, count);
export const claimWords = (claim) =>
  `${COUNTS[claim.count] ?? `${claim.count} ×`} ${namedWords(claim, claim.count)}`;
export const cardCount = (count) => `${count} card${count === 1 ? "" : "s"}`;

export const withPips = (text) =>
  text.replace(/\b(10|[2-9AJQK])([CDHS])\b/g, (_, rank, suit) => rank + pipOf(suit));

export const back = (style) => el("div.card.back", { style });

export function face(card, tag = "div") {
  const role = tag === "div" ? "img" : null;
  const rank = rankOf(card);
  if (!rank) {
    const index = () => el("span.index", {}, [..."JOKER"].join("\n"));
    const star = el("span.court", {}, "★");
    return el(`${tag}.card.joker`, { role, ariaLabel: "joker" }, index(), index(), star);
  }
  const suit = card.at(-1);
  const pip = pipOf(suit);
  const index = () => el("span.index", {}, rank, el("small", {}, pip));
  return el(
    `${tag}.card${"DH".includes(suit) ? ".red" : ""}`,
    { role, ariaLabel: `${rankWord(rank, 1)} of ${SUITS[suit][1]}` },
    index(),
    index(),
    COURT[rank] ? el("span.court", {}, COURT[rank]) : pips(pip, ...PIPS[rank]),
  );
}

function pips(pip, outer, middle) {
  const at = (x) => (y) =>
    el(y > 50 ? "span.low" : "span", { style: { left: `${x}%`, top: `${y}%` } }, pip);
  return el("span.pips", {}, outer.map(at(0)), middle.map(at(50)), outer.map(at(100)));
}

export function fan(cards) {
  const middle = (cards.length - 1) / 2;
  const lean = (index) => (index - middle) / Math.max(middle, 3);
  const slots = cards.map((card, i) => el("div.slot", { style: { "--lean": lean(i) } }, card));
  return el("div.fan", {}, slots);
}

/** Rows of equal length, as few as will do. */
export function fans(cards, most) {
  const count = Math.ceil(cards.length / most);
  const size = Math.ceil(cards.length / count);
  return Array.from({ length: count }, (_, row) => fan(cards.slice(row * size, (row + 1) * size)));
}
