"""A user's seed may have any length, and a kernel's has 64 bits."""

_PRIME = 2**64 - 59  # With a prime, every bit of a longer seed counts.


def native_seed(seed: int) -> int:
    return seed % _PRIME
