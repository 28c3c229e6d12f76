"""The mock's Xet store. It puts files together again from what the real client sends.

The layouts are those of the Xet protocol's specification, for uncompressed chunks.
"""

import struct

RECORD = struct.Struct("<32s4I")
END = b"\xff" * 32
HAS_VERIFICATION, HAS_SHA256 = 1 << 31, 1 << 30


def hash_text(raw):
    return "".join(f"{word:016x}" for word in struct.unpack("<4Q", raw))


class XetStore:
    def __init__(self):
        self.xorbs = {}

    def add_xorb(self, name, body):
        """Each chunk follows eight bytes: a version, its size, its compression and its full size."""
        chunks, at = [], 0
        while at < len(body) and body[at] == 0:
            size = int.from_bytes(body[at + 1 : at + 4], "little")
            assert body[at + 4] == 0, "the chunk is compressed"
            chunks.append(body[at + 8 : at + 8 + size])
            at += 8 + size
        self.xorbs[name] = chunks

    def files_in(self, shard):
        """Each file's hash and bytes. After its header, a shard lists each file's ranges of chunks."""
        records = RECORD.iter_unpack(shard[RECORD.size : len(shard) // RECORD.size * RECORD.size])
        for name, flags, count, _, _ in records:
            if name == END:
                return
            ranges = [next(records) for _ in range(count)]
            for _ in range(count * bool(flags & HAS_VERIFICATION) + bool(flags & HAS_SHA256)):
                next(records)
            parts = (self.xorbs[hash_text(xorb)][start:end] for xorb, _, _, start, end in ranges)
            yield hash_text(name), b"".join(chunk for part in parts for chunk in part)
