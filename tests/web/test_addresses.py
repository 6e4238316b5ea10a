import ifaddr
import pytest

from crapsgame.web import addresses


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_listening", None)


@pytest.mark.parametrize(
    ("listening", "visited", "shared"),
    [
        ("127.0.0.1", "127.0.0.1:8000", None),
        ("::1", "[::1]:8000", None),
        ("0.0.0.0", "localhost:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "0.0.0.0:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "laptop.local:8000", "http://laptop.local:8000"),
    ],
)
def test_a_link_for_friends_never_points_at_their_own_device(rf, listening, visited, shared):
    addresses.note_listening(listening, 8000)
    assert addresses.shareable_base(rf.get("/", headers={"host": visited})) == shared


def test_the_public_url_comes_first(rf, settings):
    settings.CRAPS_PUBLIC_URL = "https://craps.example.org"
    assert addresses.shareable_base(rf.get("/")) == "https://craps.example.org"


def test_the_real_network_is_offered_before_bridges_and_unplugged_cards():
    assert addresses.network_bases("0.0.0.0", 80) == [
        "http://192.168.1.20:80",
        "http://172.17.0.1:80",
        "http://169.254.3.4:80",
    ]
