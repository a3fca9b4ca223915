"""Small images in every encoding that a map may have, and headers that claim other sizes."""

import struct
import zlib

WIDTH, HEIGHT = 5, 3


def noise(length):
    return bytes(index * 85 % 256 for index in range(length))


def png(size, colour, depth, interlaced):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    bits = depth * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour]
    rows = b"".join(bytes([y + 1]) + noise((WIDTH * bits + 7) // 8) for y in range(HEIGHT))
    extra = {
        0: chunk(b"tRNS", bytes(2)),
        2: chunk(b"iCCP", b"p\0\0" + zlib.compress(noise(40))),
        3: chunk(b"PLTE", noise(3 << min(depth, 4))) + chunk(b"tRNS", noise(2)),
    }
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">2I5B", *size, depth, colour, 0, 0, interlaced))
        + extra.get(colour, b"")
        # Without compression, a mutation changes a pixel or a filter, and not all that follows.
        + chunk(b"IDAT", zlib.compress(bytes(200) if interlaced else rows, 0))
        + chunk(b"IEND", b"")
    )


def bmp(size, depth, compression):
    table = noise(4 << depth) if depth <= 8 else b""
    pixels = noise((WIDTH * depth + 31) // 32 * 4 * HEIGHT)
    if compression in (1, 2):
        pixels = bytes([WIDTH, 1, 0, 0] * HEIGHT + [0, 1])
    if compression == 3:
        table = struct.pack("<3I", 0xF800, 0x07E0, 0x001F)
    info = struct.pack("<I2i2H6I", 40, *size, 1, depth, compression, len(pixels), 0, 0, 0, 0)
    start = 14 + len(info) + len(table)
    return b"BM" + struct.pack("<3I", start + len(pixels), 0, start) + info + table + pixels


def jpeg(size, channels, progressive):
    def segment(marker, data):
        return bytes([0xFF, marker]) + struct.pack(">H", len(data) + 2) + data

    def scan(names, first, last):
        parts = b"".join(bytes([name, 0]) for name in names)
        return segment(0xDA, bytes([len(names)]) + parts + bytes([first, last, 0])) + bytes(8)

    names = range(1, channels + 1)
    frame = struct.pack(">B2HB", 8, size[1], size[0], channels)
    frame += b"".join(bytes([name, 0x22 if name == 1 else 0x11, 0]) for name in names)
    return (
        b"\xff\xd8"
        + segment(0xDB, bytes([0] + [8] * 64))
        + segment(0xC2 if progressive else 0xC0, frame)
        + segment(0xC4, bytes([0x00, 0, 0, 0, 12] + [0] * 12 + list(range(12))))
        + segment(0xC4, bytes([0x10, 0, 2, 2] + [0] * 13 + [0x00, 0x01, 0xF0, 0x23]))
        + (scan(names, 0, 0) + scan([1], 1, 63) if progressive else scan(names, 0, 63))
        + b"\xff\xd9"
    )


def pnm(size):
    cells, sides = WIDTH * HEIGHT, b"%d %d" % size
    yield b"P1\n# a comment\n%s\n%s" % (sides, b"0 1 0 " * WIDTH)
    yield b"P4 %s\n%s" % (sides, noise(HEIGHT))
    for most, length in [(255, cells), (65535, 2 * cells)]:
        yield b"P2 %s %d\n%s" % (sides, most, b"0 205 254 " * WIDTH)
        yield b"P3 %s %d\n%s" % (sides, most, b"0 205 254 " * cells)
        yield b"P5 %s %d\n%s" % (sides, most, noise(length))
        yield b"P6 %s %d\n%s" % (sides, most, noise(3 * length))
        header = b"P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL %d\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
        yield header % (*size, most) + noise(4 * length)


def every_kind():
    for size in [(WIDTH, HEIGHT), (4096, 1), (65535, 65535)]:
        yield from pnm(size)
        for colour, depth in [(0, 1), (0, 8), (0, 16), (2, 8), (3, 4), (4, 8), (6, 8), (6, 16)]:
            yield from (png(size, colour, depth, interlaced) for interlaced in (0, 1))
        for depth, compression in [(1, 0), (4, 2), (8, 0), (8, 1), (16, 3), (24, 0), (32, 0)]:
            yield bmp(size, depth, compression)
        for channels in (1, 3, 4):
            yield from (jpeg(size, channels, progressive) for progressive in (False, True))
