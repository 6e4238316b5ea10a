import pytest

from crapsgame.lab.decoding import decoded

TEXTS = [
    "",
    "Dé 1;Dé 2\r\n1;2\r\n3;4\r\n6;6\r\n",
    "3×5\n2×3\n",
    "Würfel\n2×4",
    "Our “dice”\n" + "3–4\n6–1\n2–2\n" * 20,
    'format = 1\ntitle = "José’s €5 system"\n',
    "Total\n" + "7\n" * 50_000 + "# Größe",
]


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: ascii(text[:12]))
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_what_editors_and_spreadsheets_save_reads_back(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_another_encoding_costs_only_its_accents():
    throws = "1,2\r3,4\r" * 5
    text = decoded(f"Première,Deuxième\r{throws}".encode("mac_roman"))
    assert text.startswith("Premi")
    assert text.endswith(f"me\r{throws}")
