"""Bytes into text, for the files that people save."""

from json import detect_encoding
from math import inf

from charset_normalizer import from_bytes


def decoded(content: bytes) -> str:
    # A few bytes of anything make plausible UTF-16, so it is a candidate only if the file starts
    # like it. Latin-1 takes any byte, so there is always a reading.
    encodings = ["utf_8", detect_encoding(content), "cp1252", "latin_1"]
    # A sheet of digits and dashes looks nothing like prose, so no reading is too messy.
    return str(from_bytes(content, cp_isolation=encodings, threshold=inf).best())
