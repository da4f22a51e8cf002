import struct

from make_jobs import record, save

fonts = [record("F", bytes([number, 5, 7])) for number in range(13)]
save("1", record("C", struct.pack("<IHB", 2**32 - 70000, 65535, 3)))
save("2", record("B", b"178000000000"))
save("3", record("I", struct.pack("<HH", 16, 9)), record("R"), record("R"))
save("4", record("V", b"\1\xdf"), record("T", b"^1" + b"." * 95))
save("5", *fonts[:12], record("S", b"\3"), fonts[12], record("C", struct.pack("<IHB", 1, 1, 1)))
