// The table page. Each message from the server describes the whole room, and is simply drawn.

import { rankWord } from "./cards.js";
import { $, draw, el } from "./dom.js";
import { drawFelt, named } from "./felt.js";
import { drawHand } from "./hand.js";
import { connect } from "./link.js";

let room;
let toastTimer;

const send = connect(location.pathname.split("/").at(-1), {
  table: drawRoom,
  error: toast,
  link: (up) => ($("link-state").textContent = up ? "" : "Reconnecting…"),
  refused(reason) {
    $("link-state").textContent = "";
    $("prompt").replaceChildren(`${reason} `, el("a", { href: "/" }, "Open a new table"));
  },
});

// With `turn_id`, the server can tell a move that was meant for a moment that has passed.
const act = (action) => send({ type: "act", action, turn_id: room.turn_id });

function drawRoom(message) {
  room = message;
  const { view, seats, you, host, log = [], sheet } = room;
  const playing = view && !view.table.outcome && view.table.seats_in.includes(you);
  const awaited = room.timers?.some((timer) => timer.seat === you) ?? false;
  $("waiting").hidden = Boolean(view);
  $("sit").hidden = you !== null || !seats.includes(null);
  $("deal").hidden = you === null || you !== host;
  $("leave").hidden = view ? !playing : you === null;
  $("prompt").replaceChildren(...named(prompt(room), seats));
  $("prompt").classList.toggle("yours", awaited);
  document.title = awaited ? "Over to you · Bluff" : "Bluff";
  draw($("sheet"), sheet, () => sheet.map((line) => el("li", {}, line)));
  draw($("log"), log, () => log.map((line) => el("li", {}, named(line, seats))).reverse());
  drawFelt(room);
  if (view) drawHand(view, act);
}

function prompt({ view, you, host, seats }) {
  if (!view && you === null)
    return seats.includes(null) ? "Take a seat, or just watch." : "Watching.";
  if (!view && you === host)
    return "Send your friends the link. Bots take the seats that are left.";
  if (!view) return `Waiting for seat ${host} to deal.`;
  const { legal, table } = view;
  if (table.outcome) return "The game is over.";
  if (legal.ranks.length) {
    const ranks = legal.ranks.map((rank) => rankWord(rank, 2));
    const owed = ranks.length > 3 ? "the rank of your choice" : ranks.join(" or ");
    const sneak = legal.extra ? ` You may sneak in ${legal.extra} more.` : "";
    return `${table.leading ? "Your lead" : "Your turn"}: claim ${owed}.${sneak}`;
  }
  if (legal.can_pass) return "Your turn.";
  if (legal.can_allow) return `Is seat ${table.claim.seat} telling the truth?`;
  return `${you === null ? "You are watching. " : ""}Waiting for seat ${table.to_act}.`;
}

function toast(message) {
  $("toast").replaceChildren(...named(message, room?.seats ?? []));
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 4000);
}

$("link").value = location.origin + location.pathname;
$("copy").onclick = async () => {
  $("link").select();
  await navigator.clipboard?.writeText($("link").value); // not there on plain HTTP from elsewhere
  if (navigator.clipboard) $("copy").textContent = "Copied";
};
$("sit").onsubmit = (event) => {
  event.preventDefault();
  send({ type: "sit", name: $("name").value });
};
$("deal").onclick = () => send({ type: "deal" });
$("show-rules").onclick = () => $("rules").showModal();
$("leave").onclick = () => {
  if (!room.view) send({ type: "stand" });
  else if (confirm("Give up this game?")) act({ type: "resign", seat: room.you });
};
