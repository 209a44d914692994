from contextlib import closing

from benchmarks.dashboard.course import Size, fill
from benchmarks.dashboard.pages import count_statements


def test_no_page_needs_more_statements_in_a_larger_class(new_service, new_site):
    counts = []
    for size in (Size(students=12, assignments=4, submissions=200), Size(students=48, assignments=4, submissions=800)):
        service = new_service()
        with closing(service.database):
            fill(service, size)
            counts.append(count_statements(new_site(service).app, service, size))
    few, many = counts

    assert {"gradebook.table", "dashboard.mistake", "marking.pile", "regrades.show"} < {page for _, page in few}
    assert {page: (count, many[page]) for page, count in few.items() if many[page] > count} == {}
