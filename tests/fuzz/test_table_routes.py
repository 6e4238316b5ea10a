"""No request to a table's routes is a server error."""

import http.client
import random
import re
from collections import Counter
from urllib.parse import quote

from tests.fuzz.mangling import NUMBERS, SCALE, SEED, TEXTS
from tests.support.client import PATIENCE_SECONDS, Client, Visitor

REQUESTS = 400 * SCALE
ROUTES = ("", "join/", "join/", "join/", "layout/", "proofs/", "odds/", "invite/", "standings/")
_FORM = "application/x-www-form-urlencoded"
_CONTENT_TYPES = (
    *("application/json", "text/plain", "", f"{_FORM}; charset=utf-16", f"{_FORM}; charset=none"),
    *("multipart/form-data", "multipart/form-data; boundary=x", "multipart/form-data; boundary="),
)
_HEADERS = ("Accept", "Accept-Encoding", "Cookie", "Host", "Origin", "Referer", "If-None-Match")
_A_FILE = (
    b'--x\r\nContent-Disposition: form-data; name="name"; filename="a"\r\n\r\nAnn\r\n--x--\r\n'
)


def odd(chance):
    """Percent-encoded, and not always UTF-8."""
    if chance.random() < 0.1:
        return quote(chance.randbytes(5), safe="")
    return quote(str(chance.choice(TEXTS + NUMBERS))[:3000], safe="", errors="surrogatepass")


def any_request(chance, code, visitor):
    route = chance.choice(ROUTES)
    typed = chance.choice((code, code, code, code, code.lower(), odd(chance), code + odd(chance)))
    path = f"/t/{typed}/{route}"
    if chance.random() < 0.5:
        path += f"?{chance.choice(('before', 'page', 'name', odd(chance)))}={odd(chance)}"
    method = "POST" if route == "join/" else "GET"
    if chance.random() < 0.15:
        method = chance.choice(("GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"))
    headers = visitor.headers | {"X-CSRFToken": visitor.cookies["csrftoken"], "Content-Type": _FORM}
    headers["Accept"] = chance.choice(("text/html", "application/json"))
    body = f"name={odd(chance)}".encode()
    if chance.random() < 0.2:
        headers["Content-Type"] = chance.choice(_CONTENT_TYPES)
        body = chance.choice((body, _A_FILE, _A_FILE[:60], b"a=1&" * 2000, chance.randbytes(50)))
    if chance.random() < 0.2:
        value = chance.choice((odd(chance), f"sessionid={odd(chance)}", "http://[", "é"))
        headers[chance.choice(_HEADERS)] = value
    return method, path, body if method in ("POST", "PUT") else None, headers


def status_of(server, request):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
    try:
        connection.request(*request)
        response = connection.getresponse()
        response.read()
        return response.status
    finally:
        connection.close()


async def test_no_request_is_a_server_error(target):
    chance, statuses, code = random.Random(SEED), Counter(), target.table(seats=12)
    async with await Client.join(target.url, code, "Ann") as ann:
        await ann.do("bet", spot="pass", cents=500)
        await ann.throw()
    stranger, failures = Visitor({"csrftoken": ann.visitor.cookies["csrftoken"]}), []

    for _ in range(REQUESTS):
        request = any_request(chance, code, chance.choice((ann.visitor, stranger)))
        status = status_of(target, request)
        statuses[status] += 1
        if status >= 500:
            method, path, body, headers = request
            failures.append((method, path[:80], body and body[:80], str(headers)[-200:]))

    assert failures == []
    # Django logs a bad Host or an oversized form as a security error, and answers 400.
    assert re.findall(r" ERROR (?!django\.security\.).*", target.output) == []
    assert statuses.keys() >= {200, 302, 400, 404, 405}
    target.craps("audit")
