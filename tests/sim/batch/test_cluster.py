"""A real dask cluster, of a scheduler and two worker processes on 127.0.0.1."""

import os
import signal
import socket

import attrs
import distributed
import pytest

from sim import InputError, load_scenario, run_batch
from tests.benchkit import interrupted

DUEL = load_scenario("iridium-duel")


@pytest.mark.compiled
def test_every_way_of_running_gives_the_same_csv(tmp_path, monkeypatch):
    def batch(name, **how):
        summary = run_batch(DUEL, battles=600, seed=5, engine="compiled", out=tmp_path / name, **how)
        return attrs.evolve(summary, seconds=0), (tmp_path / name).read_bytes()

    def kill_one(stage, done):
        if done and not killed_at:
            os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
            killed_at.append(done)

    one, killed_at = batch("one", jobs=1), []
    assert batch("two", jobs=2) == one
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, local_directory=tmp_path, **local) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        address, victim = cluster.scheduler_address, min(client.run(os.getpid).values())
        assert address.startswith("tcp://127.0.0.1:")
        assert interrupted(DUEL, tmp_path / "resumed", 100, battles=600, seed=5, engine="compiled") < 600
        assert batch("resumed", resume=True, scheduler=address) == one

        searched = {"scenario": DUEL, "battles": 2, "seed": 0, "bots": {"Tsarist": "admiral:0.05"}}
        assert run_batch(**searched, scheduler=address).units == run_batch(**searched, jobs=1).units

        ground = {"scenario": load_scenario("twilight-10-2"), "battles": 2, "seed": 0, "turns": 4}
        assert run_batch(**ground, scheduler=address).units == run_batch(**ground, jobs=1).units
        with monkeypatch.context() as patch:
            patch.setattr("sim.batch.cluster.edition", lambda: "another")
            with pytest.raises(InputError, match="another version of Jumppoint"):
                run_batch(**ground, scheduler=address)

        assert batch("killed", scheduler=address, progress=kill_one) == one
        assert (killed_at[0] < 100, victim in client.run(os.getpid).values()) == (True, False)


def test_no_scheduler_is_bad_input(monkeypatch):
    monkeypatch.setattr("sim.batch.cluster.SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{unheard.getsockname()[1]}", "127.0.0.1", " "):
            with pytest.raises(InputError, match=r"such as tcp://127\.0\.0\.1:8786"):
                run_batch(DUEL, battles=1, scheduler=address)
