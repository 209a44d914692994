"""The second look at programs with full marks."""

from pydantic import BaseModel, Field

from grader.model.report import ProblemReport
from grader.service.second_look import found_cases
from grader.web import access, current
from grader.web.api.base import answers, blueprint

PATH = "/courses/<course>/assignments/<assignment>/second-look"


class FailedCase(BaseModel):
    number: int
    problem: str
    key: str
    example: str = Field(description="YAML, for the list under the problem's `key`.")
    report: ProblemReport = Field(description="What the first program that failed it would get.")
    submissions: list[int] = Field(description="The attempts that count, have full marks on the problem, and fail it.")


class SecondLook(BaseModel):
    version: int
    state: str = Field(description="`waiting`, `running`, `capped`, `done` or `failed`.")
    programs: int
    cases: int
    seconds: float
    found: list[FailedCase]


class CaseInDraft(BaseModel):
    draft: str = Field(description="The draft's id.")


@blueprint.get(PATH)
@access.staff
@answers(SecondLook, tags=["assignments"])
def read_second_look(course: str, assignment: str) -> SecondLook:
    """How much was tried on programs with full marks, and the cases that they fail. For staff."""
    look = found_cases.summary(current.service(), current.assignment())
    found = [FailedCase(number=each.number, submissions=list(each.failing), **dict(each.case)) for each in look.found]
    return SecondLook(**vars(look) | {"version": current.assignment().version.number, "found": found})


@blueprint.post(f"{PATH}/<int:number>/<int:case>/draft")
@access.instructor
@answers(CaseInDraft, errors=(409,), tags=["assignments"])
def add_found_case(course: str, assignment: str, number: int, case: int) -> CaseInDraft:
    """Add a case that was found in the version `number` to the assignment's draft. For instructors."""
    found_cases.add_to_draft(*current.on_assignment(), number, case)
    return CaseInDraft(draft=current.assignment().slug)
