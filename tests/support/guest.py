"""A guest who uses only the documented HTTP and socket protocol of a running casino."""

import json
import secrets
from http.cookiejar import CookieJar
from urllib import request
from urllib.parse import urlencode

from websockets.sync.client import connect

PATIENCE_SECONDS = 60


class Guest:
    """Joins when made. Inside `with`, holds a socket and follows the table in `state`."""

    def __init__(self, url, code, name, tls=None):
        self.url, self.code, self.tls = url, code, tls
        self.cookies = CookieJar()
        self.browser = request.build_opener(
            request.ProxyHandler({}),
            request.HTTPCookieProcessor(self.cookies),
            request.HTTPSHandler(context=tls),
        )
        self.page = self.fetch(f"/t/{code}/").decode()
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        self.fetch(f"/t/{code}/join/", {"name": name, "csrfmiddlewaretoken": token})

    def __enter__(self):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)
        self.socket = connect(
            f"ws{self.url.removeprefix('http')}/ws/t/{self.code}/",
            origin=self.url,
            additional_headers={"Cookie": cookies},
            ssl=self.tls,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            max_queue=None,
        ).__enter__()
        self.state = self.until("snapshot")
        return self

    def __exit__(self, *_):
        self.socket.close()

    def fetch(self, path, form=None):
        data = form and urlencode(form).encode()
        asked = request.Request(self.url + path, data, {"Origin": self.url})
        with self.browser.open(asked, timeout=PATIENCE_SECONDS) as response:
            return response.read()

    def until(self, *kinds):
        """The next frame of one of these types, within a minute's heartbeats."""
        heartbeats = 0
        while heartbeats < 12:
            frame = json.loads(self.socket.recv(PATIENCE_SECONDS))
            if frame["type"] in kinds:
                return frame
            if frame["type"] == "heartbeat":
                heartbeats += 1
                self.socket.send(json.dumps({"type": "seen", "seq": frame["seq"]}))
        raise TimeoutError(f"No {kinds} frame came")

    def do(self, kind, **keys):
        command = {"type": kind, "id": secrets.token_hex(8), "roll": self.state["roll"], **keys}
        self.socket.send(json.dumps(command))
        answer = self.until("ack", "refused")
        assert answer["type"] == "ack", answer
        return answer

    def throw(self):
        self.do("throw", seed=secrets.token_hex(8))
        thrown = self.until("throw")
        self.state |= thrown | {"roll": thrown["roll"] + 1}
        return thrown

    def play_round(self, cents=1000):
        """Plays a pass line bet to its end, checks the payout, and returns the throws."""
        before = self.state["me"]["bankroll"]
        self.do("bet", spot="pass", cents=cents)
        throws = [self.throw()]
        while throws[-1]["point"]:
            throws.append(self.throw())
        last, me = sum(throws[-1]["dice"]), throws[-1]["me"]
        won = last in (7, 11) if len(throws) == 1 else last != 7
        assert me["bankroll"] + sum(me["bets"].values()) == before + (cents if won else -cents)
        if me["bets"]:
            self.state["me"] = self.do("take_down", spot="pass")["me"]
        return throws
