"""Bit operations on 32-bit words: xorshift, CRC-32, Adler-32, FNV-1a and population counts."""

MASK = 0xFFFFFFFF


def noise(count: int) -> bytearray:
    data = bytearray(count)
    x = 2463534242
    for i in range(count):
        x ^= (x << 13) & MASK
        x ^= x >> 17
        x ^= (x << 5) & MASK
        data[i] = x & 0xFF
    return data


def crc32(data: bytes) -> int:
    table = []
    for n in range(256):
        for _ in range(8):
            n = (n >> 1) ^ 0xEDB88320 if n & 1 else n >> 1
        table.append(n)
    crc = MASK
    for byte in data:
        crc = table[(crc ^ byte) & 0xFF] ^ (crc >> 8)
    return crc ^ MASK


def adler32(data: bytes) -> int:
    a, b = 1, 0
    for byte in data:
        a = (a + byte) % 65521
        b = (b + a) % 65521
    return b << 16 | a


def fnv1a(data: bytes) -> int:
    value = 0x811C9DC5
    for byte in data:
        value = ((value ^ byte) * 0x01000193) & MASK
    return value


def set_bits(data: bytes) -> int:
    count = 0
    for byte in data:
        while byte:
            byte &= byte - 1
            count += 1
    return count


def main() -> None:
    data = bytes(noise(900_000))
    print(crc32(data), adler32(data), fnv1a(data), set_bits(data))


main()
