"""Explains a wrong answer or output by declarative debugging: finds the clause with true premises and a false head."""

from collections.abc import Callable, Iterator

from pydantic import BaseModel

from grader.checks.prolog.relation.answer_comparison import tidy
from grader.checks.prolog.relation.explaining.context import Cause, Claim, FaultContext, Place, Truth, on_line
from grader.checks.prolog.relation.explaining.helpers import likeliest
from grader.checks.prolog.relation.explaining.proofs import ProofNode, proof_exhibit
from grader.engines.prolog import string
from grader.model.wording import listed

Oracle = Callable[[ProofNode], bool | None]
"""Whether a goal is right, if the solution can say."""
PRINTING = ("write", "print", "format", "put_char", "tab(", "nl")
"""How the names of the built-ins that print begin."""
MOST_CLAUSES = 3


class Proof(BaseModel):
    tree: ProofNode


def wrong_answer(context: FaultContext) -> Cause | None:
    proof = _proof(context, context.witness.place, context.witness.values)
    if not proof or not proof.tree.clause:
        return None
    nodes = list(proof.tree.walk())
    truths = context.truths(
        [*(node.claim for node in nodes[1:]), *(cut.claim for node in nodes for cut in node.missed)]
    )

    def oracle(node: ProofNode) -> bool | None:
        return False if node.claim and node.claim == proof.tree.claim else truths.get(node.claim, Truth()).truth

    path = _descent(proof.tree, oracle)
    suspects = [path[-1], *_unchecked(path[-1], oracle)]
    places, hint = (
        _early_test(suspects)
        or _missed_cut(suspects, truths)
        or _misused(suspects, oracle)
        or _false_conclusion(context, suspects)
    )
    return Cause(places, hint, [proof_exhibit("How your program proves it", proof.tree, path)])


def wrong_output(context: FaultContext) -> Cause | None:
    proof = _proof(context, min(context.witness.place, len(context.result.outcome.answers) - 1), "")
    if not proof or not proof.tree.clause:
        return None
    if context.keys.output_goal:  # the solution's text is only one of many, so it cannot judge the calls
        printing = [node.place for node in proof.tree.walk() if not node.clause and node.text.startswith(PRINTING)]
        hint = "Read the statement's rules for the text one by one. Which does this text break?"
        exhibit = proof_exhibit("The calls that it makes", _calls(proof.tree))
        return Cause(printing or [proof.tree.clause], hint, [exhibit])
    truths = context.truths(node.claim for node in proof.tree.walk())

    def oracle(node: ProofNode) -> bool | None:
        said = truths.get(node.claim, Truth())
        if not said.truth or said.printed is None or node.printed is None:
            return None
        return tidy(said.printed) == tidy(node.printed)

    path = _descent(proof.tree, oracle)
    culprit = path[-1]
    suspects = [culprit, *_unchecked(culprit, oracle)]
    helpers = ", or one that it calls," if len(suspects) > 1 else ""
    hint = f"The clause {on_line(culprit.clause)}{helpers} prints the wrong text for `{culprit.text}`"
    if any(map(oracle, culprit.children)):
        hint += ", though each call that it makes prints what that call should. Are they the right calls, in order?"
    else:
        hint += ". Compare the two texts letter by letter."
    return Cause(_places(suspects), hint, [proof_exhibit("The calls that it makes", _calls(proof.tree), path)])


def _proof(context: FaultContext, place: int, values: str) -> Proof | None:
    return context.observe(f"grader_explain_answer:proof_of({context.query},{place},{string(values)})", Proof)


def _descent(root: ProofNode, oracle: Oracle) -> list[ProofNode]:
    """Wrong goals, each a premise of the one before. No premise of the last is known to be wrong."""
    path = [root]
    while wrong := next((node for node in _checked(path[-1], oracle) if node.clause and oracle(node) is False), None):
        path.append(wrong)
    return path


def _checked(node: ProofNode, oracle: Oracle) -> Iterator[ProofNode]:
    for child in node.children:
        yield from _checked(child, oracle) if oracle(child) is None else [child]


def _unchecked(node: ProofNode, oracle: Oracle) -> Iterator[ProofNode]:
    """The goals under this one that the student's own helpers proved."""
    for child in node.children:
        if child.clause and oracle(child) is None:
            yield from (child, *_unchecked(child, oracle))


def _early_test(suspects: list[ProofNode]) -> tuple[list[Place], str] | None:
    for test in (child for node in suspects for child in node.children if child.early):
        return [test.place], (
            f"`{test.written}` {on_line(test.place)} runs too early. It succeeds as `{test.early}`, and by the end it "
            f"stands for `{test.text}`, which is false. Which goals give its variables their values?"
        )
    return None


def _missed_cut(suspects: list[ProofNode], truths: dict[Claim, Truth]) -> tuple[list[Place], str] | None:
    for node in suspects:
        for cut in (cut for cut in node.missed if truths.get(cut.claim, Truth()).truth is not False):
            return [cut.clause, node.clause], (
                f"With its result unbound, this call gives `{cut.unbound}`, by the clause {on_line(cut.clause)}. "
                f"Given `{cut.given}`, that clause never reaches its cut, and the one {on_line(node.clause)} accepts "
                f"`{node.text}`. Should the result be unified before the cut, or after it?"
            )
    return None


def _misused(suspects: list[ProofNode], oracle: Oracle) -> tuple[list[Place], str] | None:
    """A false goal that is not looked into is one of a predicate with full marks."""
    for call in (child for node in suspects for child in node.children if not child.clause and oracle(child) is False):
        return [call.place], (
            f"`{call.written}` {on_line(call.place)} gives `{call.text}`, which is false. Is it called in a way that "
            "its own problem does not ask for? Which of its arguments have values by then?"
        )
    return None


def _false_conclusion(context: FaultContext, suspects: list[ProofNode]) -> tuple[list[Place], str]:
    culprit = suspects[0]
    clauses = list(dict.fromkeys(node.clause for node in suspects))
    if len(clauses) > 1 and (few := likeliest(context, clauses)):
        which = listed(f"the one {on_line(place)}" for place in few)
        return few, (
            f"`{culprit.text}` is false. Of the clauses that prove it, {which} {'is' if len(few) == 1 else 'are'} "
            "used most for wrong answers and least for right ones. Follow the proof through there."
        )
    said = f"The {'rule' if culprit.is_of_grammar else 'clause'} {on_line(culprit.clause)} concludes `{culprit.text}`"
    said += ", which is false"
    if len(clauses) > 1 or not culprit.whole:
        hint = f"{said}. The mistake is in that clause, or in those that it calls: follow the proof from its leaves up."
    elif culprit.is_of_grammar:
        hint = f"{said}. Should it allow these tokens, in this order?"
    elif not culprit.children:
        hint = f"{said}. Does it hold for everything that its head matches?"
    elif len(suspects) > 1:
        hint = f"{said}. Is a condition missing, or the result put together wrongly?"
    else:
        hint = f"{said}, from goals that are all true. Is a condition missing, or the result put together wrongly?"
    return _places(suspects), hint


def _places(suspects: list[ProofNode]) -> list[Place]:
    culprit = suspects[0]
    clauses = list(dict.fromkeys(node.clause for node in suspects))
    return [*clauses[:MOST_CLAUSES], *(child.place for child in culprit.children)]


def _calls(node: ProofNode) -> ProofNode:
    """Only the student's own predicates. The nodes stay the same objects, as their marks go by identity."""
    node.children = tuple(_calls(child) for child in node.children if child.clause)
    return node
