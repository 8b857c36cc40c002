import os
from contextlib import closing
from itertools import count, islice

import pytest

from cmtrees.core.errors import CmtreesError
from cmtrees.jobs.workers import LocalWorkers, WorkersLostError, map_in_order
from cmtrees.languages import load_pair


def test_results_come_in_order_and_little_is_read_ahead():
    numbers = count()
    with closing(LocalWorkers(2)) as workers:
        assert list(islice(map_in_order(workers, str, numbers), 50)) == [*map(str, range(50))]
        assert next(numbers) <= 55
        with pytest.raises(CmtreesError, match="unknown pair 'en-xx'"):
            list(map_in_order(workers, load_pair, ["en-xx"]))


def test_a_call_that_always_kills_its_worker_ends_the_job():
    with (
        closing(LocalWorkers(2)) as workers,
        pytest.raises(WorkersLostError, match=r"4 times.*status 9"),
    ):
        list(map_in_order(workers, os._exit, [9]))
