"""The other end of an alert."""

from http.server import BaseHTTPRequestHandler

from claimstream.web.alerts import Watch

KEY = b"0123456789abcdef"


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


def make_round(site):
    watch = Watch(site.ledger.database, "desk")
    watch.look()
    while watch.deliver_one():
        pass
