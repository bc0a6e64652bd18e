"""An OpenAI-compatible server on 127.0.0.1 that always writes one faithful sentence and one invented one."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FAITHFUL = "The island ferry will run every hour from the first of May."
INVENTED = "Captain Zbigniew Okafor said that tickets will cost 93 pounds."
ARTICLE = f"""{FAITHFUL} The council agreed to the new timetable after a winter of complaints from \
commuters.

Tickets will cost four pounds for adults and two pounds for children. Bicycles and dogs will still \
travel free of charge. Season tickets go on sale at the harbour office next week.

A second boat has been leased from a yard on the mainland. It carries twelve cars and has a heated cabin \
for ninety passengers. The old boat will be repainted in the autumn, when the crossing is quieter.

Shopkeepers on the island expect more visitors at weekends. Some residents worry about parking near the \
pier. The council has promised to count the traffic over the summer and to publish what it finds."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer({"data": [{"id": "canned"}]})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        message = {"role": "assistant", "content": f"{FAITHFUL} {INVENTED}"}
        self.answer({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]})

    def answer(self, value):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *_):
        pass


@contextmanager
def canned_chat():
    """Yield the server's URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
