"""Para and ortho aryl bromides for simulated tables."""

GROUPS = ["C", "CC", "CO", "CS", "F", "Cl", "N#C", "CC(=O)", "FC(F)(F)", "CN(C)"]
ARYLS = [core.format(g) for g in GROUPS for core in ("{}c1ccc(Br)cc1", "{}c1ccccc1Br")]
