import json
import re

import pytest

from tunegraph.graph.grouping import target_of
from tunegraph.tools.errors import InputError
from tunegraph.tools.quantities import parse_quantity
from tunegraph.tools.results import Value
from tunegraph.tools.search import Observation


@pytest.fixture
def advise(script, make_lab):
    lab = make_lab("adviser")
    search = lab.tools["stark_search"].prepare({}, target_of(["Q1", "Q2"], lab.backend.chip, lab.parameters))

    def advise(point, history=()):
        script.answers["advice"] = [{"reason": "Why not.", "next_point": point}]
        return lab.roles.adviser.advise(search, list(history))

    advise.search = search
    return advise


def typed(point):
    return {
        "frequency": f"{point['frequency'] / 1e6} MHz",
        "amplitude": point["amplitude"],
        "phase": "90 deg",
    }


def test_the_region_shown_is_the_safe_one_and_nothing_outside_it_passes(script, advise):
    search = advise.search
    good = search.propose([])
    assert advise(typed(good)) == pytest.approx(good | {"phase": 1.5707963})
    shown = re.search(r"^frequency: (.*)", script.requests[0].text, re.M)[1]
    stretches = [[parse_quantity(end, "Hz") for end in part.split(" to ")] for part in shown.split(", ")]
    assert len(stretches) > 1
    assert not any(search.objection(good | {"frequency": sum(ends) / 2}, []) for ends in stretches)

    on_a_line = {"frequency": (stretches[0][1] + stretches[1][0]) / 2}
    for change, said in ((on_a_line, "away from"), ({"amplitude": 7}, "outside the safe region")):
        with pytest.raises(InputError, match=f"invalid answer twice.*{said}"):
            advise(typed(good | change))
    with pytest.raises(InputError, match="cannot stop"):
        advise(None)


def test_a_whole_search_fits_in_a_twentieth_of_the_papers_tokens(script, advise):
    point = advise.search.propose([])
    values = {"zz_rate": Value(123456.0, 2e3), "escape": Value(0.1234, 0.01)}
    seen = Observation("zz_tomography", point, False, "escape", values)
    for count in (advise.search.arguments.max_points, 100):
        assert advise(None, [seen] * count) is None
    budgeted, longest = (len(r.text) + len(json.dumps(r.schema)) for r in script.requests)
    assert longest < 1.05 * budgeted
    assert advise.search.arguments.max_points * budgeted / 2 < 68_000, "even at two characters a token"
