import struct
from pathlib import Path


def record(tag, payload=b""):
    body, check = tag.encode() + struct.pack("<H", len(payload)) + payload, 0x5A
    for byte in body:
        check = (check << 1 & 0xFF | check >> 7) ^ byte
    return body + bytes([check])


def save(name, *records):
    Path(f"repro/{name}.lbl").write_bytes(b"LBL2" + b"".join(records))


if __name__ == "__main__":
    fonts = [record("F", bytes([number, 8, 8])) for number in range(7)]
    save("font", fonts[0], record("S", b"\0"), *fonts[1:], record("T", b"x"))
    save("text", record("V", b"\0" + b"\xdf" * 40), record("T", b"^0^0"))
    save("rotate", record("I", struct.pack("<HH", 8, 1) + b"\x01\xff"), record("R"))
    save("barcode", record("B", b"0" * 12))
    save("serial", record("C", struct.pack("<IHB", 2**32 - 1, 2, 2)))
