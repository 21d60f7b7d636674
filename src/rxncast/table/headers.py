"""What a column's header says about it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from rxncast.molecules.text import clean
from rxncast.table import vocabulary as known
from rxncast.table.outcome import Kind
from rxncast.table.units import Unit, find_unit

_ISOMER = "(syn|anti|cis|trans|endo|exo|linear|branched|ortho|meta|para|mono|di|bis)"
_SPELLINGS = (
    (r"(?i)(?:[δ∆]|delta[ _]?){2} ?g|ddg", " ddg "),
    (r"(?i)\b([ed])\.([er])\b\.?", r" \1\2 "),
    (r"(?i)enantiomeric[ _]?excess|enantioselectivity|\bpercentee\b", " ee "),
    (r"(?i)enantiomeric[ _]?ratio", " er "),
    (r"(?i)inchi[ _]?key", " inchikey "),
    (r"(?i)internal[ _]?(standard|std)", " istd "),
    (r"(?i)\b([ezbl]) ?[/:] ?([ezbl])\b|\b[αβ] ?[/:] ?[αβ]\b", " dr "),
    (rf"(?i)\b{_ISOMER} ?[/:] ?{_ISOMER}\b", " dr "),
    (r"(?i)\bk[ _]?\(?(obs|rel|app)\b", " kobs "),
    (r"(?i)\br ?(/|or) ?s\b", " configuration "),
    (r"(?i)\bs/c\b", " loading "),
    (r"(?<=[a-z]{2})(?=[A-Z][a-z]|ID|SMILES)", " "),
    (r"#", " no "),
)


@dataclass(frozen=True)
class Header:
    text: str

    @cached_property
    def words(self) -> tuple[str, ...]:
        text = clean(self.text)
        for pattern, replacement in _SPELLINGS:
            text = re.sub(pattern, replacement, text)
        letters = unicodedata.normalize("NFD", text.casefold())
        plain = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
        return tuple(re.findall(r"[a-z]+|\d+|[^\W\da-z_]+", plain))

    def has(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)

    def only(self, words: frozenset[str]) -> bool:
        """Whether it has one of `words`, and nothing else that carries meaning."""
        rest = {word for word in self.words if not word.isdecimal()} - known.FILLER
        return self.has(words) and rest <= words

    @cached_property
    def stem(self) -> tuple[str, ...]:
        """What "ligand", "Ligand SMILES" and "ligand_name" have in common."""
        return tuple(word for word in self.words if word not in known.NOTATIONS)

    @cached_property
    def percent(self) -> bool:
        return "%" in clean(self.text) or self.has(known.PERCENT)

    @cached_property
    def unit(self) -> Unit | None:
        """The unit that ends the header, as in "T (°C)", "time_h" and "Temp / K"."""
        text = re.sub(r"(?i)mol_l$", "M", clean(self.text).replace("_", " ").replace("mol l", "M"))
        text = re.sub(r"[)\]]+$", "", re.sub(r"(?i)\bmg ml$", "mg/mL", text))
        starts = [match.end() for match in re.finditer(r"[ (\[/,]|(?=°)", text)]
        for start in starts:
            unit = find_unit(text[start:])
            if unit and self._sets_off_a_unit(text[:start], text[start:]):
                return unit
        return None

    def _sets_off_a_unit(self, before: str, ending: str) -> bool:
        if ending == "MW":  # a molecular weight
            return False
        if before.endswith("/"):  # as in T/K, but not S/C, kcal/mol or 1/s
            return before.endswith(" /") or Header(before).only(known.AMOUNTS | known.REAGENTS)
        # "Reactant C" and "Ligand L" end in a letter, not a unit.
        return len(ending) > 1 or not before.endswith(" ") or self.has(known.AMOUNTS)

    @cached_property
    def is_temperature(self) -> bool:
        if self.unit:
            return self.unit.quantity == "temperature"
        return self.has(known.TEMPERATURE) or self.text.strip() == "T"

    @cached_property
    def is_quantity(self) -> bool:
        """It names a condition that is set, such as a time or a loading."""
        unit = self.unit is not None and (not self.percent or self.is_reagent)
        return unit or self.is_temperature or self.has(known.AMOUNTS)

    @cached_property
    def is_reagent(self) -> bool:
        return self.has(known.REAGENTS)

    @cached_property
    def is_prediction(self) -> bool:
        return self.has(known.PREDICTED) or self.stem in known.PREDICTION_COLUMNS

    @cached_property
    def kind(self) -> Kind | None:
        """The kind of outcome that it names, if it is one that we know."""
        if self.has(known.CATALYSTS) and self.has(known.PURITY):
            return None  # the ee of a ligand is an input
        if "ddg" in self.words:
            return "ddg"
        if self.has(known.EE):
            return "ee"
        return "yield" if self.has(known.YIELD | known.CONVERSION) else None

    @cached_property
    def is_generic_outcome(self) -> bool:
        return self.only(known.GENERIC_OUTCOMES)

    @cached_property
    def is_analysis(self) -> bool:
        """It names a raw signal, such as a peak area."""
        if self.has(known.SURFACES):
            return False
        return self.has(known.ANALYSIS) or self.words[-1:] == ("is",)

    @cached_property
    def is_result(self) -> bool:
        """It names something that is known only after the reaction has run."""
        if self.kind or self.is_generic_outcome:
            return True
        if self.has(known.SPECTRA) or (self.has(known.CATALYSTS) and self.has(known.PURITY)):
            return False
        return self.is_analysis or self.has(known.RESULTS) or self.only(known.RESULTS_ALONE)

    @cached_property
    def names_a_batch(self) -> bool:
        """As "DOI" and "Plate ID" do, but not "Plate row"."""
        return self.has(known.BATCHES) and self.only(known.BATCH_HEADERS)

    @cached_property
    def is_bookkeeping(self) -> bool:
        if self.has(known.RECORDS) or self.only(known.RECORDS_ALONE):
            return True
        if self.has(known.PLACES | known.IDENTIFIERS):
            return not (self.is_quantity or self.has(known.LABELS))
        return False
