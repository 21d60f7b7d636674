"""The feed-forward network of the protocol and the default model. JAX trains; NumPy predicts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from rxncast.arrays import Array

_FEWEST_SEEN, _MOST_SEEN = 38_400, 2**20  # rows, over all epochs
_RATE = 0.02  # at its peak, a fifth of the way through
_MASKS = 1024  # rows of dropout masks, drawn once: XLA's own random numbers are slow
_HUBER = 0.05  # as a share of the outcomes' range
_LARGE_TABLE = 1500  # rows

Layers = list[dict[str, Any]]


@dataclass(frozen=True)
class Plan:
    members: int = 3
    hidden: tuple[int, ...] = (96, 96, 96)
    dropout: float = 0.1
    epochs: int = 200
    decay: float = 0.05
    batch: int = 128
    margin: float = 0.02  # of the outcomes' range: lets the output reach the lowest and highest
    classify: bool = False
    gated: bool = False  # later layers are residual blocks that multiply two branches; uses Muon


LARGE = Plan()
SMALL = Plan(dropout=0.25)
# Five numbers for each molecule need a more wrinkled function, which takes longer to learn.
ON_MLD = Plan(dropout=0.05, epochs=500)
CLASSIFYING = replace(SMALL, classify=True)
HALF_DROPPED = Plan(members=1, hidden=(192, 128), dropout=0.5, epochs=100, decay=0.02)


def _logit(layers: Layers, values: Any, xp: Any, masks: Any = None) -> Any:
    for depth, layer in enumerate(layers[:-1]):
        # A block squares its input's size, so without scaling a deep stack can overflow.
        read = values
        if "gate" in layer:
            read = values / xp.sqrt((values**2).mean(axis=1, keepdims=True) + 0.1)
        hidden = read @ layer["weights"] + layer["bias"]
        hidden = hidden * _sigmoid(hidden, xp)
        if masks is not None:
            hidden = hidden * masks[depth]
        if "gate" in layer:
            hidden = values + (hidden * (read @ layer["gate"] + layer["gate_bias"])) @ layer["out"]
        values = hidden
    return (values @ layers[-1]["weights"] + layers[-1]["bias"])[:, 0]


def _sigmoid(values: Any, xp: Any) -> Any:
    return 0.5 + 0.5 * xp.tanh(0.5 * values)


def _optimiser(layers: Layers, rate: Callable[[Any], Any], decay: Any) -> Any:
    """AdamW, but Muon (Jordan 2024) for the hidden matrices of a gated network."""
    import optax

    if not any("gate" in layer for layer in layers):
        return optax.adamw(rate, b2=0.99, weight_decay=decay)
    matrix = optax.contrib.MuonDimensionNumbers()
    hidden = [
        {name: matrix if array.ndim == 2 else None for name, array in layer.items()}
        for layer in layers[:-1]
    ]
    return optax.contrib.muon(
        rate,
        ns_steps=3,
        beta=0.9,
        weight_decay=decay,
        adam_b2=0.99,
        adam_weight_decay=decay,
        muon_weight_dimension_numbers=[*hidden, dict.fromkeys(layers[-1])],
        consistent_rms=0.2,
    )


@cache
def _descent(classify: bool) -> Callable[..., Layers]:
    import jax
    import jax.numpy as jnp
    import optax

    def error(layers: Layers, job: dict[str, Any], step: Any) -> Any:
        rows, starts = job["batches"][step], job["starts"][step]
        masks = [
            jax.lax.dynamic_slice_in_dim(pool, start, len(rows))
            for pool, start in zip(job["masks"], starts, strict=True)
        ]
        logit, targets = _logit(layers, job["inputs"][rows], jnp, masks), job["targets"][rows]
        if classify:
            return optax.sigmoid_binary_cross_entropy(logit, targets).mean()
        return optax.huber_loss(_sigmoid(logit, jnp), targets, delta=_HUBER).mean()

    def descend(layers: Layers, job: dict[str, Any]) -> Layers:
        cycle = np.array([[0, 0.2, 1], [_RATE / 50, _RATE, 0]])
        optimiser = _optimiser(
            layers, lambda step: jnp.interp(step / job["steps"], *cycle), job["decay"]
        )

        def advance(step: Any, now: tuple[Layers, Any]) -> tuple[Layers, Any]:
            change, moments = optimiser.update(jax.grad(error)(now[0], job, step), now[1], now[0])
            return optax.apply_updates(now[0], change), moments

        return jax.lax.fori_loop(0, job["steps"], advance, (layers, optimiser.init(layers)))[0]

    return jax.jit(descend)


def _train(
    inputs: np.ndarray, targets: np.ndarray, plan: Plan, random: np.random.Generator
) -> Layers:
    rows, width = inputs.shape
    # Rounded-up shapes let all folds share one compiled program.
    spare_rows, spare_width = -rows % 8192, -width % 32
    batch, most_steps = plan.batch, _MOST_SEEN // plan.batch
    steps = int(np.clip(plan.epochs * rows, _FEWEST_SEEN, _MOST_SEEN)) // batch
    order = random.permuted(np.tile(np.arange(rows), (steps * batch // rows + 1, 1)), axis=1)
    keep = 1 - plan.dropout
    job = {
        "inputs": np.pad(inputs.astype(np.float32), [(0, spare_rows), (0, spare_width)]),
        "targets": np.pad(targets, (0, spare_rows)),
        "batches": np.resize(order.astype(np.int32), (most_steps, batch)),
        "masks": [(random.random((_MASKS, units)) < keep) / keep for units in plan.hidden],
        "starts": random.integers(_MASKS - batch, size=(most_steps, len(plan.hidden))),
        "steps": steps,
        "decay": plan.decay,
    }
    layers = [
        {"weights": random.normal(0, before**-0.5, (before, after)), "bias": np.zeros(after)}
        for before, after in pairwise((width + spare_width, *plan.hidden, 1))
    ]
    for layer in layers[1:-1] if plan.gated else ():
        units = len(layer["bias"])
        gate, out = random.normal(0, units**-0.5, (2, units, units))
        layer |= {"gate": gate, "gate_bias": np.zeros(units), "out": out / 2}
    trained = _descent(plan.classify)(layers, job)
    layers = [{name: np.array(array) for name, array in layer.items()} for layer in trained]
    layers[0]["weights"] = layers[0]["weights"][:width]
    return layers


@dataclass(frozen=True)
class FeedForward:
    """The mean of a few networks, each with a sigmoid output that spans the training outcomes."""

    members: list[list[dict[str, Array]]]
    floor: float
    height: float
    kind: Literal["network"] = "network"

    @classmethod
    def fit(
        cls, inputs: np.ndarray, outcomes: np.ndarray, seed: int, plan: Plan | None = None
    ) -> FeedForward:
        """For a plan that classifies, `outcomes` are 0 and 1, and predictions are probabilities."""
        plan = plan or (LARGE if len(inputs) >= _LARGE_TABLE else SMALL)
        span = float(np.ptp(outcomes)) or 1e-9
        floor, height = float(outcomes.min()) - plan.margin * span, (1 + 2 * plan.margin) * span
        if plan.classify:
            floor, height = 0.0, 1.0
        random, targets = np.random.default_rng(seed), (outcomes - floor) / height
        members = [_train(inputs, targets, plan, random) for _ in range(plan.members)]
        return cls(members, floor, height)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        shares = [_sigmoid(_logit(layers, inputs, np), np) for layers in self.members]
        return self.floor + self.height * np.mean(shares, axis=0, dtype=float)
