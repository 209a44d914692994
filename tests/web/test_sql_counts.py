from contextlib import closing

import pytest

from benchmarks.dashboard.course import Size, fill
from benchmarks.dashboard.pages import LEEWAY, count_statements


@pytest.mark.parametrize("dialect", ["sqlite", pytest.param("postgresql", marks=pytest.mark.exhaustive)])
def test_no_page_needs_more_statements_in_a_larger_class(request, dialect, new_service, new_site):
    counts = []
    for size in (Size(students=8, assignments=4, submissions=120), Size(students=32, assignments=4, submissions=480)):
        service = new_service(request.getfixturevalue(f"new_{dialect}")())
        with closing(service.database):
            fill(service, size)
            counts.append(count_statements(new_site(service).app, service, size))
    few, many = counts

    assert {"gradebook.table", "dashboard.mistake", "marking.pile", "regrades.show"} < {
        page for _, page in few.keys() & many.keys()
    }
    assert {page: (count, many[page]) for page, count in few.items() if many.get(page, 0) > count + LEEWAY} == {}
