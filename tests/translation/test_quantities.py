import math

import pytest

from tunegraph.tools.errors import InputError
from tunegraph.tools.quantities import parse_quantity, unit_factor


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("1MHz", "Hz", 1e6),
        ("3 mhz", "Hz", 3e6),
        ("0.3 µs", "s", 3e-7),
        ("30 US", "s", 3e-5),
        ("2 MS", "s", 2e-3),
        ("2.5x10^-6 seconds", "s", 2.5e-6),
        ("0", "s", 0),
        ("90 deg", "rad", math.pi / 2),
        ("-3pi/4", "rad", -3 * math.pi / 4),
        ("5%", "full_scale", 0.05),
        ("1,024", "", 1024),
        ("1 mW", "dBm", 0),
        ("780 nm", "mm", 7.8e-4),
        ("2 psi", "psi", 2),
    ],
)
def test_a_quantity_is_read(text, unit, value):
    assert parse_quantity(text, unit) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "unit"), [("3", "s"), ("1 V", "s"), ("1,5 us", "s"), ("nan", ""), ("1e999", ""), ("1 us", "")]
)
def test_what_is_unclear_is_refused(text, unit):
    with pytest.raises(InputError):
        parse_quantity(text, unit)


def test_only_a_multiple_has_a_factor():
    assert unit_factor("us", "s") == 1e-6
    with pytest.raises(InputError):
        unit_factor("dBm", "mW")
