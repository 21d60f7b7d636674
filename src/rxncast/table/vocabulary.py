"""The words of headers, in lower case. The lists are model-written."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Outcomes
YIELD = _words(
    "yield yields yld ay lcap ausbeute rendement rendimiento resa выход 产率 收率 収率 수율"
)
CONVERSION = _words("conversion conv convn umsatz 转化率")
EE = _words("ee er")
GENERIC_OUTCOMES = _words("output outcome y result results response target objective")
PERCENT = _words("pct percent percentage")
PRODUCTS = _words("product products prod pdt produkt produit byproduct byproducts 产物")
ANALYSIS = _words("area areas peak integral integration istd counts intensity retention absorbance")
SURFACES = _words("electrode surface anode cathode light lamp led wavelength")
HANDS = _words("config configuration cip enantiomer")
RESULTS = HANDS | _words(
    "dr rr selectivity regioselectivity diastereoselectivity diastereomeric purity ton tof turnover"
    " remaining recovered recovery unreacted impurity impurities isolated assay balance kobs krel"
    " rotation major minor stdev std sd sem error nmr hplc"
    " uplc lcms gc gcms sfc hrms faradaic productivity sty homocoupling protodeboronation"
    " dehalogenation hydrodehalogenation debromination dechlorination decomposition degradation"
    " crude obtained formed consumed consumption unconverted theoretical pdi dispersity tlc"
    " enantiospecificity chemoselectivity regioisomer regioisomers diastereomer diastereomers"
)
RESULTS_ALONE = _words(
    "de es rate constant initial rf mp success successful hit score mean avg average sign fe"
)
SPECTRA = _words(
    "shift shifts shielding vibration stretch"
)  # of a reagent: a descriptor, not an analysis
RETENTION = _words("rt tr")
AVERAGES = _words("mean avg average median")
PREDICTED = _words("predicted prediction predictions pred residual nearest")
PREDICTION_COLUMNS = frozenset(
    tuple(name.split("_"))
    for name in _words(
        "lower upper unseen problem caution basis p_r chance_of_best rank reason uncertainty"
    )
)

# Bookkeeping
RECORDS = _words(
    "doi url link citation note notes comment comments remark remarks observation observations"
    " date timestamp chemist operator author authors user analyst notebook eln journal year"
    " procedure description barcode inchikey paper publication patent project status filename"
    " bemerkung bemerkungen kommentar datum 备注"
)
PLACES = _words("plate well ref reference references page lot vendor supplier split fold replicate")
BATCHES = _words("doi paper publication patent citation ref reference references plate")
IDENTIFIERS = _words("id ids uuid idx cas casrn cid mdl")
RECORDS_ALONE = IDENTIFIERS | _words(
    "no nr num number n entry run exp expt experiment index row col column position pos location"
    " source origin batch vial sample scheme table figure review set order round iteration repeat"
    " rep duplicate key file title group campaign screen train test unnamed 编号 序号"
)
FILLER = _words("reaction rxn name type data lab of the value values measured observed pct percent")

# Inputs
CODES = IDENTIFIERS | _words("no nr num number code label key index")
BATCH_HEADERS = BATCHES | CODES | _words("barcode literature source title")
STRUCTURES = _words("smiles smi cxsmiles inchi structure romol")
NOTATIONS = (
    CODES
    | STRUCTURES
    | _words("name names short hand shorthand abbreviation abbr abbrev iupac canonical isomeric")
)
SOLVENTS = _words("solvent solvents cosolvent solv losungsmittel solvant 溶剂")
CATALYSTS = _words("catalyst cat precatalyst photocatalyst organocatalyst ligand lig auxiliary")
PURITY = _words("ee er purity config configuration enantiomer")
REAGENTS = (
    SOLVENTS
    | CATALYSTS
    | _words(
        "substrate reactant reactants reagent reagents startingmat starting sm compound molecule"
        " component partner base acid additive oxidant reductant activator promoter initiator"
        " mediator salt electrolyte metal precursor electrophile nucleophile nuc halide bromide"
        " chloride iodide triflate amine aniline amide imine alcohol phenol thiol aldehyde ketone"
        " ester alkene olefin alkyne diene arene aryl heterocycle boronic boronate borane silane"
        " phosphine monomer enzyme pd ni cu rh ir ru katalysator 催化剂 配体 底物"
    )
)
DOSED = _words("water h pd ni cu rh ir ru metal additive")  # in percent; the h is that of H2O
TEMPERATURE = _words("temperature temp temperatur temperatura 温度")
AMOUNTS = TEMPERATURE | _words(
    "t time duration pressure concentration conc molarity loading eq equiv equivs equivalent"
    " equivalents stoichiometry amount charge mol mole moles mmol umol nmol volume vol scale mass"
    " weight ratio fraction current voltage potential wavelength power ph rpm speed flow stir"
    " stirring zeit 时间"
)
# Their cells look like molecules (C, Pt, CO, Ar), but are materials or settings.
LABELS = _words(
    "anode cathode electrode electrodes atmosphere light lamp vessel method conditions protocol"
)

ALL = frozenset().union(
    *(YIELD, CONVERSION, EE, GENERIC_OUTCOMES, PRODUCTS, RECORDS, PLACES, RECORDS_ALONE),
    *(NOTATIONS, REAGENTS, AMOUNTS, LABELS, {"ddg"}),
)
