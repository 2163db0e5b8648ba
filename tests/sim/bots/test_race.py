import itertools
import random

from sim.bots.race import race


def run(means, play_outs, noise, seed=0):
    """Race choices whose worths have these means. The first is the holder. Returns the winner and the play-outs."""
    counter, played, lots = itertools.count(), [], random.Random(seed)

    def worths_of(choice, seeds):
        played.extend(seeds)
        return [lots.gauss(means[choice], noise) for _ in seeds]

    def fresh_seeds(count):
        return range(first := 1000 * next(counter), first + count)

    return race(0, range(1, len(means)), play_outs, fresh_seeds, worths_of, 0.5), len(played)


def test_it_finds_the_best_within_its_budget():
    results = [run([0, *[0.1] * 10, 1, *[-0.2] * 5], 800, 1, seed) for seed in range(20)]
    assert sum(winner == 11 for winner, _ in results) >= 19
    assert max(played for _, played in results) <= 800


def test_the_holder_stays_against_worse_choices_and_against_none():
    assert [run([1, 0, 0.2, 0.5], 600, 0.5)[0], run([1], 600, 1)] == [0, (0, 0)]


def test_choices_that_change_nothing_are_dropped_after_one_round():
    winner, played = run([1] * 9, 900, 0)
    assert (winner, played <= 900 / 3) == (0, True)
