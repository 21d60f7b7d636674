"""Molecules to descriptors: from the cache where they are there, else from the workers."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from typing import Any

from rxncast.descriptors.cache import Cache
from rxncast.descriptors.cluster import ClusterPool
from rxncast.descriptors.dft_tasks import plan_dft
from rxncast.descriptors.from_logs import describe_from_logs
from rxncast.descriptors.gaps import announce_gaps
from rxncast.descriptors.local import LocalPool, core_count
from rxncast.descriptors.methods import (
    DEFAULT_METHOD,
    DEFAULT_RESOURCES,
    check_workers,
    resolve_method,
)
from rxncast.descriptors.record import Descriptors, Failure
from rxncast.descriptors.settings import Method, Resources
from rxncast.descriptors.tasks import PROPERTIES_VERSION, find_descriptors, find_structure
from rxncast.descriptors.worker import Task
from rxncast.engines.memory import available_memory
from rxncast.geometry.build import ALGORITHM_VERSION
from rxncast.geometry.structure import Structure
from rxncast.molecules.molecule import Molecule
from rxncast.progress import track

__all__ = ["build_structures", "describe_molecules", "resolve_method"]

Pool = LocalPool | ClusterPool


def describe_molecules(
    molecules: Iterable[Molecule],
    method: Method = DEFAULT_METHOD,
    resources: Resources = DEFAULT_RESOURCES,
) -> dict[str, Descriptors | Failure]:
    """By `Molecule.key`. A molecule that fails, hangs or crashes gets a Failure, and no values."""
    distinct = list(dict.fromkeys(molecules))
    if not distinct:
        return {}
    method = resolve_method(method, resources)
    if method.engine == "none":
        return {}
    if method.engine == "logs":
        return describe_from_logs(distinct, str(resources.logs), str(method.level))
    cache = Cache(method.engine, f"{ALGORITHM_VERSION} {PROPERTIES_VERSION} {method.level}")

    def calculate(missing: list[Molecule]) -> dict[str, Any]:
        with closing(_open_pool(resources)) as pool:
            results: dict[str, Any] = _structures(missing, pool)
            built = {key: each for key, each in results.items() if isinstance(each, Structure)}
            if method.engine == "dft":
                tasks, refused = plan_dft(built, method, _local_jobs(resources))
                results |= refused
            else:
                tasks = {key: Task(find_descriptors, (built[key], method)) for key in built}
            results |= _run(pool, tasks, cache, f"{method.level} descriptors")
        announce_gaps(results)
        return results

    return _cached(distinct, cache, calculate)


def build_structures(
    molecules: Iterable[Molecule], resources: Resources = DEFAULT_RESOURCES
) -> dict[str, Structure | Failure]:
    """The 3D structures alone, by `Molecule.key`."""
    check_workers(resources)
    with closing(_open_pool(resources)) as pool:
        return _structures(list(molecules), pool)


def _structures(molecules: list[Molecule], pool: Pool) -> dict[str, Structure | Failure]:
    cache = Cache("structure", f"{ALGORITHM_VERSION}")

    def calculate(missing: list[Molecule]) -> dict[str, Any]:
        tasks = {molecule.key: Task(find_structure, (molecule.key,)) for molecule in missing}
        return _run(pool, tasks, cache, "3D structures")

    return _cached(molecules, cache, calculate)


def _cached(
    molecules: list[Molecule], cache: Cache, calculate: Callable[[list[Molecule]], dict[str, Any]]
) -> dict[str, Any]:
    """One record serves a molecule and its mirror image, so their values are exactly equal."""
    results = {molecule.key: cache.get(molecule.key) for molecule in molecules}
    hands = {each.key: each.canonical_hand for each in molecules if results[each.key] is None}
    found = {hand.key: cache.get(hand.key) for hand in hands.values()}
    if missing := {hand.key: hand for hand in hands.values() if found[hand.key] is None}:
        # The largest go first, so that no core is left with one of them at the end.
        found |= calculate(
            sorted(missing.values(), key=lambda each: -each.mol_with_hydrogens.GetNumAtoms())
        )
    for key, hand in hands.items():
        results[key] = found[hand.key] if key == hand.key else _reflected(found[hand.key])
    return results


def _reflected(record: Any) -> Any:
    if isinstance(record, Failure):
        return record
    return replace(record, conformers=record.conformers * [-1, 1, 1])


def _run(pool: Pool, tasks: dict[str, Task], cache: Cache, title: str) -> dict[str, Any]:
    results = {}
    for key, result in track(pool.run(tasks), title, len(tasks)):
        cache.put(key, result)
        results[key] = result
    return results


def _open_pool(resources: Resources) -> Pool:
    if jobs := _local_jobs(resources):
        return LocalPool(jobs, available_memory())
    return ClusterPool(str(resources.scheduler))


def _local_jobs(resources: Resources) -> int | None:
    return None if resources.scheduler else core_count(resources.jobs)
