from collections import Counter

import numpy as np
import pytest

from sim.core.dice import MAX_SEED, Dice, draw, roll, seed_dice


def seeded(seed, stream=0):
    dice = Dice()
    seed_dice(dice, seed, stream)
    return dice


def test_the_stream_is_sfc32_in_wrapping_32_bit_arithmetic():
    a, b, c, counter = (np.array([word], np.uint32) for word in (7, 0xDEADBEEF, 0xFFFFFFFF, 1))
    dice = Dice(7, 0xDEADBEEF, 0xFFFFFFFF, 1)
    for _ in range(200):
        result = a + b + counter
        a, b, c, counter = b ^ (b >> 9), c * 9, ((c << 21) | (c >> 11)) + result, counter + 1
        assert draw(dice) == result[0]


def chi_squared(counts, cells):
    expected = counts.total() / cells
    return sum((count - expected) ** 2 / expected for count in counts.values()) + expected * (cells - len(counts))


@pytest.mark.parametrize(("sides", "one_in_a_thousand"), [(6, 20.5), (10, 27.9)])
def test_every_face_is_as_likely(sides, one_in_a_thousand):
    dice = seeded(1)
    counts = Counter(roll(dice, sides) for _ in range(30_000))
    assert set(counts) == set(range(1, sides + 1))
    assert chi_squared(counts, sides) < one_in_a_thousand


def test_neighbouring_seeds_open_independently():
    pairs = Counter((roll(seeded(seed), 6), roll(seeded(seed + 1), 6)) for seed in range(0, 8000, 2))
    assert chi_squared(pairs, 36) < 66.6


def test_streams_and_high_bits_of_the_seed_matter():
    starts = [(1, 0), (1, 1), (1, 2), (1 + 2**32, 0), (MAX_SEED, 0)]
    assert len({draw(seeded(*start)) for start in starts}) == len(starts)
