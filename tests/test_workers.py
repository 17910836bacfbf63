"""Tasks that are done side by side: their order, their memory, and workers that die."""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice

import pytest

from tilewalk import LimitError
from tilewalk.core.progress import Meter
from tilewalk.core.workers import processes
from tilewalk.core.workers.ordering import Workers
from tilewalk.core.workers.processes import Processes

GIB = 1 << 30


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(processes, "_WORTH_STARTING", -1)


def work(task):
    """A list stands for further tasks."""
    if isinstance(task, list):
        return ["list"], task
    if task == "die":
        os._exit(9)
    if task == "large":
        Meter(None, GIB).hold("the test", GIB - 1)
    if task == "slow":
        time.sleep(0.3)
    return [(task, os.getpid())], []


def lost(task, error):
    return task, error


def run(tasks, jobs=2, memory=GIB):
    return list(Processes(work, lost, jobs, memory).results(tasks))


def test_results_come_in_order_from_other_processes():
    found = run(["slow", 1, [2, [3, 4]], 5])
    assert [x if x == "list" else x[0] for x in found] == ["slow", 1, "list", 2, "list", 3, 4, 5]
    assert len({found[0][1], found[1][1], os.getpid()}) == 3


@pytest.mark.parametrize(
    ("tasks", "options"), [([1], {}), ([1, 2], {"jobs": 1}), ([1, 2], {"memory": GIB // 4})]
)
def test_no_process_is_started_in_vain(tasks, options):
    assert run(tasks, **options) == [(task, os.getpid()) for task in tasks]


def test_a_worker_that_dies_costs_only_its_own_task():
    tasks = ["slow", "die", 1, 2, "die", "die", 3]
    found = run(tasks)
    assert [task for task, _ in found] == tasks
    assert [isinstance(value, LimitError) for _, value in found] == [x == "die" for x in tasks]


def test_a_task_that_needs_over_its_share_of_the_memory_is_done_alone():
    found = run([1, "large", 2, 3])
    assert [(task, pid == os.getpid()) for task, pid in found][:2] == [(1, False), ("large", True)]
    assert [task for task, _ in found[2:]] == [2, 3]


def test_tasks_are_taken_only_as_they_are_needed_and_workers_end_with_the_results():
    tasks = count()
    results = Processes(work, lost, 2, GIB).results(tasks)
    pids = {pid for _, pid in islice(results, 50)}
    results.close()
    assert next(tasks) < 2100
    for pid in pids if sys.platform == "linux" else ():
        assert not os.path.exists(f"/proc/{pid}")


def test_after_ctrl_c_the_finished_results_are_still_given():
    def stuck(task):
        time.sleep(0.6 * (task == 1))
        return [task], []

    def interrupt():
        time.sleep(0.1)
        raise KeyboardInterrupt

    found = []
    with ThreadPoolExecutor(2) as executor, pytest.raises(KeyboardInterrupt):
        for result in Workers(stuck, lost, executor, interrupt).results(range(4)):
            found.append(result)
    assert found == [0, 2, 3]


def test_a_users_executor_that_breaks_gives_a_result_for_every_task():
    with ProcessPoolExecutor(1) as executor:
        found = list(Workers(work, lost, executor).results([1, "die", *range(2, 300)]))
    assert len(found) == 300 and "BrokenProcessPool" in str(found[-1][1])
