"""Runs shards on a Dask cluster."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, as_completed, get_worker

from morphloom.errors import MorphloomError
from morphloom.text.shards.shards import Job, Shard, run_shard

CONNECT_SECONDS = 10


class _Delivery(WorkerPlugin):  # type: ignore[misc]
    """Dask sends a plug-in to each worker once, also to one that joins later."""

    def __init__(self, job: Job) -> None:
        self.job = job


def _run(delivery: str, shard: Shard) -> None:
    run_shard(get_worker().plugins[delivery].job, shard)


def run_on_cluster(job: Job, shards: Sequence[Shard], address: str) -> Iterator[None]:
    """Yields as each shard is finished. Dask gives the shards of a worker that dies to the others."""
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MorphloomError(f"no Dask scheduler answers at {address} ({error}). Check --scheduler.") from None
    delivery = f"morphloom-{os.urandom(8).hex()}"
    with client:
        client.register_plugin(_Delivery(job), name=delivery)
        futures: list[Any] = [client.submit(_run, delivery, shard, pure=False) for shard in shards]
        try:
            for future in as_completed(futures, loop=client.loop):
                future.result()
                yield
        except KilledWorker:
            raise MorphloomError(
                "workers died on one shard again and again. Give them more memory, and rerun."
            ) from None
        finally:
            client.cancel(futures)
            client.unregister_worker_plugin(delivery)
