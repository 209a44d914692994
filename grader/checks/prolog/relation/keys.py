"""The keys of `check: relation`, and the rules that they set for students."""

from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from grader.checks._floats import Bounds, Tolerance
from grader.checks._parts import PartsKey
from grader.checks.prolog._shared.keys import Duplicates, PrologKeys, compare_rule, duplicates_rule
from grader.model.material import Material, is_hidden
from grader.model.wording import as_code, listed, suggestion

Advice = Literal[
    "unbound_negation",
    "red_cut",
    "unsteadfast_cut",
    "choice_point",
    "singleton",
    "unevaluated_arithmetic",
    "left_recursion",
    "state_left",
]

REQUIRED: dict[Advice, str] = {
    "unbound_negation": "A negation or `\\=` must not be reached while one of its variables is unbound.",
    "red_cut": "A cut must not change the answers.",
    "unsteadfast_cut": "A result must be unified after its clause's cut, not before it.",
    "choice_point": "A query with one answer must leave no choice point, where the solution leaves none.",
    "singleton": "A variable that appears once in its clause must be `_`, or begin with `_`.",
    "unevaluated_arithmetic": "Arithmetic must be evaluated with `is`, not unified with `=`.",
    "left_recursion": "A clause must not begin by calling its own predicate with nothing made smaller.",
    "state_left": "A query must leave no clause, flag or global variable changed.",
}
Format = Literal["terms", "lines", "rows", "text"]
FORMATS = {
    "terms": "terms, each with a full stop",
    "lines": "lines",
    "rows": "lines of words with a space between them",
    "text": "a text",
}
ANSWERS = {
    "all": "It must give all the right answers, in any order, and no others.",
    "ordered": "It must give all the right answers, in the order that the statement describes, and no others.",
    "some": "It must give at least one answer wherever there is one, and only right ones.",
    "first": "It must give an answer wherever there is one, and the first must be right. Later ones do not count.",
}
MODES_RULE = (
    "Each mode has an equal share of the points, and earns half of it if its only faults come after a right first "
    "answer."
)
MODES_RULE_BY_CASES = (
    "Each mode has an equal share, and a query is half right if its only faults come after a right first answer."
)
MOST_ARGUMENT_SIZE = 200
MOST_CASES = 100_000


class Keys(PartsKey, PrologKeys):
    examples_key: ClassVar[str] = "queries"

    signature: str = Field(
        description="A PlDoc mode line with types: `last(+List:list(letter), ?Item:letter)`. `+` is always given, "
        "`--` never, `?` and `-` both ways. `:` marks a goal, which is always given. A grammar rule ends with `//`."
    )
    precondition: str | None = Field(
        default=None,
        description="A goal over the argument names. A query is asked only if it holds of that query. What it binds "
        "is discarded.",
    )
    duplicates: Duplicates = Field(
        default="allowed",
        description="Whether an answer may be repeated: `allowed` (with a note), `none`, or no more often than in the "
        "solution.",
    )
    answers: Literal["all", "ordered", "some", "first"] = Field(
        default="all",
        description="`all`; `ordered`: all, in the solution's order; `some`: at least one wherever the solution has "
        "one, and only right ones, even without end; `first`: the same, but nothing after the first answer counts.",
    )
    valid: str | None = Field(
        default=None,
        description="With `some` or `first`: a goal over the argument names that says whether an answer is right. The "
        "solution then only says whether there is one.",
    )
    optional: str | None = Field(
        default=None,
        description="A goal over the argument names. An answer of which it holds may be given or not, whatever the "
        "solution and the types say.",
    )
    compare: dict[str, str] = Field(
        default={},
        description="`--` argument → `set`, `bag`, or a predicate of two arguments that says when two values are the "
        "same answer.",
    )
    tolerance: Tolerance = Bounds()
    output: str = Field(
        default="ignored",
        min_length=1,
        description="`ignored`; `same`: what is printed up to the last answer must match too, apart from white space "
        "at the ends of lines and of the text; or a goal over the argument names, `Output` and `Expected` that says "
        "whether the text printed for an answer is right.",
    )
    files: dict[str, Format] = Field(
        default={},
        description="`+` argument → how its value is written to a file, whose name is passed in its place: a list as "
        "`terms` with full stops, as `lines`, or as `rows` of words; or one `text`.",
    )
    input: str | None = Field(
        default=None,
        description="The type of what the predicate reads from standard input. It is the `+` argument `Input`.",
    )
    input_as: Format = Field(default="terms", description="How `Input` is written, as for `files`.")
    queries: list[str] = Field(
        default=[], description="More queries. Each counts in its mode, and its values may lie outside the types."
    )
    size: int = Field(
        default=8,
        ge=0,
        le=MOST_ARGUMENT_SIZE,
        description="The largest generated value: a list's length, a term's constructors.",
    )
    cases: int | None = Field(
        default=None,
        ge=0,
        le=MOST_CASES,
        description="How many queries are drawn beyond the basic ones, whatever they cost. By default as many as fit "
        "an allowance of cost.",
    )
    tokens: str | None = Field(
        default=None,
        description="For a grammar rule: the type of the lists that it describes. The rule is called through "
        "`phrase/2`, and the list is the two-way argument `Tokens`.",
    )
    partial: bool = Field(
        default=False,
        description="Also ask queries whose two-way arguments are partly bound or share variables, wherever the "
        "solution ends on them.",
    )
    require: list[Advice] = Field(default=[], description="Advice that is a finding here, and halves the score.")
    draw: dict[str, Literal["blocks", "board", "map", "pegs", "tree"]] = Field(
        default={}, description="Argument, or `output`, → the picture to draw of it beside a finding."
    )

    @model_validator(mode="after")
    def _valid_has_a_choice(self) -> Self:
        if self.valid and self.answers not in ("some", "first"):
            raise ValueError("`valid` is for tasks with many right answers. Add `answers: some` or `answers: first`.")
        return self

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.tokens and (self.input or self.files):
            raise ValueError("A grammar rule reads its `tokens`. Remove `input` and `files`.")
        if self.optional and self.output == "same":
            raise ValueError("With `optional`, each answer's text is judged alone. Write `output: Output == Expected`.")
        if self.output_goal and self.output.isidentifier():
            remedy = suggestion(self.output, ("same", "ignored"))
            raise ValueError(f"`output` is `{self.output}`, which is not a goal about `Output`{remedy}")
        return self

    @property
    def judges_output(self) -> bool:
        return self.output != "ignored"

    @property
    def output_goal(self) -> str | None:
        return None if self.output in ("same", "ignored") else self.output

    def rules_in(self, material: Material) -> list[str]:
        databases = [name for name in self.databases_in(material) if name]
        rules = [
            "It is asked in every mode that its line allows: `+` is always given, `--` never, `?` and `-` both ways.",
            self.precondition and f"A query is asked only if `{self.precondition}` holds of it.",
            self.tokens and f"It is called through `phrase/2`, on `Tokens` of type `{self.tokens}`, given or not.",
            *(f"`{name}` is the name of a file that holds {FORMATS[form]}." for name, form in self.files.items()),
            self.input and f"Its standard input holds {FORMATS[self.input_as]}: `Input`, of type `{self.input}`.",
            self.partial and "Arguments that go both ways may be partly bound, and may share variables.",
            self.queries and "Some queries are the instructor's own, and their values may lie outside the types.",
            databases and _databases_rule(databases),
            material.own_facts and _own_facts_rule(material.own_facts),
            ANSWERS[self.answers],
            self.valid and "Any answer that meets the statement is right.",
            self.optional and f"An answer may be given or not if `{self.optional}` holds of it.",
            *(compare_rule(name, way) for name, way in self.compare.items()),
            self.answers != "first" and duplicates_rule("It", self.duplicates),
            (self.tolerance != Bounds() or "float" in self.signature) and self.tolerance.rule(),
            self.output == "same" and "What it prints must match too, apart from white space at the ends of lines.",
            self.output_goal and "What it prints for each answer must meet the statement.",
            self.forbid_rule(),
            *(f"{REQUIRED[kind]} Breaking this rule halves the score." for kind in self.require),
            _ending_rule(self.answers),
            self.budget_rule("Each query"),
            self.credit == "strict" and not self.parts and MODES_RULE,
            self.credit == "cases" and MODES_RULE_BY_CASES,
        ]
        return [rule for rule in rules if isinstance(rule, str) and rule]


def _databases_rule(databases: list[str]) -> str:
    shown = [f"`{name.removeprefix('given/')}`" for name in databases if not is_hidden(name)]
    hidden = len(databases) - len(shown)
    shown += [f"{hidden} that you cannot see"] if hidden else []
    return f"Every query runs against each file of facts: {', '.join(shown)}."


def _own_facts_rule(predicates: tuple[str, ...]) -> str:
    return (
        f"If it rests on {listed(as_code(predicates), 'or')}, it runs on your own facts, and on the instructor's in "
        "their place. The lower score counts."
    )


def _ending_rule(answers: str) -> str:
    ending = {
        "first": "find its first answer, or fail",
        "some": "end, or keep giving right answers",
    }.get(answers, "end, unless it has infinitely many answers")
    return f"Each query must {ending}. It must raise no error, and not halt."
