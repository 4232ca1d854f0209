// The connection to one table. It comes back by itself, and the token brings the seat with it.

const key = (table) => `bluff token ${table}`;

export const keepToken = (table, token) => localStorage.setItem(key(table), token);
export const forgetToken = (table) => localStorage.removeItem(key(table));

/** Returns the function that sends. `on` has `table`, `error`, `link` and `refused`. */
export function connect(table, on) {
  let socket;
  let failures = 0;

  function open() {
    let admitted = false;
    let refusal = null;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${table}`);
    socket.onopen = () => send({ type: "hello", token: localStorage.getItem(key(table)) });
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "seated") keepToken(table, message.token);
      if (message.type === "error" && admitted) on.error(message.message);
      if (message.type === "error" && !admitted) refusal = message;
      if (message.type === "table") {
        [admitted, failures] = [true, 0];
        on.link(true);
        on.table(message);
      }
    };
    socket.onclose = () => {
      if (refusal?.code === "wrong_token")
        forgetToken(table); // and come back to watch
      else if (refusal) return on.refused(refusal.message);
      on.link(false);
      setTimeout(open, Math.min(250 * 2 ** failures++, 5000));
    };
  }

  // Nothing is kept to send later: by then the table would have moved on.
  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    else on.error("There is no connection just now.");
  }

  open();
  return send;
}
