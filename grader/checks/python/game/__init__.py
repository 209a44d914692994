"""`check: game`: a search of game trees, judged by what its move is worth and not by the staff's tie-breaking."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from grader.checks._credit import CreditKey
from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.further_cases import MOST_CASES
from grader.checks.python._shared.problem import SHARED_KINDS, Name, PythonProblem, Target
from grader.checks.python._shared.program import Program
from grader.checks.python.game import authored, generation, pruning, rules
from grader.checks.python.game.examples import Example
from grader.checks.python.game.task import Algorithm, Argument, DepthUnit, Interface, Pruning, Returns, Task
from grader.checks.python.game.trial import GameTrial
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.wording import counted

DEPTHS: dict[str, tuple[int | None, ...]] = {"none": (None,), "moves": (1, 2, 3, 4, 5), "rounds": (1, 2, 3)}
PLAIN_ARGUMENTS = {"state", "depth", "alpha", "beta", "maximizing", "agents"}
MOST_FORCED_LEAVES = 600


class GamePlan(ProblemPlan):
    game: authored.AuthorsGame | None = None
    further: int = 0
    """How many trees are drawn beyond the basic ones, from `seed`."""
    seed: int = 0

    def case_count(self) -> int:
        return 0 if self.game else generation.BASIC_TREES + self.further

    def outline(self) -> list[str]:
        if self.game is None:
            return [f"{generation.BASIC_TREES} generated trees"]
        asked = f"{counted(len(self.game.basic), 'basic case')} and {len(self.game.further):,} further"
        too_large = f"; {self.game.too_large:,} left out as larger than `size`" if self.game.too_large else ""
        return [f"{counted(len(self.game.positions), 'position')}: {asked}{too_large}"]


class GameSearch(CreditKey, PythonProblem[GamePlan]):
    """Minimax, alpha-beta or expectimax, on generated trees or on your own game. Any best move is right."""

    plan_type = GamePlan
    kinds = ("not_optimal", "wrong_answer", "inefficient", *SHARED_KINDS)

    algorithm: Algorithm = Field(
        description="`minimax`; `alpha_beta`, which must also prune; or `expectimax`, where opponents move at random."
    )
    interface: Interface = Field(
        description="`berkeley`: the state is a `GameState`. `aima`: there is aima-python's `Game` too. `plain`: the "
        "state is a tree of nested lists, or a value of your `game`."
    )
    function: Target | None = Field(default=None, description="Its name in the submitted file.")
    class_: Name | None = Field(
        default=None,
        alias="class",
        description="In place of `function`: an agent that is asked as `Class(depth=2).getAction(state)`.",
    )
    arguments: tuple[Argument, ...] = Field(
        default=(),
        description="What the function gets, in order. By default `state`, then `game` under `aima`, then `depth` "
        "if there is a limit. See [the others](../python-checks.md#game).",
    )
    examples: tuple[Example, ...] = Field(default=(), description="Trees of your own.")
    returns: Returns = Field(default="move", description="A best move, the state's value, or a pair of them.")
    depth: DepthUnit | None = Field(
        default=None,
        description="What a depth limit counts: `moves`, or `rounds` of one move by each agent. By default `rounds` "
        "for a `class`, and otherwise `none`.",
    )
    depths: tuple[Annotated[int, Field(ge=1, le=8)], ...] = Field(
        default=(), description="The limits that are tried. By default 1 to 5 moves, or 1 to 3 rounds."
    )
    agents: tuple[Annotated[int, Field(ge=2, le=5)], ...] = Field(
        default=(),
        description="How many take turns in a generated tree: one maximises, and all others oppose it. By default "
        "`[2, 3, 4]` under `berkeley`, and otherwise `[2]`.",
    )
    sides: Literal["max", "both"] | None = Field(
        default=None,
        description="Whose move is asked for in a game of two. By default `both` with your own `game` or the "
        "argument `maximizing`, but never under `berkeley` or `expectimax`.",
    )
    finished: bool = Field(default=False, description="Finished games are asked about too. Their move is `None`.")
    pruning: Pruning = Field(
        default="required",
        description="Of `alpha_beta`. With `below_root`, each move of the root may be searched with new bounds. "
        "With `optional`, only results are judged.",
    )
    game: str | None = Field(
        default=None,
        description="In place of generated trees: the path of a Python file in the assignment that defines `PLAYERS`, "
        "`starts()`, `player(state)`, `moves(state)` and `score(state)`.",
    )
    size: int = Field(
        default=100_000,
        ge=10,
        le=10**9,
        description="A position of your `game` is left out if a search without pruning would visit more states.",
    )
    branching: tuple[int, int] = Field(
        default=(1, 3), description="The fewest and the most moves of a state in a generated tree."
    )
    ragged: bool = Field(default=True, description="Some lines of play in a generated tree end before others.")
    scores: tuple[int, int] = Field(default=(-50, 50), description="The least and the most score in a generated tree.")
    cases: int = Field(default=0, ge=0, le=MOST_CASES, description="How many trees to draw beyond the basic ones.")

    @model_validator(mode="after")
    def _call_is_possible(self) -> Self:
        if (self.function is None) == (self.class_ is None):
            raise ValueError("give either `function` or `class`.")
        arguments = self.task.arguments
        offered = PLAIN_ARGUMENTS | {"evaluate"} if self.interface == "berkeley" else PLAIN_ARGUMENTS
        if self.interface != "aima" and (lacking := [name for name in arguments if name not in offered]):
            raise ValueError(f"the argument `{lacking[0]}` needs `interface: aima`.")
        if not {"state", "game"} & set(arguments):
            raise ValueError("`arguments` must have `state`.")
        if self.depths and self.task.unit == "none":
            raise ValueError("`depths` needs `depth: moves` or `depth: rounds`.")
        if self.task.unit != "none" and not self.class_ and "depth" not in arguments and len(self.depths) != 1:
            raise ValueError("the function is not told the limit. Add `depth` to `arguments`, or give one of `depths`.")
        if self.sides == "both" and (self.interface == "berkeley" or self.algorithm == "expectimax"):
            raise ValueError("under `berkeley` and `expectimax` only the maximising side is asked. Remove `sides`.")
        return self

    @model_validator(mode="after")
    def _trees_are_possible(self) -> Self:
        task, (fewest, most) = self.task, self.branching
        if not (1 <= fewest <= most and 2 <= most <= len(generation.MOVES)):
            raise ValueError(
                f"`branching` is the fewest moves, from 1, and the most, from 2 to {len(generation.MOVES)}."
            )
        if not -(10**9) <= self.scores[0] < self.scores[1] <= 10**9:
            raise ValueError("`scores` is the least score and a higher one, both within a billion of 0.")
        if self.game and (own := {"agents", "scores", "cases", "examples"} & self.model_fields_set):
            raise ValueError(f"`{min(own)}` is about generated trees. Remove it, or `game`.")
        if self.interface == "plain" and not self.game:
            if task.unit != "none":
                raise ValueError("nested lists have no scores above their leaves, so they take no `depth`.")
            if task.either_side and "maximizing" not in task.arguments:
                raise ValueError("nested lists do not say whose move it is. Add `maximizing` to `arguments`.")
        deepest = task.horizon(task.depths[-1] or 0, task.agents[-1])
        if fewest ** (deepest + 1) > MOST_FORCED_LEAVES and (not self.game or task.pruning != "optional"):
            raise ValueError(
                "the trees would be too large. Lower `depths`, `agents` or the first number of `branching`."
            )
        return self

    @model_validator(mode="after")
    def _pruning_can_be_seen(self) -> Self:
        if self.algorithm != "alpha_beta" and "pruning" in self.model_fields_set and self.pruning != "optional":
            raise ValueError("`pruning` needs `algorithm: alpha_beta`.")
        if self.task.pruning != "optional" and self.interface == "plain":
            raise ValueError(
                "pruning cannot be seen in a plain value. Use another `interface`, or `pruning: optional`."
            )
        if self.task.pruning != "optional" and not generation.pruning_shapes(self.task):
            raise ValueError("pruning is judged on searches of 3 to 13 moves. Change `depths`, or `pruning`.")
        return self

    @property
    def task(self) -> Task:
        unit = self.depth or ("rounds" if self.class_ else "none")
        arguments: list[Argument] = ["state", "game"] if self.interface == "aima" else ["state"]
        if unit != "none" and not self.class_:
            arguments.append("depth")
        is_symmetric = self.interface != "berkeley" and self.algorithm != "expectimax"
        is_told_its_side = self.game is not None or "maximizing" in self.arguments
        usual_agents = (2, 3, 4) if self.interface == "berkeley" else (2,)
        return Task(
            name=self.function or self.class_ or "",
            is_class=self.class_ is not None,
            algorithm=self.algorithm,
            interface=self.interface,
            arguments=self.arguments or tuple(arguments),
            returns=self.returns,
            pruning=self.pruning if self.algorithm == "alpha_beta" else "optional",
            unit=unit,
            depths=tuple(sorted(set(self.depths))) or DEPTHS[unit],
            agents=tuple(sorted(set(self.agents))) or usual_agents,
            either_side=self.sides == "both" if self.sides else is_symmetric and is_told_its_side,
            finished=self.finished,
            branching=self.branching,
            ragged=self.ragged,
            scores=self.scores,
        )

    def headline(self) -> str:
        return self.task.call_text()

    def rules(self, material: Material) -> list[str]:
        own = rules.of_search(self.task) + ([] if self.game else rules.of_trees(self.task))
        if self.task.pruning != "optional":
            own += rules.of_pruning(self.task, has_own_game=self.game is not None)
            own += ["Pruning less halves the score."] if self.credit == "cases" else []
        return [*own, self.ending_rule(), *self.credit_rules(GameTrial.case_noun)]

    def compile(self, bench: Bench) -> GamePlan:
        if self.game is None:
            for each in self.examples:
                each.case(self.task)
            return GamePlan(further=self.cases, seed=bench.seed)
        game = authored.explore(bench, self.game, self.task, self.size)
        if self.task.pruning != "optional" and not generation.pruning_shapes(game.fitted(self.task)):
            raise AuthorError(
                "pruning is judged on searches of 3 to 13 moves. Change `depths`, or `pruning`.", "depths"
            )
        return GamePlan(game=game)

    def grade(self, plan: GamePlan, bench: Bench) -> Verdict:
        program = bench.tool(Program)
        texts = list(program.session.texts.values())
        if plan.game is None:
            cases = [*generation.cases(self.task), *(each.case(self.task) for each in self.examples)]
            further = generation.further_cases(self.task, plan.further, plan.seed)
            trial = GameTrial(self.task, self.budget, texts)
        else:
            cases, further = plan.game.cases(self.task)
            trial = GameTrial(plan.game.fitted(self.task), self.budget, texts, [*cases, *further])
        verdict = Examiner(program, trial, self.credit).examine(cases, further).verdict()
        if not verdict.credit or self.task.pruning == "optional":
            return verdict
        return pruning.examine(program, GameTrial(trial.task, self.budget, texts), verdict, self.credit)


PROBLEM = GameSearch
