"""The top-level keys of assignment.yaml. Their descriptions are the reference page and the JSON Schema."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from grader.model.material import Dialect
from grader.model.runner import Language

PROBLEM_ID = r"^\w[\w./+'-]{0,63}$"

Alternative = str | int | float | bool | list[Any]


class FromSupport(BaseModel):
    model_config = ConfigDict(extra="forbid")

    predicate: str | None = Field(
        default=None, alias="from", description="The type's values are the answers of NAME/1 in support.pl."
    )
    generator: str | None = Field(
        default=None, description="NAME(+Size, -Value) in support.pl makes one of the type's values at random."
    )
    near: bool | str = Field(
        default=False,
        description="With `generator`: its values are also asked with small edits. `true`, or the name of a predicate "
        "in support.pl that says which edited values may be asked.",
    )


class TopLevel(BaseModel):
    """An assignment for Steadfast."""

    model_config = ConfigDict(extra="forbid", title="assignment.yaml")

    format: Literal[1] = Field(description="The version of this format.")
    title: Annotated[str, Field(min_length=1, max_length=200)] = Field(description="What students see it called.")
    language: Language = Field(description="What students write.")
    dialect: Dialect = Field(
        default="swi",
        description="Prolog: the system that the course uses. With `gnu`, programs get GNU Prolog's built-ins, "
        "operators and finite domains.",
    )
    submit: list[str] = Field(
        min_length=1,
        description="The names of the files to hand in; `solution/` holds the same. Where one is expected and one "
        "arrives under another name, it is taken for it.",
    )
    given: list[str] = Field(
        default=[],
        description="Files that are always loaded (Python: importable). Their predicates replace a student's own of "
        "the same name and arity.",
    )
    extends: list[str] = Field(
        default=[],
        description="Prolog: predicates, as `[likes/2]`, that keep the given clauses first and then the student's "
        "(or the solution's).",
    )
    own_facts: list[str] = Field(
        default=[],
        description="Prolog: predicates, as `[parent/2]`, whose facts each student makes up. A `relation` that rests "
        "on them runs on the student's facts, and on those of `databases` or else of the solution.",
    )
    databases: list[str] = Field(
        default=[],
        description="Prolog: alternative files of facts, which replace a student's own as `given` does. Every query "
        "runs against each. One outside `given/` is hidden from students.",
    )
    types: dict[str, Alternative | FromSupport] = Field(
        default={},
        description="Name → alternatives, joined by `;` or as a list; `{from: NAME}`, the answers of `NAME/1` in "
        "`support.pl`; or `{generator: NAME}`, [a generator](types.md#generators) there. "
        "An alternative is a type, a constant, or a constructor whose arguments are types; "
        "`const(atom)` is a constant whatever its name.",
    )
    defaults: dict[str, Any] = Field(
        default={}, description="Keys for every problem that can take them and does not set them."
    )
    problems: dict[str, Any] = Field(
        min_length=1, description="Id → the problem's `check` and that check's keys. Reports keep this order."
    )


def keys_of(model: type[BaseModel]) -> list[str]:
    """A model's fields as YAML spells them."""
    return [field.alias or name for name, field in model.model_fields.items()]
