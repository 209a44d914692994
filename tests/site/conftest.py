"""A course in mid-term. It is graded once, and each test gets a copy of its database."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from tests.site.term import Term


@pytest.fixture(scope="session")
def copy_of(request, new_service, new_site, tmp_path_factory):
    """`copy_of(Term, "sqlite")`."""
    originals, sites = {}, []

    def copy_of(kind, dialect="sqlite"):
        if (kind, dialect) not in originals:
            url = request.getfixturevalue(f"new_{dialect}")()
            service = new_service(url)
            with closing(service.database):
                originals[kind, dialect] = url, kind(service)
        url, original = originals[kind, dialect]
        if dialect == "sqlite":
            url = f"sqlite:///{shutil.copy(url.removeprefix('sqlite:///'), tmp_path_factory.mktemp('term'))}"
        else:
            url = request.getfixturevalue("postgres").new_database(like=url)
        service = new_service(url)
        # Making a site takes longer than most of these tests, so one is moved from copy to copy.
        sites[:] = sites or [new_site(service)]
        sites[0].app.extensions["service"] = replace(service, sandbox=None)
        return original.on(service, sites[0])

    return copy_of


@pytest.fixture
def term(request, copy_of):
    term = copy_of(Term, getattr(request, "param", "sqlite"))
    with closing(term.service.database):
        yield term


@pytest.fixture
def site(term):
    return term.site
