"""The keys of a problem without a `space`, whose states are the student's own."""

from contextlib import closing
from typing import Literal

from pydantic import BaseModel, Field

from grader.checks.base import Bench
from grader.checks.python._own_states.flaws import MOST_OWN_STATES
from grader.checks.python._own_states.plan import Contract, Instance, Interface, instances_of
from grader.checks.python._shared.adapter import adapter_of
from grader.checks.python._shared.arguments import Arguments, arguments_in
from grader.checks.python._shared.author_code import authors_session
from grader.checks.python._shared.further_cases import MOST_CASES
from grader.checks.python._shared.input_generator import GeneratorName, InputGenerator
from grader.model.errors import AuthorError

PROBLEMS = 12
INTERFACES = {
    "aima": "`initial`, `actions`, `result`, `goal_test` and, unless each move costs 1, `path_cost`",
    "berkeley": "`getStartState`, `isGoalState` and `getSuccessors`",
}


class OwnStateKeys(BaseModel):
    examples: tuple[str, ...] = Field(
        default=(), description="Without `space`: problems, as calls of the class, such as `Jugs(4, 3)`."
    )
    inputs: GeneratorName = Field(
        default=None,
        description="Without `space`: `FILE:NAME`, a generator `NAME(random, size)` that returns the class's "
        "arguments as a tuple.",
    )
    size: int = Field(default=4, ge=1, le=200, description="The largest `size` that the generator gets.")
    cases: int | None = Field(
        default=None,
        ge=0,
        le=MOST_CASES,
        description=f"How many problems to draw from the generator. By default {PROBLEMS}, or fewer large ones.",
    )
    interface: Interface = Field(
        default="aima",
        description=f"Without `space`: the class has {INTERFACES['aima']} (`aima`), or {INTERFACES['berkeley']} "
        "(`berkeley`).",
    )
    actions: Literal["named", "own"] = Field(
        default="named",
        description="Without `space`: actions are `named` as in the solution, or are the student's `own`. Then only "
        "the cost of the best way to a goal is compared.",
    )

    def instances(self, bench: Bench, contract: Contract) -> tuple[list[Instance], list[str]]:
        """The problems with their true spaces, and warnings. Raises `AuthorError`."""
        examples = [_example(text, contract.class_name) for text in self.examples]
        drawn: list[Arguments] = []
        if self.inputs:
            with closing(InputGenerator(bench, self.inputs, self.size)) as generator:
                drawn = [
                    each.value for each in generator.draw_arguments(PROBLEMS if self.cases is None else self.cases)
                ]
        material = bench.material
        modules = [path for path in material.submit if path.endswith(".py")]
        session = authors_session(material, bench.runner, material.solution, modules, "class", adapter_of(bench))
        with closing(session):
            return instances_of(session, contract, examples, drawn, takes_all=self.cases is not None)

    def own_state_rules(self, class_name: str) -> list[str]:
        rules = [f"`{class_name}` has {INTERFACES[self.interface]}. What a state is, is up to you."]
        if self.actions == "own":
            return [
                *rules,
                "The actions are up to you too. The best way to a goal must cost what it does under the rules, and lie "
                f"within the {MOST_OWN_STATES:,} states that are nearest to the start.",
            ]
        return [
            *rules,
            "After any actions from the start, the state must have exactly the actions that the rules allow, at their "
            "costs. One problem object is asked about many states, as in a search.",
        ]


def _example(text: str, class_name: str) -> Arguments:
    if (arguments := arguments_in(text, class_name)) is None:
        remedy = "with a plain value for each argument. An adapter can turn those into objects."
        raise AuthorError(f"`{text}` must be a call like `{class_name}(…)`, {remedy}", "examples")
    return arguments
