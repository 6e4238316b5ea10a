import gzip

FILE = "/static/admin/css/base.css"


def test_a_static_file_is_gzipped_only_for_those_who_ask(server):
    plain = server.get(FILE)
    zipped = server.get(FILE, {"Accept-Encoding": "gzip, br"})
    assert plain.getheader("Content-Type").startswith("text/css")
    assert zipped.getheader("Content-Encoding") == "gzip"
    assert gzip.decompress(zipped.body) == plain.body
    assert len(zipped.body) < len(plain.body) / 2


def test_an_unchanged_static_file_is_not_sent_again(server):
    again = server.get(FILE, {"If-None-Match": server.get(FILE).getheader("ETag")})
    assert (again.status, again.body) == (304, b"")


def test_a_missing_static_file_is_not_found(server):
    assert server.get("/static/nothing.js").status == 404


def test_pages_are_gzipped(server):
    page = server.get("/admin/login/", {"Accept-Encoding": "gzip"})
    assert b"<form" in gzip.decompress(page.body)
