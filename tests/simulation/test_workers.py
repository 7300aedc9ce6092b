import multiprocessing
import socket
import tracemalloc
from dataclasses import replace

import pytest
from distributed import LocalCluster

from roundkeeper import InputError, simulate
from roundkeeper.simulation import workers
from roundkeeper.simulation.runs import Simulation, prepared
from roundkeeper.simulation.workers import Workers
from tests.simulation.kit import ANN, BO, SCHEDULER_ON_LOOPBACK, duel


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(workers, "CREATURES_IN_A_BATCH", 30)


@pytest.fixture(scope="module")
def alone():
    return simulate("ford-2e", 60, seed=9, jobs=1)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_gives_the_same_report_however_it_starts(method, alone, monkeypatch):
    context = multiprocessing.get_context(method)
    monkeypatch.setattr(multiprocessing, "get_context", lambda name=None: context)

    assert simulate("ford-2e", 60, seed=9, jobs=3) == alone
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("width", [1, 2, 61])
@pytest.mark.parametrize("fights", [1, 2, 19, 1000])
def test_batches_hold_every_fight_once_and_begin_and_end_small(fights, width):
    batches = list(workers.batches(fights, 20, width))

    assert [number for batch in batches for number in batch] == list(range(1, fights + 1))
    assert (len(batches[0]), len(batches[-1])) == (1, 1)
    assert max(map(len, batches)) <= 20


def test_another_seed_gives_another_report(alone):
    assert simulate("ford-2e", 60, seed=10, jobs=1).creatures != alone.creatures


def test_a_cluster_gives_the_same_report_though_a_worker_is_killed(alone):
    run = Simulation(prepared("ford-2e", None, None), 60, 9)
    with LocalCluster(n_workers=2, threads_per_worker=1, **SCHEDULER_ON_LOOPBACK) as cluster:
        victim, killed_at = cluster.workers[0].process.process._process, None
        for _ in run.play(Workers(scheduler=cluster.scheduler_address)):
            if run.played and killed_at is None:
                killed_at = run.played
                victim.kill()
        victim.join(10)
        assert victim.exitcode not in (None, 0)

    assert killed_at < 20
    assert run.report() == alone


def test_a_scheduler_that_is_idle_or_gone_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with LocalCluster(n_workers=0, **SCHEDULER_ON_LOOPBACK) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(InputError, match=f"the scheduler at '{address}' has no workers"):
            simulate("ford-2e", 1, scheduler=address)

    with pytest.raises(InputError, match=f"no Dask scheduler answers at '{address}'"):
        simulate("ford-2e", 1, scheduler=address)


@pytest.mark.parametrize("address", ["127.0.0.1:{}", "http://127.0.0.1:{}", "tcp://127.0.0.1:port"])
def test_an_address_that_is_mistyped_or_no_schedulers_is_named(address, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with (
        socket.create_server(("127.0.0.1", 0)) as mute,
        pytest.raises(InputError, match="no Dask scheduler answers"),
    ):
        simulate("ford-2e", 1, scheduler=address.format(mute.getsockname()[1]))


def test_a_worker_process_that_dies_is_reported_and_not_waited_for():
    run = Simulation(prepared("ford-2e", None, None), 100_000, 1)
    batches = run.play(Workers(jobs=2))
    next(batches)

    multiprocessing.active_children()[0].kill()

    with pytest.raises(InputError, match="the worker processes could not play"):
        list(batches)


def test_tactics_that_cannot_be_sent_to_other_processes_say_so():
    with pytest.raises(InputError, match="cannot go to another process"):
        simulate("ford-2e", tactics={"party": lambda view, name: None}, jobs=2)


def test_memory_does_not_grow_with_the_number_of_fights(tmp_path):
    scenario = prepared(duel(tmp_path, "2e", replace(ANN, hp=1), replace(BO, hp=1)), None, None)

    def peak(fights):
        tracemalloc.start()
        Simulation(scenario, fights, 1).finish(Workers(jobs=2))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(30)
    # Keeping even the smallest record of each further fight would take 100 kB.
    assert peak(1200) < peak(200) + 50_000
