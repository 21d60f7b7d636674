"""The units in which conditions are written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Unit:
    """A value in this unit is `value * size + zero` in the base unit of its quantity."""

    symbol: str
    quantity: str
    size: float = 1.0
    zero: float = 0.0

    def convert(self, value: float, to: Unit) -> float:
        if to == self:
            return value
        return float(f"{(value * self.size + self.zero - to.zero) / to.size:.12g}")


# For each quantity: a unit's spellings, with its symbol first, and its size.
_SIZES: dict[str, dict[str, float]] = {
    "time": {
        "h hr hrs hour hours": 1,
        "min mins minute minutes": 1 / 60,
        "s sec secs second seconds": 1 / 3600,
        "d day days": 24,
    },
    "pressure": {
        "bar": 1,
        "mbar": 1e-3,
        "atm atmosphere": 1.01325,
        "psi": 0.0689476,
        "kpsi": 68.9476,
        "Pa pascal": 1e-5,
        "kPa kilopascal": 0.01,
        "MPa": 10,
        "Torr mmHg": 1.01325 / 760,
    },
    "loading": {
        "equiv eq eqv equivs equivalent equivalents": 1,
        "mol% %mol molpct": 0.01,
        "%": 0.01,
    },
    "concentration": {"M mol/L molar": 1, "mM mmol/L": 1e-3, "μM uM": 1e-6},
    "amount": {
        "mol mole": 1,
        "mmol millimole": 1e-3,
        "μmol umol micromole": 1e-6,
        "nmol nanomole": 1e-9,
    },
    "volume": {
        "L liter": 1,
        "mL milliliter": 1e-3,
        "μL uL microliter": 1e-6,
        "nL nanoliter": 1e-9,
    },
    "mass": {"kg kilogram": 1e3, "g gram": 1, "mg milligram": 1e-3, "μg ug microgram": 1e-6},
    "current": {"ampere": 1, "mA milliampere": 1e-3},
    "voltage": {"V volt": 1, "mV millivolt": 1e-3},
    "wavelength": {"nm nanometer": 1},
    "power": {"W": 1, "mW": 1e-3},
    "stirring": {"rpm": 1},
    "flow": {"mL/min": 1, "μL/min uL/min": 1e-3},
    "charge": {"F/mol": 1},
    "mass concentration": {"mg/mL g/L": 1},
    "mass share": {"wt%": 1, "ppm": 1e-4},
}

CELSIUS = Unit("°C", "temperature", 1, 273.15)
KELVIN = Unit("K", "temperature")
FAHRENHEIT = Unit("°F", "temperature", 5 / 9, 459.67 * 5 / 9)

# By spelling, in lower case with no spaces or full stops.
UNITS = (
    {
        spelling.casefold(): Unit(spellings.split()[0], quantity, size)
        for quantity, units in _SIZES.items()
        for spellings, size in units.items()
        for spelling in spellings.split()
    }
    | dict.fromkeys(["°c", "c", "°", "oc", "degc", "deg", "degreesc", "celsius"], CELSIUS)
    | dict.fromkeys(["k", "kelvin"], KELVIN)
    | dict.fromkeys(["°f", "degf", "fahrenheit"], FAHRENHEIT)
)


def find_unit(text: str) -> Unit | None:
    return UNITS.get(text.casefold().replace(" ", "").replace(".", ""))
