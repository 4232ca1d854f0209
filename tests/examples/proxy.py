"""A line to the server, on 127.0.0.1, that a test can cut."""

import contextlib
import socket
import threading


class Line:
    """One connection. A direction that is `lost` swallows all, even the news of a close."""

    def __init__(self, near, far, lost):
        self.ends, self.lost = (near, far), set(lost)
        for direction, ends in ("up", (near, far)), ("down", (far, near)):
            threading.Thread(target=self._carry, args=(direction, *ends), daemon=True).start()

    def _carry(self, direction, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if direction not in self.lost:
                    sink.sendall(data)
        if direction not in self.lost:
            self.close()

    def close(self):
        for end in self.ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Proxy:
    def __init__(self, port):
        self.port, self.lines, self.lost, self.refused = port, [], (), False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}/"
        self.lock = threading.Lock()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                with self.lock:
                    if self.refused:
                        near.close()  # before it is a line, which would carry a request at once
                    else:
                        far = socket.create_connection(("127.0.0.1", self.port))
                        self.lines.append(Line(near, far, self.lost))

    def lose(self, *directions):
        """Silently drop all that goes "up" to the server, or "down" from it."""
        with self.lock:
            self.lost = directions
            for line in self.lines:
                line.lost.update(directions)

    def cut(self):
        """Close every connection, and each new one too."""
        with self.lock:
            self.refused = True
            for line in self.lines:
                line.close()

    def mend(self):
        """New connections work again. Those that were harmed stay so."""
        with self.lock:
            self.lost, self.refused = (), False

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()
