"""The volume of a molecule's van der Waals spheres."""

import numpy as np
from scipy.spatial.distance import cdist

from rxncast.engines.atoms import Atoms
from rxncast.engines.radii import VAN_DER_WAALS

LEBEDEV_ORDER = 71  # 1,730 points on each sphere


def van_der_waals_volume(atoms: Atoms) -> float:
    """In Å³, by the divergence theorem over the exposed surface.

    RDKit's lattices give mirror images different volumes; a Lebedev grid has mirror symmetry.
    """
    from scipy.integrate import lebedev_rule

    directions, areas = lebedev_rule(LEBEDEV_ORDER)
    radii = VAN_DER_WAALS[atoms.numbers]
    centres = atoms.positions - atoms.positions.mean(axis=0)
    touching = cdist(centres, centres) < radii[:, None] + radii
    np.fill_diagonal(touching, False)
    flux = 0.0
    for centre, radius, near in zip(centres, radii, touching, strict=True):
        points = centre + radius * directions.T
        exposed = (cdist(points, centres[near]) >= radii[near]).all(axis=1)
        flux += radius**2 * (areas * (centre @ directions + radius))[exposed].sum()
    return float(flux / 3)
