"""A loopback TCP relay between a browser and its server, which can be slow or silently lose everything."""

import socket
import threading
import time
from contextlib import suppress

from tests.server.serving import at


class WiFi:
    """Each chunk takes `delay` seconds. While it is down, nothing passes and nobody is told."""

    def __init__(self, server):
        self.delay, self._port, self._sockets = 0, server.port, []
        self._up = threading.Event()
        self._up.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def here(self, link):
        return at(f"http://127.0.0.1:{self._listener.getsockname()[1]}", link)

    def fail(self):
        self._up.clear()

    def recover(self):
        """What was sent meanwhile arrives after all, as it does when TCP sends it again."""
        self._up.set()

    def close(self):
        self.recover()
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += ends
                for source, sink in (ends, ends[::-1]):
                    threading.Thread(target=self._pass, args=(source, sink), daemon=True).start()

    def _pass(self, source, sink):
        with suppress(OSError):
            while chunk := source.recv(2**16):
                time.sleep(self.delay)
                self._up.wait()
                sink.sendall(chunk)
            self._up.wait()
            sink.shutdown(socket.SHUT_WR)
