// What everybody sees: the seats, the pile, the claim, a call's cards and the places.

import { back, cardCount, claimWords, face, fan, fans, rankWord, withPips } from "./cards.js";
import { $, draw, el } from "./dom.js";

const name = (seats, seat) => el("bdi", {}, seats[seat].name);
const ordinal = (place) => place + (["st", "nd", "rd"][place - 1] ?? "th");

/** One of the library's sentences, with a name for "Seat 2" and a pip for the S of "7S". */
export function named(sentence, seats) {
  return sentence.split(/([Ss]eat \d+)/).map((part, index) => {
    const seat = Number(part.slice(5));
    return index % 2 && seats[seat] ? name(seats, seat) : withPips(part);
  });
}

export function drawFelt(room) {
  const { seats, view } = room;
  // Your seat is at the bottom, and the others follow clockwise over the top.
  const [own, ...others] = seats.map((_, step) => ((room.you ?? 0) + step) % seats.length);
  $("own-seat").replaceChildren(plate(room, own));
  $("seats").replaceChildren(
    ...others.map((seat, index) => {
      const angle = Math.PI * (1.14 - (1.28 * (index + 0.5)) / others.length);
      return plate(room, seat, { "--x": Math.cos(angle), "--y": Math.sin(angle) });
    }),
  );
  if (!view) return;

  const { table } = view;
  const call = view.events.find((event) => event.type === "called");
  const fresh = table.claims.at(-1)?.count ?? 0;
  draw($("pile"), [call, table.pile_size, table.claims_made, table.outcome], () =>
    call ? turnedUp(call) : !table.outcome && pile(table.pile_size, fresh),
  );
  draw($("claim"), [call, table.claim, table.claims, table.leading, table.outcome], () => {
    if (table.outcome) return places(seats, table.outcome);
    return call ? verdict(seats, call) : latestClaim(seats, table);
  });
}

function plate({ seats, view, timers, you, host }, seat, style = {}) {
  const player = seats[seat];
  const table = view?.table;
  const size = table?.hand_sizes[seat] ?? 0;
  const timer = timers?.find((timer) => timer.seat === seat);
  const detail = table ? cardCount(size) : player ? (seat === host ? "host" : "ready") : "or a bot";
  const badge = badgeOf(player, table, seat);
  const node = el(
    "div.seat",
    { style: { ...style, "--hue": (seat * 67 + 20) % 360 } },
    seat !== you && fan(Array.from({ length: Math.min(size, 7) }, () => back())),
    el(
      "div.plate",
      {},
      el("span.avatar", {}, player ? [...player.name][0].toUpperCase() : "?"),
      el("span.name", { title: player?.name ?? "" }, player ? name(seats, seat) : "A friend"),
      el("span.detail", {}, detail, player?.bot && " · bot", seat === you && " · you"),
      timer && countdown(timer),
    ),
    badge && el("span.badge", {}, badge),
  );
  node.classList.toggle("on-turn", table?.turn === seat);
  node.classList.toggle("empty", !player);
  return node;
}

function badgeOf(player, table, seat) {
  if (table?.resigned.includes(seat)) return "left";
  if (table?.places[seat]) return ordinal(table.places[seat]);
  if (player && !player.bot && !player.online) return "away";
  if (table?.passed.includes(seat) || table?.locked_out.includes(seat)) return "passed";
  const open = table?.claim && table.claim.seat !== seat;
  return open && !table.undecided.includes(seat) && "lets it stand";
}

function countdown({ seconds, left }) {
  const bar = el("span.countdown");
  bar.animate({ scale: [`${left / seconds} 1`, "0 1"] }, { duration: left * 1000, fill: "both" });
  return bar;
}

function pile(size, fresh) {
  const shown = Math.min(size, 24);
  const cards = Array.from({ length: shown }, (_, index) => {
    const n = size - shown + index; // so that each card stays where it fell
    const card = back({
      rotate: `${((n * 47 + 28) % 70) - 35}deg`,
      translate: `${((n * 29 + 18) % 36) - 18}% ${((n * 13) % 14) - 7}%`,
    });
    card.classList.toggle("fresh", n >= size - fresh);
    return card;
  });
  return el("div.heap", {}, cards, size > 0 && el("span.size", { title: "In the pile" }, size));
}

function turnedUp({ shown, truthful, claim }) {
  const cards = shown.map((card) => face(card));
  const forced = shown.length ? "Shown" : `No ${rankWord(claim.rank, 1)}`;
  const stamp = truthful === null ? forced : truthful ? "True" : "A lie!";
  return el(
    cards.length > 5 ? "div.turned-up.many" : "div.turned-up",
    {},
    fans(cards, 7),
    el((truthful ?? shown.length) ? "span.stamp.true" : "span.stamp", {}, stamp),
  );
}

function verdict(seats, { seat, kind, claim, loser }) {
  return [
    el("p", {}, name(seats, seat), ` ${kind}s `, name(seats, claim.seat), "’s"),
    el("strong", {}, claimWords(claim)),
    el("p", {}, name(seats, loser), " loses the call"),
  ];
}

function latestClaim(seats, table) {
  const claim = table.claims.at(-1);
  if (table.leading || !claim) return el("p", {}, "A new round");
  return [
    el("p", {}, name(seats, claim.seat), table.claim ? " claims" : " claimed"),
    el(table.claim ? "strong" : "strong.closed", {}, claimWords(claim)),
    claim.final && el("p.last", {}, "and has no cards left!"),
  ];
}

function places(seats, { places, winner }) {
  const order = [...seats.keys()].sort((a, b) => (places[a] ?? 1.5) - (places[b] ?? 1.5));
  const line = (seat) =>
    el("li", {}, el("span", {}, places[seat] ? ordinal(places[seat]) : "–"), name(seats, seat));
  return el(
    "div.places",
    {},
    el("h2", {}, winner === null ? "Nobody wins" : [name(seats, winner), " wins"]),
    el("ol", {}, order.map(line)),
  );
}
